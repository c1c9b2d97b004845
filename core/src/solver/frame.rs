//! What the verdict walk asks, keeps while searching a position, and hands back.

use crate::{
    Bounds, Game, Player, Slot, Verdict,
    learning::{Ply, PlyMemory, WalkKind},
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
    pub(super) learned: PlyMemory<G::Move>,
}

impl<G: Game> SolverFrame<G> {
    /// Depth 0 is open only where a window searches on two plies.
    #[inline(always)]
    pub(super) fn child_depth(&self) -> u8 {
        self.depth.checked_sub(1).unwrap_or(1)
    }

    #[inline(always)]
    pub(super) fn ply<'a>(&'a mut self, slots: &'a mut [Slot<G::Move>]) -> Ply<'a, G> {
        Ply { link: &mut self.link, learned: &mut self.learned, slots, walk: WalkKind::Verdict }
    }
}

impl<G: Game> Default for SolverFrame<G> {
    fn default() -> Self {
        let (link, learned) = (Link::default(), PlyMemory::NEW);
        Self {
            link,
            known: Bounds::UNKNOWN,
            best: Verdict::Loss,
            guessed: false,
            depth: 0,
            learned,
        }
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

impl<G: Game> AsMut<PlyMemory<G::Move>> for SolverFrame<G> {
    fn as_mut(&mut self) -> &mut PlyMemory<G::Move> {
        &mut self.learned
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
