//! Konane: on a chequered board, a stone jumps in a straight line over one or more of the opponent's,
//! and takes them. Who cannot move loses.

use plybound::{Game, Verdict};

use crate::grid::{Grid, Squares, Step, Stones, each, stone_rules};

/// A position.
#[derive(Clone, Copy)]
pub struct Konane {
    grid: Grid,
    stones: Stones,
}

impl Konane {
    /// The start, with two stones taken from the middle.
    pub fn new(rows: u32, columns: u32) -> Self {
        let grid = Grid::new(rows, columns);
        let stones = grid.all ^ 3 << (rows / 2 * columns + columns / 2 - 1);
        Self { grid, stones: Stones::new(stones & grid.dark(), stones & !grid.dark()) }
    }

    /// Where `stones` can land by one jump, in the direction of `step`.
    fn landings(&self, stones: Squares, step: impl Fn(Squares) -> Squares) -> Squares {
        step(step(stones) & self.stones.other()) & !self.stones.occupied()
    }

    fn jumps(&self, step: impl Fn(Squares) -> Squares, add: &mut impl FnMut(Step)) {
        for from in each(self.stones.own()) {
            let mut landing = self.landings(1 << from, &step);
            while landing != 0 {
                add(Step { from, to: landing.trailing_zeros() as u8 });
                landing = self.landings(landing, &step);
            }
        }
    }
}

impl Game for Konane {
    type Move = Step;
    stone_rules!();

    fn moves(&self, mut add: impl FnMut(Step)) {
        self.jumps(|it| self.grid.up(it), &mut add);
        self.jumps(|it| self.grid.down(it), &mut add);
        self.jumps(|it| self.grid.leftwards(it), &mut add);
        self.jumps(|it| self.grid.rightwards(it), &mut add);
    }

    fn play(&mut self, Step { from, to }: Step) -> Stones {
        let (low, high) = (from.min(to), from.max(to));
        let is_along_a_row = u32::from(high - low) < self.grid.columns;
        let line = if is_along_a_row { Squares::MAX } else { self.grid.left << low };
        let before = self.stones.play(1 << from, to);
        self.stones.remove(line & ((1 << high) - (2 << low)));
        before
    }

    fn outcome(&self) -> Option<Verdict> {
        let (grid, own) = (&self.grid, self.stones.own());
        let landings = self.landings(own, |it| grid.up(it))
            | self.landings(own, |it| grid.down(it))
            | self.landings(own, |it| grid.leftwards(it))
            | self.landings(own, |it| grid.rightwards(it));
        (landings == 0).then_some(Verdict::Loss)
    }

    fn move_index(&self, step: Step) -> Option<u32> {
        Some(step.index())
    }
}
