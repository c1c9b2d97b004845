//! Game-tree search that fits in the memory you give it, stops when you say, and tells you
//! whether its answer is proved or a guess.
#![no_std]

mod candidates;
mod game;
pub mod games;
mod key;
mod notation;
mod plain;
mod random;
mod score;
pub mod selective;
mod verdict;

pub use candidates::{Candidates, Goal, Slot};
pub use game::{Game, Limits, Player};
pub use key::{Hashed, Key};
pub use notation::Notation;
pub use plain::Plain;
pub use random::Random;
pub use score::Score;
pub use verdict::{Answer, Bounds, Verdict};
