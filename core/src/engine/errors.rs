//! A level's errors, and variety among equal moves.
//!
//! The search itself is never noisy. After each iteration the engine draws how much it will give away
//! in this position, goes through the moves from a drawn place, and takes the first that is worth enough.

use super::{EngineOptions, window::AlphaBeta};
use crate::{Game, Score, key::mix};

/// What one position has drawn. It is the same in every iteration.
pub(super) struct Lot {
    /// Out of 65,536: where among the moves to start.
    start: u32,
    /// In the units of the evaluation.
    allowance: i32,
}

impl Lot {
    pub fn draw(game: &impl Game, options: &EngineOptions) -> Self {
        let bits = mix(&game.key(), options.seed);
        let most = u32::from(options.noise_or_the_levels()) * u32::from(game.decisive_lead());
        // Twice a hundredth, by shifts: a small core has no division.
        let most = (most.min(1 << 21) * 1310) >> 16;
        Self { start: bits >> 16, allowance: (((bits & 0xFFFF) * (most + 1)) >> 16) as i32 }
    }

    pub fn first_place(&self, moves: u16) -> u16 {
        ((self.start * u32::from(moves)) >> 16) as u16
    }

    /// The window that a move must reach, where the best is worth `best`. No error gives away a
    /// result, or turns an estimate into a loss.
    pub fn window(&self, best: i16, may_err: bool, depth: u8) -> AlphaBeta {
        let least = if may_err && i32::from(best.abs()) <= Score::MAX_ESTIMATE {
            Score::estimate(i32::from(best) - self.allowance).0
        } else {
            best
        };
        AlphaBeta { alpha: least - 1, beta: best + 1, depth }
    }
}
