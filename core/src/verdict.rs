//! Results, and how much is known about them.

use core::{fmt, ops::Neg};

/// The result of a game under best play, for the player to move. `-verdict` is the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict {
    /// The opponent can force a win.
    Loss = -1,
    /// Neither player can force a win.
    Draw = 0,
    /// The mover can force a win.
    Win = 1,
}

impl Verdict {
    /// The result of a game that ends with this [`margin`](crate::Game::margin).
    #[inline(always)]
    pub const fn of_margin(margin: i32) -> Self {
        match margin {
            ..0 => Self::Loss,
            0 => Self::Draw,
            1.. => Self::Win,
        }
    }
}

impl Neg for Verdict {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What a search can say about the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Answer {
    /// Certain, given that the game's own methods are right.
    Proved(Verdict),
    /// The verdict of a search that guessed at its horizon, or that trusted hashed keys.
    Guess(Verdict),
    /// Nothing to go on.
    Unknown,
}

impl Answer {
    /// The verdict if it is proved.
    pub const fn proved(self) -> Option<Verdict> {
        match self {
            Self::Proved(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// The verdict, proved or not.
    pub const fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Proved(verdict) | Self::Guess(verdict) => Some(verdict),
            Self::Unknown => None,
        }
    }

    /// The answer of a search that consulted no guess: a proof only if its keys were exact.
    pub(crate) const fn forced(verdict: Verdict, exact_keys: bool) -> Self {
        if exact_keys { Self::Proved(verdict) } else { Self::Guess(verdict) }
    }
}

/// A lower and an upper bound on a verdict.
///
/// ```
/// use plybound::{Bounds, Verdict};
///
/// let cannot_lose = Bounds::at_least(Verdict::Draw);
/// assert!(cannot_lose.contains(Verdict::Win));
/// assert_eq!(cannot_lose.verdict(), None);
/// ```
// One bit for each verdict that is still possible: loss 1, draw 2, win 4. Never zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounds(u8);

impl Bounds {
    /// Any verdict is possible.
    pub const UNKNOWN: Self = Self(7);
    pub(crate) const BITS: u32 = 3;

    /// Only `verdict` is possible.
    #[inline(always)]
    pub const fn exactly(verdict: Verdict) -> Self {
        Self(1 << (verdict as i8 + 1))
    }

    /// `verdict` or better.
    #[inline(always)]
    pub const fn at_least(verdict: Verdict) -> Self {
        Self((7 << (verdict as i8 + 1)) & 7)
    }

    /// `verdict` or worse.
    #[inline(always)]
    pub const fn at_most(verdict: Verdict) -> Self {
        Self(7 >> (1 - verdict as i8))
    }

    /// From `lower` to `upper`. Crossed bounds say nothing.
    #[inline(always)]
    pub const fn between(lower: Verdict, upper: Verdict) -> Self {
        Self::from_bits((Self::at_least(lower).0 & Self::at_most(upper).0) as u64)
    }

    /// The worst verdict that is possible.
    #[inline(always)]
    pub const fn lower(self) -> Verdict {
        match self.0 {
            4 => Verdict::Win,
            2 | 6 => Verdict::Draw,
            _ => Verdict::Loss,
        }
    }

    /// The best verdict that is possible.
    #[inline(always)]
    pub const fn upper(self) -> Verdict {
        match self.0 {
            1 => Verdict::Loss,
            2 | 3 => Verdict::Draw,
            _ => Verdict::Win,
        }
    }

    /// The verdict, if the bounds meet.
    #[inline(always)]
    pub const fn verdict(self) -> Option<Verdict> {
        if self.0.is_power_of_two() { Some(self.lower()) } else { None }
    }

    /// Whether `verdict` is possible.
    #[inline(always)]
    pub const fn contains(self, verdict: Verdict) -> bool {
        self.0 & Self::exactly(verdict).0 != 0
    }

    /// The bound that says whether the mover gets what it needs, if either does.
    #[inline(always)]
    pub(crate) fn decides(self, needed: Verdict) -> Option<Verdict> {
        if self.lower() >= needed {
            Some(self.lower())
        } else if self.upper() < needed {
            Some(self.upper())
        } else {
            None
        }
    }

    /// Both bounds at once. Only a hash collision or a faulty game makes them contradict each
    /// other, and then `newer` stands.
    #[inline(always)]
    pub(crate) const fn and(self, newer: Self) -> Self {
        match self.0 & newer.0 {
            0 => newer,
            both => Self(both),
        }
    }

    /// Those of a choice between two moves.
    #[inline(always)]
    pub(crate) const fn or_better(self, other: Self) -> Self {
        let either = self.0 | other.0;
        // Negation sets every bit above the lowest.
        let at_least = (self.0 | self.0.wrapping_neg()) & (other.0 | other.0.wrapping_neg());
        Self(at_least & (either | either >> 1 | either >> 2))
    }

    /// The opponent's.
    #[inline(always)]
    pub(crate) const fn turned(self) -> Self {
        Self(self.0 >> 2 | self.0 & 2 | (self.0 & 1) << 2)
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u64 {
        self.0 as u64
    }

    /// Reads the low three bits; an empty field says nothing.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        match bits as u8 & 7 {
            0 => Self::UNKNOWN,
            possible => Self(possible),
        }
    }
}

impl fmt::Debug for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}..={:?}", self.lower(), self.upper())
    }
}
