//! Toads and Frogs: toads go rightwards along their rows and frogs leftwards, by a step or by a hop over
//! one of the others. Who cannot move loses.

use plybound::{Game, Player, Verdict};

use crate::grid::{Grid, Squares, Stones, each, stone_rules};

/// A position. A move is the square of the animal that moves.
#[derive(Clone, Copy)]
pub struct ToadsAndFrogs {
    grid: Grid,
    stones: Stones,
}

impl ToadsAndFrogs {
    /// The start, with `count` toads at the left of each row, and as many frogs at the right.
    pub fn new(rows: u32, columns: u32, count: u32) -> Self {
        let grid = Grid::new(rows, columns);
        let toads = grid.left * ((1 << count) - 1);
        Self { grid, stones: Stones::new(toads, toads << (columns - count)) }
    }

    /// One square on in `player`'s direction.
    fn ahead(&self, player: Player, squares: Squares) -> Squares {
        match player {
            Player::First => self.grid.rightwards(squares),
            Player::Second => self.grid.leftwards(squares),
        }
    }

    fn movable(&self) -> Squares {
        let behind = |squares| self.ahead(self.stones.mover.other(), squares);
        let by_a_gap = behind(self.grid.all & !self.stones.occupied());
        self.stones.own() & (by_a_gap | behind(by_a_gap & self.stones.other()))
    }
}

impl Game for ToadsAndFrogs {
    type Move = u8;
    stone_rules!();

    fn moves(&self, add: impl FnMut(u8)) {
        each(self.movable()).for_each(add);
    }

    fn play(&mut self, from: u8) -> Stones {
        let next = self.ahead(self.stones.mover, 1 << from);
        let is_free = next & self.stones.other() == 0;
        let to = if is_free { next } else { self.ahead(self.stones.mover, next) };
        self.stones.play(1 << from, to.trailing_zeros() as u8)
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.movable() == 0).then_some(Verdict::Loss)
    }

    fn move_index(&self, from: u8) -> Option<u32> {
        Some(from.into())
    }
}
