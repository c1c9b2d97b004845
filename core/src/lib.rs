//! Game-tree search that fits in the memory you give it, stops when you say, and tells you
//! whether its answer is proved or a guess.
#![no_std]

mod candidates;
mod engine;
mod game;
pub mod games;
mod key;
mod line;
mod notation;
mod plain;
mod random;
mod score;
mod search;
pub mod selective;
mod solver;
mod storage;
mod table;
mod verdict;

pub use candidates::{Candidates, Goal, Slot};
pub use engine::{Choice, Driver, Engine, EngineFrame, EngineMemory, EngineOptions, Level};
pub use game::{Game, Limits, Player};
pub use key::{Hashed, Key};
pub use notation::Notation;
pub use plain::Plain;
pub use random::Random;
pub use score::Score;
pub use search::{IllegalMove, Search, Stats, Status};
pub use solver::{
    Certificate, Method, Solution, Solver, SolverFrame, SolverMemory, SolverOptions, Witness,
    horizon,
};
pub use storage::{Memory, Needs, Slices, Storage};
pub use verdict::{Answer, Bounds, Verdict};
