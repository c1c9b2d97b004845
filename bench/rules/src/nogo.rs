//! NoGo: Go in which no move may leave any group without a liberty. Who cannot move loses.

use plybound::{Game, Verdict};

use crate::grid::{Grid, Squares, Stones, each, flood, stone_rules};

/// A position.
#[derive(Clone, Copy)]
pub struct NoGo {
    grid: Grid,
    stones: Stones,
}

impl NoGo {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { grid: Grid::new(rows, columns), stones: Stones::default() }
    }

    fn legal_squares(&self) -> impl Iterator<Item = u8> {
        let (grid, empty) = (&self.grid, self.grid.all & !self.stones.occupied());
        each(empty).filter(move |square| {
            let by_a_liberty = grid.beside(empty ^ 1 << square);
            let breathes =
                |all: Squares| flood(by_a_liberty, all, |group| grid.beside(group)) == all;
            breathes(self.stones.own() | 1 << square) && breathes(self.stones.other())
        })
    }
}

impl Game for NoGo {
    type Move = u8;
    stone_rules!();

    fn moves(&self, add: impl FnMut(u8)) {
        self.legal_squares().for_each(add);
    }

    fn play(&mut self, square: u8) -> Stones {
        self.stones.play(0, square)
    }

    fn outcome(&self) -> Option<Verdict> {
        self.legal_squares().next().is_none().then_some(Verdict::Loss)
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
