//! The way to the full learned order.

use super::EngineOptions;
use crate::{
    Game,
    learning::{Learner, Ply, Trial},
};

/// The full learned order. A microcontroller reaches it through pointers that are set where the options
/// are given, so that a firmware which only plays holds no code for it.
pub(super) struct FullOrder<G: Game> {
    pub arrange: Option<Arrange<G>>,
    pub learn: Option<Learn<G>>,
}

type Arrange<G> = fn(&mut Learner, &mut G, &[i16], Ply<'_, G>, Option<usize>);
type Learn<G> = fn(&mut Learner, &mut G, &mut [i16], Ply<'_, G>, Trial<<G as Game>::Move>);

impl<G: Game> FullOrder<G> {
    #[inline(always)]
    pub fn of(options: &EngineOptions) -> Self {
        if cfg!(not(target_os = "none")) || options.driver.plays() {
            return Self { arrange: None, learn: None };
        }
        Self {
            arrange: Some(|learner, game, weights, ply, first| {
                if game.wants_learning() {
                    learner.order(game, weights, ply, first);
                }
            }),
            learn: Some(|learner, game, weights, ply, trial| {
                if game.wants_learning() {
                    learner.learn(game, weights, ply, trial);
                }
            }),
        }
    }
}
