//! Capture Go: the first to take a stone wins. There is no passing, and no suicide.

use plybound::{Game, Verdict};

use crate::grid::{Grid, Squares, Stones, each, flood, stone_rules};

/// A position.
#[derive(Clone, Copy)]
pub struct CaptureGo {
    grid: Grid,
    stones: Stones,
}

impl CaptureGo {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { grid: Grid::new(rows, columns), stones: Stones::default() }
    }

    fn empty(&self) -> Squares {
        self.grid.all & !self.stones.occupied()
    }

    fn all_breathe(&self, stones: Squares, empty: Squares) -> bool {
        flood(self.grid.beside(empty), stones, |group| self.grid.beside(group)) == stones
    }

    fn legal_squares(&self) -> impl Iterator<Item = u8> {
        each(self.empty()).filter(|square| {
            let empty = self.empty() ^ 1 << square;
            self.all_breathe(self.stones.own() | 1 << square, empty)
                || !self.all_breathe(self.stones.other(), empty)
        })
    }
}

impl Game for CaptureGo {
    type Move = u8;
    stone_rules!();

    fn moves(&self, add: impl FnMut(u8)) {
        self.legal_squares().for_each(add);
    }

    fn play(&mut self, square: u8) -> Stones {
        self.stones.play(0, square)
    }

    fn outcome(&self) -> Option<Verdict> {
        let is_captured = !self.all_breathe(self.stones.own(), self.empty());
        (is_captured || self.legal_squares().next().is_none()).then_some(Verdict::Loss)
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
