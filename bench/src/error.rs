//! Why a study could not be done.

use plybound::{Status, Verdict};
use plybound_host::MemoryError;

/// Why a study could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board's positions do not fit in the room given.
    #[error(
        "{board} is too large to enumerate: its first {positions} positions fill the {room} bytes allowed"
    )]
    TooLarge {
        /// The board's name.
        board: String,
        /// The positions found so far.
        positions: usize,
        /// The bytes allowed.
        room: usize,
    },
    /// A study of every depth was asked about a game that has no longest line.
    #[error("play on {0} can go on for ever, or for over 255 plies: give a depth to stop at")]
    NeedsDepth(String),
    /// A search to the end of the game was given up, on a board where play need not end.
    #[error("play on {0} can go on for ever, and so would this study's searches to its end")]
    Endless(String),
    /// The game does not count the waiting player's moves.
    #[error("{0} has no counting guess: the game does not count the waiting player's moves")]
    NoMargin(String),
    /// Nothing was left to measure.
    #[error("{board} has no {wanted}")]
    NoPositions {
        /// The board's name.
        board: String,
        /// What was looked for.
        wanted: String,
    },
    /// The game's keys are hashes, with which nothing is proved and positions may be confused.
    #[error("{0} has hashed keys, and this study needs exact ones")]
    HashedKeys(String),
    /// A proof contradicts the truth or another proof, so the game's knowledge is unsound.
    #[error("on {board}, {method} proved a {proved} where the verdict is a {expected}")]
    WrongProof {
        /// The board's name.
        board: String,
        /// The method's name.
        method: String,
        /// What it proved.
        proved: Verdict,
        /// The truth, or what another method proved.
        expected: Verdict,
    },
    /// A comparison was given no methods.
    #[error("there is no method to measure")]
    NoProvers,
    /// A test file cannot be read.
    #[error("cannot read {file}: {cause}")]
    Unreadable {
        /// The file's name.
        file: String,
        /// What went wrong.
        cause: String,
    },
    /// A line of a test file is malformed.
    #[error("{file}, line {line}: {cause}")]
    BadLine {
        /// The file's name.
        file: String,
        /// Counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A search that had to finish did not.
    #[error("a search stopped without an answer: {0}")]
    Stopped(Status),
    /// A search could not have its memory.
    #[error(transparent)]
    Memory(#[from] MemoryError),
}
