//! How the positions that the game has been through steer the root's mover away from repeating them.
//!
//! A position of the history is searched like any other. Only then is the lead that the root's mover
//! has there marked down. So the history makes no move look better than it is, and touches no proof.
//! It counts only near the root, where no guess that it has touched is stored. So the table holds nothing
//! of it, whichever side the engine plays next. Nor is a guess recalled there, save by the scouts of a
//! search that prunes.

use super::{
    EngineFrame,
    bounds::{LowerBound, SLOW_WIN, ScoreBounds},
    objective::Objective,
    walk::Walk,
    window::{AlphaBeta, BackedUp, UNLIMITED},
};
use crate::Game;

/// The plies within which a return counts. With fewer, a shallow search wins endings less surely.
const REACH: usize = 4;
/// What is left of a lead. It still beats a draw, so it is not given up for the sake of a change.
const STALE_LEAD: i16 = 1;

/// The position in hand is one of the history.
#[derive(Clone, Copy)]
struct Return {
    /// Whether its mover is the root's.
    is_mine: bool,
    /// What is left of a win. Its distance leads out of any cycle, but a margin has none. So a move
    /// to a position for the third time ranks below other wins and above all estimates, and the
    /// longer ago the last visit the better: each way to win then gets its turn.
    stale_win: Option<i16>,
}

impl<G: Game> Walk<G> {
    /// Whether the history may mark down a line from the position in hand.
    #[inline(always)]
    pub fn may_steer(&self) -> bool {
        self.root > 0 && self.top - self.root < REACH
    }

    /// Whether it may have done so, now that the position's frame has closed. Most of a pruned tree lies
    /// near the root, so there it pays to keep track.
    #[inline(always)]
    pub fn has_steered<const PRUNES: bool>(&mut self, game: &G) -> bool {
        let returned_above = self.last_return;
        self.last_return = returned_above.min(self.top as u16);
        self.may_steer() && (!self.prunes::<PRUNES>(game) || usize::from(returned_above) > self.top)
    }

    /// Whether it would count if the position in hand were one of the history.
    #[inline(always)]
    pub fn is_near_the_history(&self) -> bool {
        self.root > 0 && (1..=REACH).contains(&(self.top - self.root))
    }

    /// What to ask of the position in hand, which is yet to be visited, in place of `window`.
    #[inline(always)]
    pub fn widened(
        &mut self,
        game: &G,
        frames: &[EngineFrame<G>],
        window: AlphaBeta,
        prunes: bool,
    ) -> AlphaBeta {
        let counts = self.is_near_the_history() && game.may_repeat();
        let Some(back) = counts.then(|| self.find_in_history(game, frames)).flatten() else {
            return window;
        };
        self.returns |= 1 << (self.ply() & 7);
        back.widened(window, prunes)
    }

    /// What its `value` is worth, now that it has been searched.
    #[inline(always)]
    pub fn steered(&mut self, game: &G, frames: &[EngineFrame<G>], value: BackedUp) -> BackedUp {
        let bit = 1 << (self.ply() & 7);
        if self.returns & bit == 0 || !self.is_near_the_history() || !game.may_repeat() {
            return value;
        }
        self.returns &= !bit;
        let Some(back) = self.find_in_history(game, frames) else { return value };
        self.last_return = self.top as u16;
        back.marked_down(value)
    }

    #[inline(never)]
    fn find_in_history(&self, game: &G, frames: &[EngineFrame<G>]) -> Option<Return> {
        let (key, mover) = (game.canonical_key(), game.mover());
        let before = |end: usize| Self::latest_repetition(game, frames.get(..end)?, &key);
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
    /// only a win can beat one. No rule prunes the search for that, so one that `prunes` looks less far.
    fn widened(self, window: AlphaBeta, prunes: bool) -> AlphaBeta {
        let flipped = |(alpha, beta): (i16, i16)| match self.is_mine {
            true => (alpha, beta),
            false => (-beta, -alpha),
        };
        let (alpha, beta) = flipped((window.alpha, window.beta));
        let is_cut =
            prunes && (STALE_LEAD..SLOW_WIN - 1).contains(&alpha) && window.depth != UNLIMITED;
        let depth = if is_cut { window.depth.div_ceil(4) } else { window.depth };
        let (alpha, beta) = flipped((
            if alpha >= STALE_LEAD { alpha.max(SLOW_WIN - 1) } else { alpha },
            if beta > STALE_LEAD { beta.max(SLOW_WIN) } else { beta },
        ));
        AlphaBeta { alpha, beta, depth }
    }

    fn marked_down(self, value: BackedUp) -> BackedUp {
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
