//! Opening books: making them, and playing from them.
//!
//! A [`Tree`](tree::Tree) of positions grows a ply at a time. Each gets a [`Finding`](finding::Finding)
//! of its own, from an empty table, so the book does not depend on the threads or on where a run was
//! stopped. Values are then backed up, and the tree is encoded.

mod backup;
mod build;
mod crew;
mod encoding;
mod finding;
mod journal;
mod reading;
mod tree;
mod waypoint;

use std::{io, path::PathBuf};

use plybound::{Answer, Player, book::BookError};
use plybound_host::SharedWeights;
use serde::Serialize;

pub use reading::OpeningBook;

use crate::{Stop, json::verdict_name};

/// The book that is wanted. Each field is the option of that name in `docs/books.md`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BookPlan {
    /// The book has moves for the first so many plies.
    pub plies: u8,
    /// The file. Until it is written, the work is kept in one whose name has `.work` added.
    pub out: PathBuf,
    /// Holds one move for this player, against every reply, and none for the other.
    pub side: Option<Player>,
    /// The largest that the file may be.
    pub bytes: Option<usize>,
    /// Leaves out the positions that are proved within so many nodes, and all that follows them.
    pub solver_nodes: Option<u64>,
    /// The positions that are searched at once, each with its own budget. The default is one for each core.
    pub threads: Option<u16>,
    /// As [`Best::weights`](crate::Best::weights).
    pub weights: Option<SharedWeights>,
    /// As [`Best::has_evaluation`](crate::Best::has_evaluation).
    pub has_evaluation: Option<bool>,
}

impl BookPlan {
    /// A book for both sides, of any size.
    pub fn new(plies: u8, out: PathBuf) -> Self {
        Self {
            plies,
            out,
            side: None,
            bytes: None,
            solver_nodes: None,
            threads: None,
            weights: None,
            has_evaluation: None,
        }
    }
}

/// What a book holds, and what it cost. It serialises to the object that the command prints with `--json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BookSummary {
    /// The start, in its canonical spelling.
    pub position: String,
    /// What the book knows of the start.
    #[serde(flatten, serialize_with = "verdict_fields")]
    pub answer: Answer,
    /// The positions that have moves. Symmetric ones count once.
    pub positions: u64,
    /// Those of them whose verdict is proved.
    pub proved_positions: u64,
    /// The positions that were left out for the solver.
    pub left_to_solver: u64,
    /// The plies in which the book leaves out no other position.
    pub plies: u8,
    /// Whether every line of the book ends with the game, or in a position that is left to the solver.
    pub complete: bool,
    /// The size of the file.
    pub bytes: usize,
    /// The positions that an earlier run had searched.
    pub resumed: u64,
    /// The positions that this run expanded.
    pub nodes: u64,
    /// Wall-clock time.
    pub seconds: f64,
    /// [`Stop::Interrupt`] if the run was cancelled. No book is written then, and the next run goes on.
    pub stopped: Option<Stop>,
}

fn verdict_fields<S: serde::Serializer>(answer: &Answer, to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields {
        verdict: String,
        proved: bool,
    }
    Fields { verdict: verdict_name(*answer), proved: answer.proved().is_some() }.serialize(to)
}

/// What is wrong with a book's file, or with the file that keeps the work on one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookFault {
    /// It could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is no book for this game.
    #[error(transparent)]
    Refused(#[from] BookError),
    /// It is a book for the game of this name.
    #[error("it is a book for {0}")]
    OtherGame(String),
    /// It holds something else, which would be lost.
    #[error("it exists and was not written by `book`, so it is left as it is")]
    InTheWay,
    /// Another run is making the same book.
    #[error("another run is using it")]
    Busy,
    /// Not even the first position fits the bytes that were given.
    #[error("this book needs at least {0} bytes")]
    TooSmall(usize),
}
