//! Results with their distances, in a form that is quick to pass back along a move.

use plybound::{Score, Verdict, endgame::format::MAX_PLIES};

/// A result for the mover with its distance, ordered as scores are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(i16);

impl Value {
    pub const DRAW: Self = Self(0);
    /// Below every result.
    pub const NONE: Self = Self(-Self::WON - 1);
    /// How many values there are.
    pub const COUNT: usize = 2 * Self::WON as usize + 2;
    /// The slowest win is then 1, and stands for every distance past those of a [`Score`].
    const WON: i16 = MAX_PLIES as i16 + 2;

    /// A win in `plies`, and a loss in as many.
    pub fn decided_in(plies: usize) -> [Self; 2] {
        [Self(Self::WON - plies as i16), Self(plies as i16 - Self::WON)]
    }

    /// That of a game that is over.
    #[inline(always)]
    pub fn ended(verdict: Verdict) -> Self {
        Self(verdict as i16 * Self::WON)
    }

    /// That of the move which led here, and which may have `kept_turn`.
    #[inline(always)]
    pub fn before(self, kept_turn: bool) -> Self {
        let later = self.0 - i16::from(self.0 > 1) + i16::from(self.0 < -1);
        Self(if kept_turn { later } else { -later })
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 > 0
    }

    /// Whether it is a win or a loss too far off for its distance to be told.
    pub fn is_slow(self) -> bool {
        self.0.abs() == 1
    }

    /// A different number below [`COUNT`](Self::COUNT) for each value.
    #[inline(always)]
    pub fn ordinal(self) -> usize {
        (self.0 - Self::NONE.0) as usize
    }

    #[inline(always)]
    pub fn plies(self) -> u16 {
        (Self::WON - self.0.abs()) as u16
    }

    pub fn score(self) -> Score {
        match self.0 {
            0 => Score::DRAW,
            1.. => Score::win_in(self.plies()),
            _ => Score::loss_in(self.plies()),
        }
    }

    #[inline(always)]
    pub fn of(score: Score) -> Self {
        let size = score.plies().map_or(1, |plies| Self::WON - plies as i16);
        Self(score.value().signum() as i16 * size)
    }
}
