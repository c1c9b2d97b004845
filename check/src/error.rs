//! Why a proof was not written, or not passed.

use std::io;

use plybound::{Status, Verdict};
use plybound_host::MemoryError;

/// Why a proof did not pass. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The text does not prove its claim: it is wrong, malformed, cut short, empty, or of a format
    /// version that this release does not know.
    #[error("line {line}: {reason}")]
    Rejected {
        /// Where the fault shows.
        line: u64,
        /// What it is.
        reason: String,
    },
    /// A line or the whole proof is past a limit, so it may be right or wrong.
    #[error("line {line}: {reason}")]
    TooLarge {
        /// Where the limit was reached.
        line: u64,
        /// Which limit.
        reason: String,
    },
    /// The proof rests on endgame tables that were not given, so it may be right or wrong.
    #[error("line {line}: the proof rests on endgame tables of up to {pieces} pieces")]
    NeedsTables {
        /// Where it says so.
        line: u64,
        /// The most pieces that they must have.
        pieces: u8,
    },
    /// The reader failed.
    #[error("line {line}: cannot read the proof: {cause}")]
    Unreadable {
        /// The line being read.
        line: u64,
        /// The reader's error.
        cause: io::Error,
    },
}

impl VerifyError {
    /// The line at which verifying stopped.
    pub fn line(&self) -> u64 {
        let (Self::Rejected { line, .. }
        | Self::TooLarge { line, .. }
        | Self::NeedsTables { line, .. }
        | Self::Unreadable { line, .. }) = self;
        *line
    }

    /// The same error, saying which file of a proof in parts it is in.
    pub(crate) fn in_part(mut self, name: &str) -> Self {
        match &mut self {
            Self::Rejected { reason, .. } | Self::TooLarge { reason, .. } => {
                *reason = format!("in {name}: {reason}");
            }
            Self::Unreadable { cause, .. } => {
                *cause = io::Error::new(cause.kind(), format!("{name}: {cause}"));
            }
            Self::NeedsTables { .. } => {}
        }
        self
    }

    pub(crate) fn rejected(line: u64, reason: impl Into<String>) -> Self {
        Self::Rejected { line, reason: reason.into() }
    }
}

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
