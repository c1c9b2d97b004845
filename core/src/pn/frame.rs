//! What the proof-number search keeps while a position is open, and hands back.

use super::numbers::{Numbers, Packed};
use crate::{
    Bounds, Game, Verdict,
    line::{Link, VerdictBound},
};

/// One ply of a [`PnSolver`](crate::PnSolver)'s memory.
pub struct PnFrame<G: Game> {
    /// Its `tried` points just past the move in hand, since moves are searched in any order.
    pub(super) link: Link<G>,
    pub(super) thresholds: Numbers,
    /// The moves that have their first numbers.
    pub(super) numbered: u16,
    /// The priority of the last of them, and how many higher ones came before it.
    priority: i16,
    rank: u8,
    /// Proved before any move was tried.
    pub(super) known: Bounds,
    /// The best that a settled move has achieved.
    pub(super) best: Verdict,
    /// Whether that rests on a line which ran out of plies.
    pub(super) guessed: bool,
}

/// What has been learned of a position, for its mover.
#[derive(Clone, Copy)]
pub(super) enum Progress {
    Settled(VerdictBound),
    Open(Packed),
}

impl<G: Game> PnFrame<G> {
    #[inline(always)]
    pub(super) fn new(link: Link<G>, thresholds: Numbers, known: Bounds) -> Self {
        Self {
            link,
            thresholds,
            numbered: 0,
            priority: i16::MIN,
            rank: 0,
            known,
            best: Verdict::Loss,
            guessed: false,
        }
    }

    /// Counts the next move as numbered, and gives the rank of its `priority`.
    #[inline(always)]
    pub(super) fn rank_next(&mut self, priority: i16) -> u8 {
        self.rank = self.rank.saturating_add(u8::from(priority < self.priority));
        (self.priority, self.numbered) = (priority, self.numbered + 1);
        self.rank
    }

    /// Takes in the result of the move in hand, and returns that move's numbers. A success rests on
    /// one move alone, a failure on all of them.
    #[inline(always)]
    pub(super) fn absorb(&mut self, child: Progress, turn_passed: bool, needed: Verdict) -> Packed {
        let VerdictBound { verdict, guessed, repeated } = match child {
            Progress::Open(numbers) => return numbers.turned(turn_passed),
            Progress::Settled(bound) => bound,
        };
        self.best = self.best.max(if turn_passed { -verdict } else { verdict });
        let failed = self.best < needed;
        self.guessed = guessed || (failed && self.guessed);
        self.link.repeated = if failed { self.link.repeated.min(repeated) } else { repeated };
        Packed::FAILED
    }
}

impl<G: Game> Default for PnFrame<G> {
    fn default() -> Self {
        Self::new(Link::default(), Numbers::UNLIMITED, Bounds::UNKNOWN)
    }
}

impl<G: Game> AsRef<Link<G>> for PnFrame<G> {
    fn as_ref(&self) -> &Link<G> {
        &self.link
    }
}

impl<G: Game> AsMut<Link<G>> for PnFrame<G> {
    fn as_mut(&mut self) -> &mut Link<G> {
        &mut self.link
    }
}
