//! Cram: either player lays a domino either way. Who cannot loses.

use plybound::{Game, Player, Verdict};

use crate::grid::{Grid, Squares, Step, each};

/// A position.
#[derive(Clone, Copy)]
pub struct Cram {
    grid: Grid,
    empty: Squares,
    mover: Player,
}

impl Cram {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        let grid = Grid::new(rows, columns);
        Self { grid, empty: grid.all, mover: Player::First }
    }
}

impl Game for Cram {
    type Move = Step;
    type Undo = ();
    type Key = u64;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut(Step)) {
        for from in each(self.empty) {
            let partners = self.grid.rightwards(1 << from) | self.grid.down(1 << from);
            each(partners & self.empty).for_each(|to| add(Step { from, to }));
        }
    }

    fn play(&mut self, Step { from, to }: Step) {
        self.empty ^= 1 << from | 1 << to;
        self.mover = self.mover.other();
    }

    fn undo(&mut self, domino: Step, (): ()) {
        self.play(domino);
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.grid.beside(self.empty) & self.empty == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u64 {
        self.empty.into()
    }

    fn move_index(&self, domino: Step) -> Option<u32> {
        Some(domino.index())
    }
}
