//! Othello on a small board, for the verdict.

use plybound::{Game, Verdict};

use crate::grid::{Grid, Squares, Stones, each, flood, stone_rules};

/// The move of a player who has no square.
const PASS: u8 = Squares::BITS as u8;

/// A position.
#[derive(Clone, Copy)]
pub struct Othello {
    grid: Grid,
    stones: Stones,
}

impl Othello {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        let grid = Grid::new(rows, columns);
        let pair = 3 << (rows / 2 * columns + columns / 2 - 1);
        let middle = pair | grid.up(pair);
        Self { grid, stones: Stones::new(middle & !grid.dark(), middle & grid.dark()) }
    }

    /// Gathers what `pick` makes of the run of `others` from `starts` in each direction, and of the
    /// squares just past the run.
    fn runs(
        &self,
        starts: Squares,
        others: Squares,
        pick: impl Fn(Squares, Squares) -> Squares,
    ) -> Squares {
        let grid = &self.grid;
        let run = |(rows, columns): (i8, i8)| {
            let step = |squares| grid.shifted(squares, rows, columns);
            let run = flood(step(starts), others, step);
            pick(run, step(run) & !run)
        };
        let directions = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        directions.into_iter().fold(0, |all, direction| all | run(direction))
    }

    fn legal_squares(&self, own: Squares, other: Squares) -> Squares {
        self.runs(own, other, |_, past| past) & !(own | other)
    }
}

impl Game for Othello {
    type Move = u8;
    stone_rules!();

    fn moves(&self, mut add: impl FnMut(u8)) {
        match self.legal_squares(self.stones.own(), self.stones.other()) {
            0 => add(PASS),
            squares => each(squares).for_each(add),
        }
    }

    fn play(&mut self, square: u8) -> Stones {
        let (before, placed) = (self.stones, Squares::checked_shl(1, square.into()).unwrap_or(0));
        let (own, other) = (before.own(), before.other());
        let flipped = self.runs(placed, other, |run, past| if past & own == 0 { 0 } else { run });
        self.stones = Stones::of(before.mover.other(), other ^ flipped, own | flipped | placed);
        before
    }

    fn outcome(&self) -> Option<Verdict> {
        let (own, other) = (self.stones.own(), self.stones.other());
        let is_over = self.legal_squares(own, other) == 0 && self.legal_squares(other, own) == 0;
        is_over.then(|| Verdict::of_margin(own.count_ones() as i32 - other.count_ones() as i32))
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
