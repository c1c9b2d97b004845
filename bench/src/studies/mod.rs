//! The studies. Each is generic over the game and runs the core's own searches.

mod census;
mod replies;
mod strength;

pub use census::census;
pub use replies::replies;
pub use strength::{levels, strength_by_memory, strength_by_nodes};
