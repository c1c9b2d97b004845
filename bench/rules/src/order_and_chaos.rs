//! Order and Chaos: both players place marks of either kind. The first wins if four of a kind come to
//! stand in a line, and the second if the board fills without that.

use plybound::{Game, Player, Verdict};

use crate::grid::{Grid, Squares, each};

/// A position. A move is a square, or 32 more for the second kind of mark.
#[derive(Clone, Copy)]
pub struct OrderAndChaos {
    grid: Grid,
    marks: [Squares; 2],
    mover: Player,
}

impl OrderAndChaos {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { grid: Grid::new(rows, columns), marks: [0; 2], mover: Player::First }
    }

    fn empty(&self) -> Squares {
        self.grid.all ^ self.marks[0] ^ self.marks[1]
    }

    fn has_a_line(&self, marks: Squares) -> bool {
        [(0, 1), (1, -1), (1, 0), (1, 1)].into_iter().any(|(rows, columns)| {
            (0..3).fold(marks, |ends, _| marks & self.grid.shifted(ends, rows, columns)) != 0
        })
    }
}

impl Game for OrderAndChaos {
    type Move = u8;
    type Key = u64;

    plybound::copy_make!(|game, mv| {
        game.marks[usize::from(mv / 32)] |= 1 << (mv % 32);
        game.mover = game.mover.other();
    });

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u8)) {
        each(self.empty()).flat_map(|square| [square, square + 32]).for_each(add);
    }

    fn outcome(&self) -> Option<Verdict> {
        let is_ordered = self.marks.into_iter().any(|marks| self.has_a_line(marks));
        let has_won = is_ordered == (self.mover == Player::First);
        (is_ordered || self.empty() == 0).then_some(if has_won {
            Verdict::Win
        } else {
            Verdict::Loss
        })
    }

    fn key(&self) -> u64 {
        u64::from(self.marks[0]) << Squares::BITS | u64::from(self.marks[1])
    }

    fn move_index(&self, mv: u8) -> Option<u32> {
        Some(mv.into())
    }
}
