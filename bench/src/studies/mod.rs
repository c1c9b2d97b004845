//! The studies. Each is generic over the game and runs the core's own searches.

mod census;

pub use census::census;
