//! The searches that one would otherwise write or pick, as players of any game with [`RivalHints`].
//!
//! Nothing in them is tuned. They are the yardstick for the engine, so a change that makes one
//! weaker or slower spoils every figure measured against it.

mod alpha_beta;
mod mcts;
mod minimax_crate;

use super::players::NEEDS_TIME;

pub use alpha_beta::AlphaBeta;
pub use mcts::Mcts;
pub use minimax_crate::Minimax;
pub use plybound_games::RivalHints;

/// The size of a rival's table.
pub const TABLE_BYTES: usize = 4 << 20;

/// An evaluation that cannot be taken for a result.
#[inline]
fn evaluation(game: &impl RivalHints) -> i32 {
    game.evaluate().clamp(-DECIDED, DECIDED)
}

/// Scores beyond this are wins and losses.
const DECIDED: i32 = 29_000;
