//! What tells one win from another: its length, or in a game that ends in a score, its margin.
//!
//! Margins take the place of distances on the scale of [`Score`]. A win by 1 is `SLOW_WIN`, a win by
//! 2 is one more, and so on; so any win still beats any estimate. They never leave the engine so.

use super::{
    Driver, EngineOptions,
    bounds::{LowerBound, SLOW_WIN, ScoreBounds, WON},
    window::{AlphaBeta, UNLIMITED},
};
use crate::{Game, Goal, Limits, MarginBounds, Score, Verdict};

const _: () = assert!(SLOW_WIN as i32 - 1 + MarginBounds::LIMIT < WON as i32);

/// A driver that plays tells a game of no later deadline. A game's test grows steeply with it, and an
/// opponent's visits must stay short and light on the stack.
const DEADLINE_IN_PLAY: u16 = 4;

/// Worked out from the game where it is needed and never stored, so that for a game with no margin
/// it is a constant, and the code for margins is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Objective {
    Distance,
    Margin,
}

impl Objective {
    #[inline(always)]
    pub fn of(game: &impl Game, options: &EngineOptions) -> Self {
        let asks_for_distances = matches!(options.driver, Driver::ProveWin | Driver::Distance);
        if game.margin().is_some() && !asks_for_distances { Self::Margin } else { Self::Distance }
    }

    #[inline(always)]
    pub const fn goal(self) -> Goal {
        match self {
            Self::Distance => Goal::Distance,
            Self::Margin => Goal::Margin,
        }
    }

    /// As [`ScoreBounds::delayed`]. A margin is the same wherever it is counted from.
    #[inline(always)]
    pub fn delayed(self, bounds: ScoreBounds, plies: i16) -> ScoreBounds {
        match self {
            Self::Distance => bounds.delayed(plies),
            Self::Margin => bounds,
        }
    }

    /// The score of a game that is over, counted from its last position.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn finished(self, game: &impl Game, verdict: Verdict) -> ScoreBounds {
        let size = match self {
            Self::Distance => WON,
            // The outcome has the last word on who wins.
            Self::Margin => {
                let margin = game.margin().unwrap_or(0).saturating_mul(verdict as i32);
                score_of(margin.clamp(1, MarginBounds::LIMIT) as i16)
            }
        };
        ScoreBounds::exactly(verdict as i16 * size, true)
    }

    /// What a game knows of a position at `ply` that is not over, counted from that position.
    #[inline(always)]
    pub fn knowledge(
        self,
        game: &impl Game,
        window: AlphaBeta,
        ply: i16,
        driver: Driver,
    ) -> ScoreBounds {
        if self == Self::Margin {
            let known = if window.depth == UNLIMITED {
                game.margin_bounds_for(margin_of(window.beta).into())
            } else {
                game.margin_bounds()
            };
            return scores_within(known);
        }
        let (least, mut most) = game.score_bounds().into_inner();
        if let Some(deadline) = window.deadline(ply)
            && most >= Score::win_in(deadline)
        {
            let is_told = deadline <= DEADLINE_IN_PLAY || !driver.plays();
            let asked = if is_told { deadline } else { Limits::MAX_PLIES };
            most = most.min(Score::win_in(game.soonest_win(asked)));
        }
        ScoreBounds::unfinished(least..=most)
    }

    /// A score as callers see it: a margin leaves only its verdict.
    #[inline(always)]
    pub fn published(self, score: i16) -> Score {
        match self {
            Self::Distance => Score(score),
            // The history may have put a win between the estimates and the other wins.
            Self::Margin if score.abs() < SLOW_WIN => Score::estimate(score.into()),
            Self::Margin => Score(score.clamp(-SLOW_WIN, SLOW_WIN)),
        }
    }
}

/// The score of a margin within [`MarginBounds::LIMIT`].
#[inline(always)]
pub(super) const fn score_of(margin: i16) -> i16 {
    margin + margin.signum() * (SLOW_WIN - 1)
}

/// The least margin that scores at least `score`.
#[inline(always)]
pub(super) const fn margin_of(score: i16) -> i16 {
    if score.abs() >= SLOW_WIN {
        score - score.signum() * (SLOW_WIN - 1)
    } else {
        (score > 0) as i16
    }
}

/// The proved scores of the margins within `bounds`.
#[inline(always)]
pub(super) fn scores_within(bounds: MarginBounds) -> ScoreBounds {
    let bound = |least| LowerBound::new(score_of(least), true);
    ScoreBounds { mine: bound(bounds.least), theirs: bound(-bounds.most) }
}

/// The margins that score within `bounds`.
pub(super) fn margins_within(bounds: ScoreBounds) -> MarginBounds {
    let least = |bound: LowerBound| i32::from(margin_of(bound.score()));
    MarginBounds::between(least(bounds.mine), -least(bounds.theirs))
}
