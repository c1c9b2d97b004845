//! Games as a user would write them to play against: the rules, `move_index`, and an evaluation
//! that took ten minutes. Each one's `default` is its starting position.
//!
//! This crate serves the benchmarks, and only [`RivalHints`] is part of the released interface.
//! The searches are compiled in another crate, so every method that they call is `#[inline]`.
#![cfg_attr(not(test), no_std)]

mod amazons;
mod armies;
mod bits;
mod breakthrough;
mod chess;
mod hex;
mod hints;
mod lines_of_action;
mod ultimate;

pub use amazons::Amazons;
pub use breakthrough::Breakthrough;
pub use chess::Chess;
pub use hex::Hex;
pub use hints::RivalHints;
pub use lines_of_action::LinesOfAction;
pub use ultimate::Ultimate;

#[cfg(test)]
mod tests;
