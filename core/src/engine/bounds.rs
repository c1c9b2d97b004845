//! Bounds on a score, each of which knows whether it is proved.

use core::ops::RangeInclusive;

use crate::Score;

pub(super) const WON: i16 = Score::WON.0;
pub(super) const SLOW_WIN: i16 = Score::SLOW_WIN.0;
/// Beyond every score.
pub(super) const INFINITE: i16 = WON + 1;

/// "A player scores at least this." Twice the score, plus one if it is proved, so that the greater
/// of two lower bounds is the better one to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct LowerBound(pub i16);

impl LowerBound {
    /// True of every position.
    pub const NONE: Self = Self::new(-WON, true);
    /// Above every lower bound: where a search for the least of several starts.
    pub const TOP: Self = Self::new(WON, true);

    #[inline(always)]
    pub const fn new(score: i16, proved: bool) -> Self {
        Self(score * 2 + proved as i16)
    }

    #[inline(always)]
    pub const fn score(self) -> i16 {
        self.0 >> 1
    }

    #[inline(always)]
    pub const fn is_proved(self) -> bool {
        self.0 & 1 == 1
    }

    /// The lower bound that holds if either may apply: the lower score, proved only if both are.
    #[inline(always)]
    pub fn either(self, other: Self) -> Self {
        Self(self.0.min(other.0) & !1 | self.0 & other.0 & 1)
    }

    /// Counts a win or a loss from `plies` earlier in the game, or later if negative.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn delayed(self, plies: i16) -> Self {
        let (score, plies) = (i32::from(self.score()), i32::from(plies));
        let (slow, won) = (i32::from(SLOW_WIN), i32::from(WON));
        let score = if score > slow {
            (score - plies).clamp(slow, won)
        } else if score < -slow {
            (score + plies).clamp(-won, -slow)
        } else {
            return self;
        };
        Self::new(score as i16, self.is_proved())
    }
}

/// A lower bound for each player. The opponent's is an upper bound on the mover's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct ScoreBounds {
    pub mine: LowerBound,
    pub theirs: LowerBound,
}

impl ScoreBounds {
    pub const ANY: Self = Self { mine: LowerBound::NONE, theirs: LowerBound::NONE };

    #[inline(always)]
    pub const fn exactly(score: i16, proved: bool) -> Self {
        Self { mine: LowerBound::new(score, proved), theirs: LowerBound::new(-score, proved) }
    }

    /// What a game's knowledge proves of a position that is not over, which cannot end sooner
    /// than in one ply.
    #[inline(always)]
    pub fn unfinished(bounds: RangeInclusive<Score>) -> Self {
        let bound = |score: Score| LowerBound::new(score.0.clamp(1 - WON, WON - 1), true);
        Self { mine: bound(*bounds.start()), theirs: bound(-*bounds.end()) }
    }

    #[inline(always)]
    pub const fn lower(self) -> i16 {
        self.mine.score()
    }

    #[inline(always)]
    pub const fn upper(self) -> i16 {
        -self.theirs.score()
    }

    #[inline(always)]
    pub const fn is_exact(self) -> bool {
        self.lower() >= self.upper()
    }

    /// Those of the choice between two moves: the lower rests on the better, the upper on both.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { mine: self.mine.max(other.mine), theirs: self.theirs.either(other.theirs) }
    }

    /// With nothing said of the upper bound.
    #[inline(always)]
    pub const fn as_a_lower_bound(self) -> Self {
        Self { theirs: LowerBound::NONE, ..self }
    }

    /// Whether either player wins.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn has_a_win(self) -> bool {
        self.mine.max(self.theirs).score() >= SLOW_WIN
    }

    /// Of proved bounds: the lower, or failing that the upper, if it decides the game.
    #[inline(always)]
    pub fn decisive(self) -> Option<i16> {
        if self.is_exact() || self.lower() >= SLOW_WIN {
            Some(self.lower())
        } else {
            (self.upper() <= -SLOW_WIN).then_some(self.upper())
        }
    }

    /// As the opponent sees it.
    #[inline(always)]
    pub const fn flipped(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine }
    }

    /// Whether this is all that a search with the window needs to know.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub const fn settles(self, alpha: i16, beta: i16) -> bool {
        self.lower() >= beta || self.upper() <= alpha || self.is_exact()
    }

    /// From a position's own view of distances to that of a root `plies` above it; or back.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn delayed(self, plies: i16) -> Self {
        Self { mine: self.mine.delayed(plies), theirs: self.theirs.delayed(plies) }
    }

    /// The lower bounds that `keep` accepts.
    #[inline(always)]
    pub fn filtered(self, keep: impl Fn(LowerBound) -> bool) -> Self {
        let filter = |bound| if keep(bound) { bound } else { LowerBound::NONE };
        Self { mine: filter(self.mine), theirs: filter(self.theirs) }
    }

    /// The proved lower bounds.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn proved(self) -> Self {
        self.filtered(LowerBound::is_proved)
    }

    /// The lower bounds that are wins, which no repetition can have helped.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn wins(self) -> Self {
        self.filtered(|bound| bound.score() >= SLOW_WIN)
    }

    /// The same lower bounds, with none but the wins left proved.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn doubted(self) -> Self {
        let doubt = |bound: LowerBound| {
            LowerBound::new(bound.score(), bound.is_proved() && bound.score() >= SLOW_WIN)
        };
        Self { mine: doubt(self.mine), theirs: doubt(self.theirs) }
    }

    /// As guesses that are no wins.
    #[inline(always)]
    pub fn imagined(self) -> Self {
        let guess =
            |bound: LowerBound| LowerBound(bound.0.min(2 * Score::MAX_ESTIMATE as i16) & !1);
        Self { mine: guess(self.mine), theirs: guess(self.theirs) }
    }

    /// Both ranges at once. Where they contradict each other a guess gives way to a proof, and
    /// otherwise `newer` gives way, so the result never crosses.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn and(self, newer: Self) -> Self {
        let mut both =
            Self { mine: self.mine.max(newer.mine), theirs: self.theirs.max(newer.theirs) };
        if both.lower() > both.upper() {
            let mine_stands = match (both.mine.is_proved(), both.theirs.is_proved()) {
                (true, false) => true,
                (false, true) => false,
                _ => both.mine == self.mine,
            };
            if mine_stands {
                both.theirs = LowerBound::new(-both.lower(), false);
            } else {
                both.mine = LowerBound::new(both.upper(), false);
            }
        }
        both
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Limits, engine::entry::Payload};

    #[test]
    fn every_score_survives_the_table_at_every_ply() {
        let step = |ply: i16| if ply < 70 { 1 } else { 97 };
        let plies = core::iter::successors(Some(0), |&ply| Some(ply + step(ply)));
        for ply in plies.take_while(|&ply| ply <= Limits::MAX_PLIES as i16) {
            for score in ply - WON..=WON - ply {
                let range = ScoreBounds::exactly(score, score % 3 == 0);
                let payload = Payload { range: range.delayed(-ply), depth: 255, hint: 0 }.pack();
                assert_ne!(payload, 0);
                assert_eq!(Payload::unpack(payload).range.delayed(ply), range);
            }
        }
    }

    #[test]
    fn a_win_too_distant_to_count_is_still_a_win() {
        let far = ScoreBounds::exactly(SLOW_WIN + 5, true).delayed(2000);
        assert_eq!(far, ScoreBounds::exactly(SLOW_WIN, true));
    }
}
