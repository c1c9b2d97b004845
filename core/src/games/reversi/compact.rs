//! Reversi for a microcontroller.

use core::ops::RangeInclusive;

use super::{Move, Reversi, ordering, stability};
use crate::{Bounds, Candidates, MarginBounds, Score, wrap};

/// [`Reversi`] without its own searches of the last squares and of the moves ahead. Those make an
/// ending several times faster to solve, but they take much flash and stack, and cannot pause.
///
/// A search with a horizon is the same in both, count for count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CompactReversi {
    /// The position.
    pub game: Reversi,
}

impl From<Reversi> for CompactReversi {
    fn from(game: Reversi) -> Self {
        Self { game }
    }
}

impl wrap::Wrapper for CompactReversi {
    type Inner = Reversi;

    #[inline(always)]
    fn inner(&self) -> &Reversi {
        &self.game
    }

    #[inline(always)]
    fn inner_mut(&mut self) -> &mut Reversi {
        &mut self.game
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        Score::span(Bounds::UNKNOWN)
    }

    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        let Reversi { board, shape, .. } = self.game;
        MarginBounds::at_most(stability::greatest_margin(board, shape, target))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        ordering::list(&self.game, list);
    }
}
