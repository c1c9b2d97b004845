//! Answers questions about a position of any `plybound` game. The `plybound` command reads and
//! prints, and leaves the rest to this crate.
//!
//! - A [`Position`] hides the type of its game, and names its moves by text. [`Rules`] reads one.
//! - A question is a [`Solve`], a [`Best`] or a perft depth. An [`Analyst`] works out which searches
//!   it takes, and runs them within one [`Budget`].
//! - The result is an [`Analysis`], which serialises to the command's JSON.
//! - A [`Review`] goes over the moves of a game, and [`Puzzles`] finds positions to set as problems.
//! - An [`Observer`] follows the work, and can cancel it.
//! - [`verify`] checks a proof file, and audits what it takes on trust.
//!
//! ```
//! use plybound::games::domineering::Domineering;
//! use plybound_analysis::{Analyst, Budget, Rules, Solve};
//!
//! let position = Rules::of::<Domineering>().parse("4x4")?;
//! let mut question = Solve::default();
//! question.depth = Some(3);
//! let analysis = Analyst::new().solve(&position, &question, &Budget::default(), &mut ())?;
//! assert_eq!(analysis.root.win_within, Some(false));
//! # Ok::<(), plybound_analysis::Error>(())
//! ```

mod analysis;
mod analyst;
mod best;
mod book;
mod budget;
mod copies;
mod erased;
mod error;
mod forest;
mod json;
pub mod limits;
mod meter;
mod names;
mod observer;
mod opponent;
mod position;
mod progress;
mod proof;
mod puzzles;
mod review;
mod rules;
mod solve;
mod training;
pub mod units;
mod verify;

pub use analysis::{Analysis, Assessment, Chooser, Cost, RankedLine, Stop};
pub use analyst::Analyst;
pub use best::{Best, PlayingSearch};
pub use book::{BookFault, BookPlan, BookSummary, OpeningBook};
pub use budget::Budget;
#[doc(hidden)]
pub use erased::LastingKey;
pub use error::Error;
pub use names::Named;
pub use observer::Observer;
pub use opponent::Opponent;
pub use position::Position;
pub use progress::{Progress, Step};
pub use puzzles::{Puzzle, PuzzleYield, Puzzles};
pub use review::{Change, GameReview, MoveReview, Review};
pub use rules::Rules;
#[doc(hidden)]
pub use solve::work;
pub use solve::{GuessRule, Solve, SolveMethod, WindowRule};
pub use training::training_record;
pub use verify::{Verified, verify, verify_parts};

type Result<T, E = Error> = std::result::Result<T, E>;
