//! Col and Snort: each move colours a square. In Col it may not be next to one of the player's own,
//! and in Snort not next to one of the opponent's. Who cannot move loses.

use plybound::{Game, Verdict};

use crate::grid::{Grid, Squares, Stones, each, stone_rules};

/// A position of Col, or of Snort if it `SHUNS_THE_OTHER` colour.
#[derive(Clone, Copy)]
pub struct Colouring<const SHUNS_THE_OTHER: bool> {
    grid: Grid,
    stones: Stones,
}

/// A position.
pub type Col = Colouring<false>;
/// A position.
pub type Snort = Colouring<true>;

impl<const SHUNS_THE_OTHER: bool> Colouring<SHUNS_THE_OTHER> {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { grid: Grid::new(rows, columns), stones: Stones::default() }
    }

    fn legal_squares(&self) -> Squares {
        let shunned = if SHUNS_THE_OTHER { self.stones.other() } else { self.stones.own() };
        self.grid.all & !self.stones.occupied() & !self.grid.beside(shunned)
    }
}

impl<const SHUNS_THE_OTHER: bool> Game for Colouring<SHUNS_THE_OTHER> {
    type Move = u8;
    stone_rules!();

    fn moves(&self, add: impl FnMut(u8)) {
        each(self.legal_squares()).for_each(add);
    }

    fn play(&mut self, square: u8) -> Stones {
        self.stones.play(0, square)
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.legal_squares() == 0).then_some(Verdict::Loss)
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
