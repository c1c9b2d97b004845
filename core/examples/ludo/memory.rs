//! The search's memory, which fits a micro:bit.

use plybound::Limits;

use super::rules::Ludo;

/// It learns from the first 64 plies of each playout, and no position has over three moves.
pub type Memory = plybound::memory!(TabletopSearch<Ludo>, Limits::new(64, 3), 10 * 1024);
