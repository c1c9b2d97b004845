//! The studies. Each runs the core's own searches, and all but [`connect4()`] on any game.

mod accuracy;
mod budget;
mod census;
mod connect4;
mod costs;
mod deepening;
mod margins;
mod memory;
mod ordering;
mod ranking;
mod replies;
mod strength;
mod trace;

pub use accuracy::accuracy;
pub use budget::budget;
pub use census::census;
pub use connect4::{TestSet, connect4};
pub use deepening::deepening;
pub use margins::margins;
pub use memory::memory;
pub use ordering::ordering;
pub use ranking::ranking;
pub use replies::replies;
pub use strength::{levels, monte_carlo_levels, strength_by_memory, strength_by_nodes};
pub use trace::trace;
