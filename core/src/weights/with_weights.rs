//! A game that is evaluated by learned weights.

use core::fmt::{self, Display};

use super::{Evaluator, Weights, WeightsError};
use crate::{Game, wrap};

/// The [`playout_plies`](Game::playout_plies) that suit weights. They already foretell the end of the
/// game, so more random plies only blur their judgement.
pub const PLAYOUT_PLIES: u16 = 1;

/// Any game, with a learned [`evaluate`](Game::evaluate) in place of its own, and a
/// [`decisive_lead`](Game::decisive_lead) and [`playout_plies`](Game::playout_plies) to suit. No proof
/// rests on those, so no weights can make one wrong.
///
/// The weights may score a position and its mirror image differently, so it does not use the game's
/// [`canonical_key`](Game::canonical_key).
#[derive(Clone)]
pub struct WithWeights<G, E> {
    /// The position.
    pub game: G,
    evaluator: E,
}

impl<G: Game, B: AsRef<[u8]>, M: AsMut<[u64]>> WithWeights<G, Evaluator<B, M>> {
    /// `game`, evaluated by `weights`. The `memory` is an array or a slice of at least
    /// [`memory_words`](super::memory_words).
    ///
    /// # Errors
    /// If the game has another layout of features, or the memory is too short.
    pub fn new(game: G, weights: Weights<B>, memory: M) -> Result<Self, WeightsError> {
        Evaluator::new(&game, weights, memory).map(|evaluator| Self { game, evaluator })
    }
}

impl<G: Game, B: AsRef<[u8]>, M: AsMut<[u64]>> wrap::Wrapper for WithWeights<G, Evaluator<B, M>> {
    type Inner = G;

    #[inline(always)]
    fn inner(&self) -> &G {
        &self.game
    }

    #[inline(always)]
    fn inner_mut(&mut self) -> &mut G {
        &mut self.game
    }

    #[inline(always)]
    fn canonical_key(&self) -> G::Key {
        self.game.key()
    }

    #[inline(never)]
    fn evaluate(&self) -> i32 {
        self.evaluator.evaluate(&self.game)
    }

    #[inline(always)]
    fn decisive_lead(&self) -> u16 {
        self.evaluator.decisive_lead()
    }

    #[inline(always)]
    fn playout_plies(&self) -> u16 {
        PLAYOUT_PLIES
    }
}

impl<G: fmt::Debug, E> fmt::Debug for WithWeights<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithWeights").field("game", &self.game).finish_non_exhaustive()
    }
}

impl<G: Display, E> Display for WithWeights<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}
