//! Learned evaluations, in memory of their own and with the processor's widest vectors.

use std::sync::Arc;

use plybound::{
    Game,
    weights::{Evaluation, Evaluator, Weights, WeightsError, WithWeights, memory_words},
};

use crate::accelerated;

/// Weights that are cheap to clone, and that threads can share.
pub type SharedWeights = Weights<Arc<[u8]>>;
/// A game with a learned evaluation, or else with its own.
pub type Weighted<G> = WithWeights<G, HeapEvaluator>;

/// The evaluation of a [`Weighted`] game. The default is the game's own, so that one compiled search
/// can play with weights and without.
#[derive(Clone, Default)]
pub struct HeapEvaluator(Option<Box<Learned>>);

type Learned = Evaluator<Arc<[u8]>, Vec<u64>>;

/// `game`, evaluated by `weights`, with the same scores as [`WithWeights::new`] gives.
///
/// # Errors
/// If the game has another layout of features.
pub fn with_weights<G: Game>(
    game: G,
    weights: &SharedWeights,
) -> Result<Weighted<G>, WeightsError> {
    let evaluator = Evaluator::new(&game, weights.clone(), vec![0; memory_words(weights.bytes())])?;
    Ok(WithWeights::by(game, HeapEvaluator(Some(Box::new(evaluator)))))
}

/// `game` with its own evaluation, as the same type.
pub fn without_weights<G: Game>(game: G) -> Weighted<G> {
    WithWeights::by(game, HeapEvaluator::default())
}

impl HeapEvaluator {
    /// For a game with no features this is a constant, so its searches hold no code for weights.
    #[inline(always)]
    fn learned(&self, game: &impl Game) -> Option<&Learned> {
        self.0.as_deref().filter(|_| game.feature_layout().count() > 0)
    }
}

impl Evaluation for HeapEvaluator {
    #[inline(always)]
    fn evaluate(&self, game: &impl Game) -> i32 {
        match self.learned(game) {
            Some(learned) => evaluate(learned, game),
            None => game.evaluate(),
        }
    }

    #[inline(always)]
    fn decisive_lead(&self, game: &impl Game) -> Option<u16> {
        self.learned(game).map(Learned::decisive_lead)
    }
}

#[inline(never)]
fn evaluate(learned: &Learned, game: &impl Game) -> i32 {
    accelerated(
        game,
        #[inline(always)]
        |game| learned.evaluate(game),
    )
}
