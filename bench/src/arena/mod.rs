//! Matches between any two players of any game, with honest error bars.
//!
//! Games come in pairs: the same deal and the same random opening, with the sides swapped. The same
//! seed gives the same results, unless the match has a time limit.
//!
//! ```
//! use plybound::{games::territory::Territory, selective::Settings};
//! use plybound_bench::arena::{Arena, SelectivePlayer};
//!
//! let [mut selective, mut one_ply] = [Settings::SELECTIVE, Settings::ONE_PLY].map(SelectivePlayer::new);
//! let results = Arena::new(20, 1).play(Territory::new, &mut selective, &mut one_ply)?;
//! println!("wins minus losses: {:+.1}%", results.net_wins().scaled(100.0));
//! assert_eq!(results.count(None), 0, "no game was left unfinished");
//! # Ok::<(), plybound_bench::arena::ArenaError>(())
//! ```

mod contest;
mod deadline;
mod effort;
mod error;
mod estimate;
mod players;
mod referee;
mod results;
pub mod rivals;
mod scoreboard;
mod search_player;
mod side;
mod sprt;
mod tabletop;

pub use contest::{Contest, Open};
pub use deadline::Deadline;
pub use effort::Effort;
pub use error::{ArenaError, PlayerError};
pub use estimate::Estimate;
pub use players::{Contestant, RandomPlayer, SelectivePlayer, Turn, Viewing};
pub use referee::Arena;
pub use results::{Record, Results};
pub use scoreboard::Scoreboard;
pub use search_player::{EnginePlayer, MonteCarloPlayer, SearchPlayer};
pub use sprt::{Decision, Sprt, Trial};
pub use tabletop::{Dealt, TabletopPlayer};

#[cfg(test)]
mod tabletop_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod timed_tests;
