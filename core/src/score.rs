//! The scale of the scored search.
//!
//! ```text
//!  -16000      -12000   -10000      0      10000    12000       16000
//!     |-- losses --|       |--- estimates ---|        |--- wins ---|
//!   now          slow             draw              slow          now
//! ```

use core::{
    fmt,
    ops::{Neg, RangeInclusive},
};

use crate::{Bounds, Verdict};

/// How good a position is for the player to move: a loss, an estimate or a win. A win scores
/// higher the sooner it comes, and a loss the later. `-score` is the opponent's.
///
/// ```
/// use plybound::Score;
///
/// assert!(Score::win_in(3) > Score::win_in(5));
/// assert!(Score::win_in(5) > Score::estimate(i32::MAX));
/// assert_eq!((-Score::win_in(4)).plies(), Some(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Score(pub(crate) i16);

impl Score {
    /// A draw, or an even estimate.
    pub const DRAW: Self = Self(0);
    /// A win at no known distance: below every other win.
    pub const SLOW_WIN: Self = Self(12_000);
    /// The largest estimate.
    pub const MAX_ESTIMATE: i32 = 10_000;
    pub(crate) const WON: Self = Self(16_000);

    /// The mover wins, and the game ends after `plies` more moves.
    #[inline(always)]
    pub const fn win_in(plies: u16) -> Self {
        let score = Self::WON.0 as i32 - plies as i32;
        if score > Self::SLOW_WIN.0 as i32 { Self(score as i16) } else { Self::SLOW_WIN }
    }

    /// The mover loses, and the game ends after `plies` more moves.
    #[inline(always)]
    pub const fn loss_in(plies: u16) -> Self {
        Self(-Self::win_in(plies).0)
    }

    /// An evaluation, clamped so that it is never taken for a win or a loss.
    #[inline(always)]
    pub fn estimate(evaluation: i32) -> Self {
        Self(evaluation.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE) as i16)
    }

    /// Every score that a verdict within `bounds` can have.
    #[inline(always)]
    pub fn span(bounds: Bounds) -> RangeInclusive<Self> {
        let least = |verdict| match verdict {
            Verdict::Loss => -Self::WON,
            Verdict::Draw => Self::DRAW,
            Verdict::Win => Self::SLOW_WIN,
        };
        least(bounds.lower())..=-least(-bounds.upper())
    }

    /// The verdicts that a score within `scores` can stand for: the inverse of [`span`](Self::span).
    #[inline(always)]
    pub fn bounds(scores: RangeInclusive<Self>) -> Bounds {
        let verdict = |score: &Self| score.decision().unwrap_or(Verdict::Draw);
        Bounds::between(verdict(scores.start()), verdict(scores.end()))
    }

    /// The score as a number: an estimate as it was given, or ±(16,000 − plies).
    #[inline(always)]
    pub const fn value(self) -> i32 {
        self.0 as i32
    }

    /// A win or a loss; `None` for an estimate or a draw.
    #[inline(always)]
    pub const fn decision(self) -> Option<Verdict> {
        if self.0 >= Self::SLOW_WIN.0 {
            Some(Verdict::Win)
        } else if self.0 <= -Self::SLOW_WIN.0 {
            Some(Verdict::Loss)
        } else {
            None
        }
    }

    /// The moves left until the win or loss, where that is known.
    #[inline(always)]
    pub const fn plies(self) -> Option<u16> {
        let size = self.0.abs();
        if size > Self::SLOW_WIN.0 { Some((Self::WON.0 - size) as u16) } else { None }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.decision(), self.plies()) {
            (Some(verdict), Some(plies)) => write!(f, "{verdict} in {plies}"),
            (Some(verdict), None) => write!(f, "{verdict}"),
            (None, _) => write!(f, "{:+}", self.0),
        }
    }
}
