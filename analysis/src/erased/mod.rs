//! Any game behind one trait, with moves as text, so that little but the searches is compiled once
//! for each game.

mod bare;
mod guided;
mod history;
mod interface;
mod particulars;
mod perft;
mod position;
mod proof;
mod retrograde;
mod sample;
mod session;
mod setup;
mod sums;
mod waypoint;

pub use history::WithHistory;
pub use interface::{
    AnyGuided, AnyPosition, AnyRetrograde, AnySearch, Copier, Counter, Facts, Stepper,
};
pub use proof::{ProofRequest, Target};
pub use setup::{Limit, SearchKind, Setup};
pub use sums::{AnySum, SumReader, read_sum};
pub use waypoint::{AnyWaypoint, BookView, Identity, LastingKey};
