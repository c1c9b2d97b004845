//! Hex: the first player joins top to bottom, and the second left to right.

use plybound::{Game, Player, Verdict};

use crate::grid::{Grid, Stones, each, flood, stone_rules};

/// A position.
#[derive(Clone, Copy)]
pub struct Hex {
    grid: Grid,
    stones: Stones,
}

impl Hex {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { grid: Grid::new(rows, columns), stones: Stones::default() }
    }
}

impl Game for Hex {
    type Move = u8;
    stone_rules!();

    fn moves(&self, add: impl FnMut(u8)) {
        each(self.grid.all & !self.stones.occupied()).for_each(add);
    }

    fn play(&mut self, square: u8) -> Stones {
        self.stones.play(0, square)
    }

    fn outcome(&self) -> Option<Verdict> {
        let grid = &self.grid;
        let (start, goal) = match self.stones.mover.other() {
            Player::First => (grid.top, grid.bottom),
            Player::Second => (grid.left, grid.right),
        };
        let beside = |cells| {
            grid.beside(cells) | grid.up(grid.rightwards(cells)) | grid.down(grid.leftwards(cells))
        };
        (flood(start, self.stones.other(), beside) & goal != 0).then_some(Verdict::Loss)
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
