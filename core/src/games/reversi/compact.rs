//! Reversi for a microcontroller.

use super::{Move, Reversi, Undo, ordering, stability};
use crate::{
    Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, Player, Verdict, game::forward,
};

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

impl Game for CompactReversi {
    type Move = Move;
    type Undo = Undo;
    type Key = [u64; 2];

    forward! {
        fn mover(&self) -> Player;
        fn moves(&self, add: impl FnMut(Move));
        fn outcome(&self) -> Option<Verdict>;
        fn key(&self) -> [u64; 2];
        fn margin(&self) -> Option<i32>;
        fn margin_bounds(&self) -> MarginBounds;
        fn limits(&self) -> Limits;
        fn may_repeat(&self) -> bool;
        fn move_index(&self, mv: Move) -> Option<u32>;
        fn wants_learning(&self) -> bool;
        fn evaluate(&self) -> i32;
        fn decisive_lead(&self) -> u16;
        fn feature_layout(&self) -> FeatureLayout;
        fn features(&self, features: &mut Features<'_>);
        fn must_respond(&self) -> bool;
        fn move_count(&self) -> u32;
        fn waiting_move_count(&self) -> Option<u32>;
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) -> Undo {
        self.game.play(mv)
    }

    #[inline(always)]
    fn undo(&mut self, mv: Move, undo: Undo) {
        self.game.undo(mv, undo);
    }

    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        let Reversi { board, shape, .. } = self.game;
        MarginBounds::at_most(stability::greatest_margin(board, shape, target))
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        ordering::list(&self.game, list);
    }
}
