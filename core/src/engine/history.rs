//! How the positions that the game has been through steer the root's mover away from repeating them.
//!
//! A position of the history is searched like any other. Only then is the lead that the root's mover
//! has there marked down. So the history makes no move look better than it is, and touches no proof.
//! It counts only near the root, where no guess is stored or recalled. So the table holds nothing of it,
//! whichever side the engine plays next.

use super::{
    EngineFrame,
    bounds::{LowerBound, SLOW_WIN, ScoreBounds},
    frame::{AlphaBeta, BackedUp},
    objective::Objective,
    walk::Walk,
};
use crate::{Game, line};

/// The plies within which a return counts. With fewer, a shallow search wins endings less surely.
const REACH: usize = 4;
/// What is left of a lead. It still beats a draw, so it is not given up for the sake of a change.
const STALE_LEAD: i16 = 1;

/// The position in hand is one of the history.
#[derive(Clone, Copy)]
pub(super) struct Return {
    /// Whether its mover is the root's.
    is_mine: bool,
    /// What is left of a win. Its distance leads out of any cycle, but a margin has none. So a move
    /// to a position for the third time ranks below other wins and above all estimates, and the
    /// longer ago the last visit the better: each way to win then gets its turn.
    stale_win: Option<i16>,
}

impl<G: Game> Walk<G> {
    /// Whether the history may have marked down a line from the position at `ply`.
    #[inline(always)]
    pub fn is_steered(&self, ply: i16, may_repeat: bool) -> bool {
        may_repeat && ply < REACH as i16 && self.root > 0
    }

    /// Looks for the position in hand, which has no open frame, in the history.
    #[inline(always)]
    pub fn return_to_history(&self, game: &G, frames: &[EngineFrame<G>]) -> Option<Return> {
        let is_near = self.root > 0 && (1..=REACH).contains(&(self.top - self.root));
        if is_near && game.may_repeat() { self.find_in_history(game, frames) } else { None }
    }

    #[inline(never)]
    fn find_in_history(&self, game: &G, frames: &[EngineFrame<G>]) -> Option<Return> {
        let (key, mover) = (game.canonical_key(), game.mover());
        let before = |end: usize| line::repetition(frames.get(..end)?, &key, mover);
        let last = before(self.root)?;
        let goes_nowhere = self.objective(game) == Objective::Margin
            && self.top == self.root + 1
            && before(last.into()).is_some();
        Some(Return {
            is_mine: frames.get(self.root)?.link.mover == mover,
            stale_win: goes_nowhere.then_some(SLOW_WIN - 1 - last as i16),
        })
    }
}

impl Return {
    /// The window that tells where the marked-down score lies in `window`: all leads are alike, so
    /// only a win can beat one.
    pub fn widened(self, window: AlphaBeta) -> AlphaBeta {
        let flipped = |(alpha, beta): (i16, i16)| match self.is_mine {
            true => (alpha, beta),
            false => (-beta, -alpha),
        };
        let (alpha, beta) = flipped((window.alpha, window.beta));
        let (alpha, beta) = flipped((
            if alpha >= STALE_LEAD { alpha.max(SLOW_WIN - 1) } else { alpha },
            if beta > STALE_LEAD { beta.max(SLOW_WIN) } else { beta },
        ));
        AlphaBeta { alpha, beta, ..window }
    }

    pub fn marked_down(self, value: BackedUp) -> BackedUp {
        // `sign` turns a bound into a score of the root's mover.
        let mark = |bound: LowerBound, sign: i16| match sign * bound.score() {
            score if score <= STALE_LEAD => bound,
            ..SLOW_WIN => LowerBound::new(sign * STALE_LEAD, false),
            _ => self.stale_win.map_or(bound, |stale| LowerBound::new(sign * stale, false)),
        };
        let (ScoreBounds { mine, theirs }, sign) = (value.range, if self.is_mine { 1 } else { -1 });
        BackedUp {
            range: ScoreBounds { mine: mark(mine, sign), theirs: mark(theirs, -sign) },
            ..value
        }
    }
}
