//! Counts lines of play. It runs as a search does, so that it pauses and gets the fast machine code.

use plybound::{Game, Stats, Status};

use super::{Counter, Stepper};

pub struct Perft<G: Game> {
    game: G,
    depth: usize,
    /// The moves still to be tried, of every position on the line.
    untried: Vec<G::Move>,
    line: Vec<Ply<G>>,
    leaves: u64,
    stats: Stats,
}

struct Ply<G: Game> {
    mv: G::Move,
    undo: G::Undo,
    /// Where the moves of the position after `mv` start.
    first: usize,
}

impl<G: Game> Perft<G> {
    pub fn new(game: G, depth: u8) -> Self {
        let (untried, line, stats) = (Vec::new(), Vec::new(), Stats::default());
        let mut perft = Self { game, depth: depth.into(), untried, line, leaves: 1, stats };
        if depth > 0 {
            perft.leaves = 0;
            perft.expand(depth == 1);
        }
        perft
    }

    /// The moves of the last ply are counted, not played.
    #[inline(always)]
    fn expand(&mut self, is_last_ply: bool) {
        self.stats.nodes += 1;
        if is_last_ply {
            self.leaves += u64::from(self.game.move_count());
        } else if self.game.outcome().is_none() {
            self.game.moves(
                #[inline(always)]
                |mv| self.untried.push(mv),
            );
        }
    }

    #[inline(always)]
    fn count(&mut self, visits: u32) -> Status {
        for _ in 0..visits {
            if let Some(done) = self.line.pop_if(|ply| ply.first == self.untried.len()) {
                self.game.undo(done.mv, done.undo);
                continue;
            }
            let Some(mv) = self.untried.pop() else { return Status::Finished };
            let undo = self.game.play(mv);
            if self.line.len() + 2 == self.depth {
                self.expand(true);
                self.game.undo(mv, undo);
            } else {
                self.line.push(Ply { mv, undo, first: self.untried.len() });
                self.expand(false);
            }
        }
        Status::Running
    }
}

impl<G: Game> Stepper for Perft<G> {
    fn step(&mut self, visits: u32) -> Status {
        plybound_host::accelerated(
            self,
            #[inline(always)]
            |perft| perft.count(visits),
        )
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn bytes(&self) -> usize {
        self.untried.capacity() * size_of::<G::Move>() + self.line.capacity() * size_of::<Ply<G>>()
    }
}

impl<G: Game> Counter for Perft<G> {
    fn leaves(&self) -> u64 {
        self.leaves
    }
}
