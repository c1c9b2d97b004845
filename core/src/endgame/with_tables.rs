//! A game that knows its endgame tables.

use core::{
    fmt::{self, Display},
    ops::RangeInclusive,
};

use super::Probe;
use crate::{Bounds, Game, Limits, Score, wrap};

/// Any game, with what its tables say added to its [`bounds`](Game::bounds) and
/// [`score_bounds`](Game::score_bounds). Every search then takes them as exact knowledge, and an
/// [`Engine`](crate::Engine) that looks one ply ahead plays their endings perfectly.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WithTables<G, P> {
    /// The position.
    pub game: G,
    /// Where it is looked up.
    pub tables: P,
}

impl<G: Game, P: Probe<G>> WithTables<G, P> {
    /// `game`, looked up in `tables` wherever play leads.
    pub const fn new(game: G, tables: P) -> Self {
        Self { game, tables }
    }
}

impl<G: Game, P: Probe<G>> wrap::Wrapper for WithTables<G, P> {
    type Inner = G;

    #[inline(always)]
    fn inner(&self) -> &G {
        &self.game
    }

    #[inline(always)]
    fn inner_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// A search asks only about wins within its limit, and a table may know of a longer one.
    fn limits(&self) -> Limits {
        let (limits, score) = (self.game.limits(), self.tables.probe(&self.game));
        match score.and_then(Score::plies) {
            Some(plies) if limits.is_endless() && plies > limits.plies() => {
                Limits::endless(plies, limits.moves()).with_stacked_moves(limits.stacked_moves())
            }
            _ => limits,
        }
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        match self.tables.verdict(&self.game) {
            Some(verdict) => Bounds::exactly(verdict),
            None => self.game.bounds(),
        }
    }

    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        match self.tables.probe(&self.game) {
            Some(Score::SLOW_WIN) => Score::SLOW_WIN..=*self.game.score_bounds().end(),
            Some(score) if score == -Score::SLOW_WIN => Score::loss_in(1)..=score,
            Some(score) => score..=score,
            None => self.game.score_bounds(),
        }
    }
}

impl<G: Display, P> Display for WithTables<G, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}

/// Text cannot name tables, so a position that is read has the default: with an `Option`, none.
impl<G: Game, P: Probe<G> + Default> wrap::FromInner for WithTables<G, P> {
    fn from_inner(game: G) -> Self {
        Self::new(game, P::default())
    }
}
