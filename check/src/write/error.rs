//! Why a proof was not written.

use std::io;

use plybound::{Status, Verdict};
use plybound_host::MemoryError;

/// Why a proof was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The [watcher](crate::ProofWriter::watch) said stop.
    #[error("interrupted while writing the proof")]
    Interrupted,
    /// The file would be larger than its limit.
    #[error("the proof is larger than the limit of {0} bytes")]
    TooLarge(u64),
    /// Writing or verifying it would take more memory than the limit.
    #[error("the proof's positions need more than the limit of {0} bytes of memory")]
    TooManyPositions(usize),
    /// The verdict is wrong, or the game's keys or knowledge misled the search.
    #[error("no proof of a {verdict}: the strategy fails at {position}")]
    Refuted {
        /// The verdict that was to be proved.
        verdict: Verdict,
        /// Where it went wrong.
        position: String,
    },
    /// The search could not settle a position that the proof passes through.
    #[error("no proof: the search of {position} ended without an answer ({status})")]
    Unsettled {
        /// That position.
        position: String,
        /// How its search ended.
        status: Status,
    },
    /// The game's [`Notation`](plybound::Notation) is faulty.
    #[error("the game's notation cannot be used in a proof: {0}")]
    Notation(String),
    /// The search could not have its memory.
    #[error(transparent)]
    Memory(#[from] MemoryError),
    /// The file could not be written.
    #[error("cannot write the proof: {0}")]
    Io(#[from] io::Error),
    /// The operating system has no more memory to give, though the limit is not reached.
    #[error("this machine has no more memory for the proof's positions")]
    OutOfMemory,
    /// The margin is wrong, or the game's keys or knowledge misled the search.
    #[error("no proof of a margin of {margin:+}: the strategy fails at {position}")]
    MarginRefuted {
        /// The margin that was to be proved.
        margin: i32,
        /// Where it went wrong.
        position: String,
    },
    /// The game has no margins or no exact keys, or the margin is past the limit.
    #[error("no proof of a margin: {0}")]
    NoMargin(&'static str),
    /// A proof in parts was asked of a game whose positions can repeat.
    #[error("no proof in parts: this game can go on for ever")]
    EndlessParts,
    /// The writer's [nodes](crate::ProofWriter::nodes) are spent.
    #[error("no proof was written, because the nodes ran out while writing it")]
    OutOfNodes,
    /// A line of the strategy is longer than this many plies, which are all that the memory holds.
    #[error("no proof was written, because a line of over {0} plies needs more memory")]
    LineTooLong(usize),
}
