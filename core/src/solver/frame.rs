//! What the verdict walk asks, keeps while searching a position, and hands back.

use crate::{
    Bounds, Game, Player, Slot, Status, Verdict,
    learning::{Ply, PlyMemory, WalkKind},
    line::{Link, VerdictBound},
};

/// One ply of a [`Solver`](crate::Solver)'s memory.
pub struct SolverFrame<G: Game> {
    pub(super) link: Link<G>,
    pub(super) tally: Tally,
    pub(super) learned: PlyMemory,
}

impl<G: Game> SolverFrame<G> {
    /// Depth 0 is open only where a window searches on two plies.
    #[inline(always)]
    pub(super) fn child_depth(&self) -> u8 {
        self.link.depth.checked_sub(1).unwrap_or(1)
    }

    #[inline(always)]
    pub(super) fn ply<'a>(&'a mut self, slots: &'a mut [Slot<G::Move>]) -> Ply<'a, G> {
        Ply {
            link: &mut self.link,
            learned: &mut self.learned,
            killer: None,
            slots,
            walk: WalkKind::Verdict,
        }
    }
}

impl<G: Game> Default for SolverFrame<G> {
    fn default() -> Self {
        Self { link: Link::default(), tally: Tally::new(Bounds::UNKNOWN), learned: PlyMemory::NEW }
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

impl<G: Game> AsMut<PlyMemory> for SolverFrame<G> {
    fn as_mut(&mut self) -> &mut PlyMemory {
        &mut self.learned
    }
}

/// What is known of an open position, in one byte.
#[derive(Clone, Copy)]
pub(super) struct Tally(u8);

impl Tally {
    const KNOWN: u8 = 0b111;
    const GUESSED: u8 = 1 << 3;
    const HAS_DRAWN: u8 = 1 << 4;
    const HAS_WON: u8 = 1 << 5;

    /// What is `known` before any move is tried.
    #[inline(always)]
    pub const fn new(known: Bounds) -> Self {
        Self(known.to_bits() as u8)
    }

    /// Adds the result of a move.
    #[inline(always)]
    pub const fn add(&mut self, verdict: Verdict, guessed: bool) {
        self.0 |= ((verdict as i8 + 1) as u8 * Self::HAS_DRAWN) | (guessed as u8 * Self::GUESSED);
    }

    /// Forgets the moves so far.
    #[inline(always)]
    pub const fn clear(&mut self) {
        self.0 &= Self::KNOWN;
    }

    #[inline(always)]
    pub const fn known(self) -> Bounds {
        Bounds::from_bits(self.0 as u64)
    }

    /// The best that a move has achieved.
    #[inline(always)]
    pub const fn best(self) -> Verdict {
        match self.0 {
            Self::HAS_WON.. => Verdict::Win,
            Self::HAS_DRAWN.. => Verdict::Draw,
            _ => Verdict::Loss,
        }
    }

    #[inline(always)]
    pub const fn is_guessed(self) -> bool {
        self.0 & Self::GUESSED != 0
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

/// How a visit ends.
pub(super) enum Visit<K> {
    Settled(Settled<K>),
    Opened,
    /// With `Running`, the game wants more time for its order, and the visit is to be made again.
    Stopped(Status),
}
