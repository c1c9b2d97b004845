//! Breakthrough: pawns step straight or diagonally forward, and capture only diagonally. Reaching
//! the far row wins, and so does taking the last pawn.

use plybound::{Game, Player, Verdict};

use crate::grid::{Grid, Squares, Step, Stones, each, stone_rules};

/// A position.
#[derive(Clone, Copy)]
pub struct Breakthrough {
    grid: Grid,
    stones: Stones,
}

impl Breakthrough {
    /// With two rows of pawns each. The first player moves up.
    pub fn new(rows: u32, columns: u32) -> Self {
        let grid = Grid::new(rows, columns);
        let stones =
            Stones::new(grid.bottom | grid.up(grid.bottom), grid.top | grid.down(grid.top));
        Self { grid, stones }
    }

    fn targets(&self, pawns: Squares) -> Squares {
        let (grid, stones) = (&self.grid, &self.stones);
        let ahead = if stones.mover == Player::First { grid.up(pawns) } else { grid.down(pawns) };
        ahead & !stones.occupied()
            | (grid.leftwards(ahead) | grid.rightwards(ahead)) & !stones.own()
    }
}

impl Game for Breakthrough {
    type Move = Step;
    stone_rules!();

    /// The most advanced pawn first.
    fn moves(&self, mut add: impl FnMut(Step)) {
        let mut pawns = self.stones.own();
        while pawns != 0 {
            let is_first = self.stones.mover == Player::First;
            let from = if is_first { pawns.trailing_zeros() } else { pawns.ilog2() } as u8;
            pawns ^= 1 << from;
            each(self.targets(1 << from)).for_each(|to| add(Step { from, to }));
        }
    }

    fn play(&mut self, Step { from, to }: Step) -> Stones {
        self.stones.play(1 << from, to)
    }

    fn outcome(&self) -> Option<Verdict> {
        let home =
            if self.stones.mover == Player::First { self.grid.bottom } else { self.grid.top };
        let is_lost = self.stones.other() & home != 0 || self.targets(self.stones.own()) == 0;
        is_lost.then_some(Verdict::Loss)
    }

    fn move_index(&self, step: Step) -> Option<u32> {
        Some(step.index())
    }
}
