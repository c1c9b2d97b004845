//! A rectangle of squares as the bits of a word, row by row, and two players' stones on it.

use plybound::Player;

/// A set of squares.
pub type Squares = u32;

#[derive(Clone, Copy)]
pub struct Grid {
    pub columns: u32,
    pub all: Squares,
    pub top: Squares,
    pub bottom: Squares,
    pub left: Squares,
    pub right: Squares,
}

impl Grid {
    pub fn new(rows: u32, columns: u32) -> Self {
        let all = Squares::MAX >> (Squares::BITS - rows * columns);
        let top = (1 << columns) - 1;
        let left = (0..rows).map(|row| 1 << (row * columns)).sum();
        let (bottom, right) = (top << ((rows - 1) * columns), left << (columns - 1));
        Self { columns, all, top, bottom, left, right }
    }

    pub fn up(&self, squares: Squares) -> Squares {
        squares >> self.columns
    }

    pub fn down(&self, squares: Squares) -> Squares {
        squares << self.columns & self.all
    }

    pub fn leftwards(&self, squares: Squares) -> Squares {
        (squares & !self.left) >> 1
    }

    pub fn rightwards(&self, squares: Squares) -> Squares {
        (squares & !self.right) << 1
    }

    /// By one square at most each way: down and rightwards for 1, up and leftwards for -1.
    pub fn shifted(&self, squares: Squares, rows: i8, columns: i8) -> Squares {
        let squares = [self.up(squares), squares, self.down(squares)][(rows + 1) as usize];
        [self.leftwards(squares), squares, self.rightwards(squares)][(columns + 1) as usize]
    }

    /// Every other square, from the first.
    pub fn dark(&self) -> Squares {
        let is_dark =
            |square: &u32| (square / self.columns + square % self.columns).is_multiple_of(2);
        each(self.all).map(u32::from).filter(is_dark).map(|square| 1 << square).sum()
    }

    /// The squares that share an edge with one of `squares`.
    pub fn beside(&self, squares: Squares) -> Squares {
        self.up(squares) | self.down(squares) | self.leftwards(squares) | self.rightwards(squares)
    }
}

/// The numbers of the squares, lowest first.
pub fn each(mut squares: Squares) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (squares != 0).then(|| squares.trailing_zeros() as u8);
        squares &= squares.wrapping_sub(1);
        lowest
    })
}

/// The squares of `within` that are joined to those of `seeds` in it.
pub fn flood(seeds: Squares, within: Squares, beside: impl Fn(Squares) -> Squares) -> Squares {
    let mut reached = seeds & within;
    loop {
        let grown = reached | beside(reached) & within;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Stones {
    /// The first player's, then the second's.
    by_player: [Squares; 2],
    pub mover: Player,
}

impl Stones {
    pub fn new(first: Squares, second: Squares) -> Self {
        Self { by_player: [first, second], mover: Player::First }
    }

    pub fn of(mover: Player, own: Squares, other: Squares) -> Self {
        Self { by_player: if mover == Player::First { [own, other] } else { [other, own] }, mover }
    }

    pub fn own(&self) -> Squares {
        self.by_player[self.mover as usize]
    }

    pub fn other(&self) -> Squares {
        self.by_player[self.mover.other() as usize]
    }

    pub fn occupied(&self) -> Squares {
        self.by_player[0] | self.by_player[1]
    }

    pub fn key(&self) -> u64 {
        u64::from(self.by_player[0]) << Squares::BITS | u64::from(self.by_player[1])
    }

    /// Takes the mover's stones off these squares.
    pub fn remove(&mut self, squares: Squares) {
        self.by_player[self.mover as usize] &= !squares;
    }

    /// Ends the turn with a stone on `to`, in place of any there, and none on `vacated`. Returns
    /// the stones as they were.
    pub fn play(&mut self, vacated: Squares, to: u8) -> Self {
        let before = *self;
        self.by_player[self.mover as usize] ^= vacated | 1 << to;
        self.mover = self.mover.other();
        self.by_player[self.mover as usize] &= !(1 << to);
        before
    }
}

/// The methods of `Game` that are the same for every game with a field `stones`.
macro_rules! stone_rules {
    () => {
        type Undo = Stones;
        type Key = u64;

        fn mover(&self) -> plybound::Player {
            self.stones.mover
        }

        fn undo(&mut self, _: Self::Move, before: Stones) {
            self.stones = before;
        }

        fn key(&self) -> u64 {
            self.stones.key()
        }
    };
}
pub(crate) use stone_rules;

/// A stone's move from one square to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub from: u8,
    pub to: u8,
}

impl Step {
    pub fn index(self) -> u32 {
        u32::from(self.from) * Squares::BITS + u32::from(self.to)
    }
}
