//! Clobber: from a full chequered board, each move takes a stone that is next to one's own. Who
//! cannot move loses.

use plybound::{Game, Verdict};

use crate::grid::{Grid, Step, Stones, each, stone_rules};

/// A position.
#[derive(Clone, Copy)]
pub struct Clobber {
    grid: Grid,
    stones: Stones,
}

impl Clobber {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        let grid = Grid::new(rows, columns);
        Self { grid, stones: Stones::new(grid.dark(), grid.all ^ grid.dark()) }
    }
}

impl Game for Clobber {
    type Move = Step;
    stone_rules!();

    fn moves(&self, mut add: impl FnMut(Step)) {
        let (grid, other) = (&self.grid, self.stones.other());
        for from in each(self.stones.own() & grid.beside(other)) {
            each(grid.beside(1 << from) & other).for_each(|to| add(Step { from, to }));
        }
    }

    fn play(&mut self, Step { from, to }: Step) -> Stones {
        self.stones.play(1 << from, to)
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.grid.beside(self.stones.own()) & self.stones.other() == 0).then_some(Verdict::Loss)
    }

    fn move_index(&self, step: Step) -> Option<u32> {
        Some(step.index())
    }
}
