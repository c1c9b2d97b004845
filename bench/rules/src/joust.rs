//! Joust: each player moves a knight, and a square that a knight has stood on is gone. Who cannot move
//! loses.

use plybound::{Game, Player, Verdict};

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A position on part of a chessboard. A move is the square that the knight goes to.
#[derive(Clone, Copy)]
pub struct Joust {
    unvisited: u64,
    knights: [u8; 2],
    mover: Player,
}

impl Joust {
    /// The start, with the knights in the first two squares of a row.
    pub fn new(rows: u32, columns: u32) -> Self {
        let board = (FIRST_COLUMN * ((1 << columns) - 1)) >> (8 * (8 - rows));
        Self { unvisited: board ^ 0b11, knights: [0, 1], mover: Player::First }
    }

    fn leaps(&self) -> u64 {
        let leftwards = |squares: u64| (squares & !FIRST_COLUMN) >> 1;
        let rightwards = |squares: u64| squares << 1 & !FIRST_COLUMN;
        let knight = 1 << self.knights[self.mover as usize];
        let (left, right) = (leftwards(knight), rightwards(knight));
        let (near, far) = (left | right, leftwards(left) | rightwards(right));
        (near << 16 | near >> 16 | far << 8 | far >> 8) & self.unvisited
    }
}

impl Game for Joust {
    type Move = u8;
    type Key = u128;

    plybound::copy_make!(|game, square| {
        game.knights[game.mover as usize] = square;
        game.unvisited ^= 1 << square;
        game.mover = game.mover.other();
    });

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut(u8)) {
        let mut leaps = self.leaps();
        while leaps != 0 {
            add(leaps.trailing_zeros() as u8);
            leaps &= leaps - 1;
        }
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.leaps() == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u128 {
        u128::from(u16::from_le_bytes(self.knights)) << u64::BITS | u128::from(self.unvisited)
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
