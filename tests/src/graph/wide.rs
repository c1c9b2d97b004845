//! A graph with hundreds of moves in some positions.

use std::ops::RangeInclusive;

use plybound::{Bounds, Game, Limits, Player, Score, Verdict};

use super::{Graph, widened};

/// A position in a [`Graph`] whose first move has many copies, so that the others come late in the list.
#[derive(Clone, Debug)]
pub struct WideGraph {
    /// The same position without the copies.
    pub graph: Graph,
    copies: u16,
}

impl WideGraph {
    /// The root of `graph` gets `copies`, and so does each position where a window searches on.
    pub fn new(graph: Graph, copies: u16) -> Self {
        Self { graph, copies }
    }

    fn copies_here(&self) -> u16 {
        if self.graph.number() == 0 || self.graph.node().declines { self.copies } else { 0 }
    }
}

impl Game for WideGraph {
    type Move = u16;
    /// The graph's own move.
    type Undo = u8;
    type Key = u128;

    fn mover(&self) -> Player {
        self.graph.mover()
    }

    fn moves(&self, add: impl FnMut(u16)) {
        (0..self.copies_here() + self.graph.node().children.len() as u16).for_each(add);
    }

    fn play(&mut self, mv: u16) -> u8 {
        let own = mv.saturating_sub(self.copies_here()) as u8;
        self.graph.play(own);
        own
    }

    fn undo(&mut self, _: u16, own: u8) {
        self.graph.undo(own, ());
    }

    fn outcome(&self) -> Option<Verdict> {
        self.graph.outcome()
    }

    fn key(&self) -> u128 {
        self.graph.key()
    }

    fn limits(&self) -> Limits {
        widened(self.graph.limits(), self.copies)
    }

    fn key_bits(&self) -> u32 {
        self.graph.key_bits()
    }

    fn bounds(&self) -> Bounds {
        self.graph.bounds()
    }

    fn score_bounds(&self) -> RangeInclusive<Score> {
        self.graph.score_bounds()
    }

    fn move_index(&self, mv: u16) -> Option<u32> {
        self.graph.move_index(0).map(|_| mv.into())
    }

    fn evaluate(&self) -> i32 {
        self.graph.evaluate()
    }
}
