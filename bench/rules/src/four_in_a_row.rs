//! Four in a row, with gravity as in Connect Four or without.

use plybound::{Game, Verdict};

use crate::grid::{Grid, Squares, Stones, each, stone_rules};

/// A position.
#[derive(Clone, Copy)]
pub struct FourInARow {
    grid: Grid,
    stones: Stones,
    has_gravity: bool,
}

impl FourInARow {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        Self { grid: Grid::new(rows, columns), stones: Stones::default(), has_gravity: false }
    }

    /// The start of a game in which stones fall to the bottom of their column.
    pub fn with_gravity(rows: u32, columns: u32) -> Self {
        Self { has_gravity: true, ..Self::new(rows, columns) }
    }
}

fn has_four(stones: Squares, step: impl Fn(Squares) -> Squares) -> bool {
    let pairs = stones & step(stones);
    pairs & step(step(pairs)) != 0
}

impl Game for FourInARow {
    type Move = u8;
    stone_rules!();

    fn moves(&self, mut add: impl FnMut(u8)) {
        let (grid, occupied) = (&self.grid, self.stones.occupied());
        if !self.has_gravity {
            return each(grid.all & !occupied).for_each(add);
        }
        let playable = (grid.bottom | grid.up(occupied)) & !occupied;
        for column in 0..grid.columns {
            each(playable & grid.left << column).for_each(&mut add);
        }
    }

    fn play(&mut self, square: u8) -> Stones {
        self.stones.play(0, square)
    }

    fn outcome(&self) -> Option<Verdict> {
        let (grid, stones) = (&self.grid, self.stones.other());
        if has_four(stones, |run| grid.rightwards(run))
            || has_four(stones, |run| grid.up(run))
            || has_four(stones, |run| grid.up(grid.rightwards(run)))
            || has_four(stones, |run| grid.up(grid.leftwards(run)))
        {
            return Some(Verdict::Loss);
        }
        (self.stones.occupied() == grid.all).then_some(Verdict::Draw)
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
