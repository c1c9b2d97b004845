//! What the verdict walk asks, keeps while searching a position, and hands back.

use crate::{
    Bounds, Game, Player, Verdict,
    line::{Link, VerdictBound},
};

/// One ply of a [`Solver`](crate::Solver)'s memory.
pub struct SolverFrame<G: Game> {
    pub(super) link: Link<G>,
    /// Proved before any move was tried.
    pub(super) known: Bounds,
    /// The best that a move has achieved.
    pub(super) best: Verdict,
    pub(super) guessed: bool,
    pub(super) depth: u8,
}

impl<G: Game> Default for SolverFrame<G> {
    fn default() -> Self {
        let link = Link::default();
        Self { link, known: Bounds::UNKNOWN, best: Verdict::Loss, guessed: false, depth: 0 }
    }
}

impl<G: Game> AsRef<Link<G>> for SolverFrame<G> {
    fn as_ref(&self) -> &Link<G> {
        &self.link
    }
}

impl<G: Game> AsMut<Link<G>> for SolverFrame<G> {
    fn as_mut(&mut self) -> &mut Link<G> {
        &mut self.link
    }
}

/// What one pass asks.
#[derive(Clone, Copy, Default)]
pub(super) struct Question {
    pub attacker: Player,
    /// Who gets the guesses of a bracket or a window.
    pub favoured: Player,
    pub depth: u8,
}

/// A position that is done with, and what to tell the table about it.
pub(super) struct Settled<K> {
    pub bound: VerdictBound,
    pub mover: Player,
    pub note: Option<Note<K>>,
}

pub(super) struct Note<K> {
    pub key: K,
    pub known: Bounds,
    pub depth: u8,
    pub nodes: u32,
}
