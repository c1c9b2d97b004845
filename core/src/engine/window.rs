//! What the scored walk asks of a position, and what comes back.

use super::bounds::{SLOW_WIN, ScoreBounds, WON};
use crate::{Player, Status, line::NEVER};

/// The depth of a pass with no horizon, which proves all that it finds. A window that only a short
/// win or loss can enter limits such a pass by itself.
pub(super) const UNLIMITED: u8 = u8::MAX;

/// What a position is asked: its score at `depth`, exactly if it lies between `alpha` and `beta`.
#[derive(Clone, Copy, Default)]
pub(super) struct AlphaBeta {
    pub alpha: i16,
    pub beta: i16,
    pub depth: u8,
}

impl AlphaBeta {
    /// Less the scores that are `known` to be out of reach.
    #[inline(always)]
    pub fn within(self, known: ScoreBounds) -> Self {
        Self { alpha: self.alpha.max(known.lower()), beta: self.beta.min(known.upper()), ..self }
    }

    /// The plies within which a position at `ply` must win, if nothing less can beat alpha.
    #[inline(always)]
    pub fn deadline(self, ply: i16) -> Option<u16> {
        (self.alpha >= SLOW_WIN).then_some((WON - 1 - ply - self.alpha).max(0) as u16)
    }
}

/// The result of a position, for its mover.
#[derive(Clone, Copy)]
pub(super) struct BackedUp {
    pub range: ScoreBounds,
    pub mover: Player,
    pub repeated: u16,
}

impl BackedUp {
    /// The range, with nothing marked proved that depends on how the position was reached.
    #[inline(always)]
    pub fn of_the_position(self) -> ScoreBounds {
        if self.repeated == NEVER { self.range } else { self.range.doubted() }
    }
}

/// How a visit ends.
pub(super) enum Visit {
    Settled(BackedUp),
    Opened,
    Stopped(Status),
}

/// What has become of the last move that a sweep began.
pub(super) enum Swept {
    /// It has been taken back, and is worth this to the player who made it.
    Settled(BackedUp),
    /// It is on the board, and a frame is open for the noisy replies.
    Opened,
    /// It is on the board, and the position is yet to be visited.
    Unusual,
}
