//! Evaluations that were learned by self-play.
//!
//! A game lists its [`features`](crate::Game::features), and `plybound_train` or the `train` command
//! writes a file. [`Weights`] reads that file where it lies, and [`WithWeights`] gives the game the
//! evaluation, for an [`Engine`](crate::Engine) or a [`MonteCarlo`](crate::MonteCarlo). It uses only
//! integers, so the scores are the same on every target.

mod evaluator;
mod file;
mod fingerprint;
#[doc(hidden)]
pub mod format;
mod memory;
mod with_weights;

pub use evaluator::Evaluator;
pub use file::{Weights, WeightsError, memory_words};
pub use with_weights::{PLAYOUT_PLIES, WithWeights};
