//! Game-tree search that fits in the memory you give it, stops when you say, and tells you
//! whether its answer is proved or a guess. It needs no allocator and cannot panic.
//!
//! # The layers
//!
//! - **Your game** implements [`Game`]: six methods of rules, and as much optional knowledge as you
//!   like. [`Notation`] adds text. The [`games`] module has examples, one feature each.
//! - **Your memory** is three slices: a table, frames and a move stack. [`memory!`] divides a
//!   number of bytes among them, for a `static`; [`Slices`] takes any that you have.
//! - **A search** owns the game and borrows the memory. A [`Solver`] proves verdicts, a [`PnSolver`]
//!   proves deep wins by force, an [`Engine`] chooses moves by your evaluation, and a [`MonteCarlo`]
//!   chooses them with none. [`Searcher`] is the interface that those share. A game with dice, cards
//!   or more players is a [`Tabletop`], for a [`TabletopSearch`], or has a [`selective`] view.
//!   One that falls into independent parts is a [`sum`].
//! - **Your evaluation** can be written by hand, or learned by self-play and kept as [`weights`].
//!   The first moves can come from a [`book`].
//! - **Your loop** calls `step`, which does a bounded amount of work, and reads the result whenever
//!   it likes. An [`Answer`] keeps a proof, a guess and "unknown" apart.
//!
//! ```
//! use plybound::{Engine, EngineMemory, EngineOptions, Notation, Verdict, games::connect4::Connect4};
//!
//! let game = Connect4::parse("4433").unwrap();
//! let mut memory = EngineMemory::<_, 512, 42, 294>::new();
//! let mut engine = Engine::new(game, &mut memory, EngineOptions::default().nodes(10_000));
//! while engine.step(200).is_running() {
//!     // Draw a frame.
//! }
//! let choice = engine.choice();
//! assert_eq!((choice.answer.proved(), choice.plies), (Some(Verdict::Win), Some(3)));
//! ```
//!
//! Where there is an operating system, `plybound-host` supplies heap memory and faster machine code,
//! `plybound-check` tests a game and writes proofs, and `plybound-cli` gives a game a command.
#![no_std]
#![cfg_attr(not(test), deny(clippy::float_arithmetic))]

pub mod book;
mod by_bytes;
mod candidates;
pub mod endgame;
mod engine;
mod features;
mod game;
pub mod games;
mod grid;
mod key;
mod learning;
mod lifecycle;
mod line;
mod margin;
mod monte_carlo;
mod needs;
mod notation;
mod plain;
mod pn;
mod random;
mod report;
mod score;
mod sealed_file;
mod search;
mod searcher;
pub mod selective;
#[doc(hidden)]
pub mod sharing;
mod sizes;
mod solver;
#[cfg(feature = "sharing")]
mod steering;
mod storage;
pub mod sum;
mod table;
mod verdict;
pub mod weights;
pub mod wrap;

#[doc(hidden)]
pub use by_bytes::Division;
pub use candidates::{Candidates, Goal, Slot};
pub use engine::{
    Clock, Driver, Engine, EngineFrame, EngineMemory, EngineOptions, Level, RankedMove, Ranking,
};
pub use features::{FeatureLayout, Features};
pub use game::{Game, Limits, Player};
pub use grid::{Grid, Squares, Symmetry};
pub use key::{Hashed, Key};
pub use margin::MarginBounds;
pub use monte_carlo::{
    Advice, AsTabletop, MonteCarlo, MonteCarloFrame, MonteCarloMemory, MonteCarloOptions,
    PlayoutFrame, SampledMove, Tabletop, TabletopMemory, TabletopSearch,
};
pub use needs::Needs;
pub use notation::{MoveError, Notation, move_spelt, only_move};
pub use plain::Plain;
pub use pn::{PnFrame, PnMemory, PnOptions, PnSolver};
pub use random::Random;
pub use report::{Certificate, Choice, Report, Solution, Stability, Witness};
pub use score::Score;
pub use search::{IllegalMove, Search, Stats, Status};
pub use searcher::Searcher;
pub use solver::{Method, Solver, SolverFrame, SolverMemory, SolverOptions, horizon};
pub use storage::{Memory, Slices, Storage};
pub use verdict::{Answer, Bounds, Verdict};

#[cfg(all(test, feature = "defmt"))]
const _: fn() = || {
    fn can_be_logged<T: defmt::Format>() {}
    can_be_logged::<(Choice<games::checkers::Move>, Solution<games::domineering::Move>)>();
    can_be_logged::<(Report<u8>, RankedMove<games::reversi::Move>, IllegalMove)>();
};
