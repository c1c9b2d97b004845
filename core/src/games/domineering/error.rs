//! Why a board cannot be made.

use core::fmt;

/// Why some text, or a shape and its covered squares, is not a position. Rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text holds neither a size nor a diagram.
    NoBoard,
    /// The board has no rows or no columns.
    ZeroSize,
    /// The board has more squares than its bitboard holds.
    TooLarge {
        /// The most squares that fit.
        limit: u32,
    },
    /// A covered bit lies past the last square.
    OffBoard,
    /// The text starts with a digit, but is not `ROWSxCOLUMNS`.
    MalformedSize,
    /// A row of a diagram is not as long as the first.
    RaggedRow {
        /// Which row.
        row: u32,
        /// Its length.
        found: u32,
        /// The length of the first row.
        expected: u32,
    },
    /// A character that has no meaning where it stands.
    UnknownCharacter(char),
    /// The word after the board names neither player.
    UnknownMover,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoBoard => f.write_str("no board: give a size like 8x8 or rows like .#./..."),
            Self::ZeroSize => f.write_str("zero size: a board needs at least one row and column"),
            Self::TooLarge { limit } => write!(f, "board too large: the limit is {limit} squares"),
            Self::OffBoard => f.write_str("a covered square lies off the board"),
            Self::MalformedSize => f.write_str("malformed size: write rows x columns, like 8x8"),
            Self::RaggedRow { row, found, expected } => {
                write!(f, "ragged rows: row {row} has length {found}, but row 1 has {expected}")
            }
            Self::UnknownCharacter(character) => write!(
                f,
                "unknown character {character:?}: a board is a size like 8x8, or rows of '.' \
                 (free) and '#' (covered) with '/' between them"
            ),
            Self::UnknownMover => {
                f.write_str("unknown player to move: write L or V (vertical), R or H (horizontal)")
            }
        }
    }
}

impl core::error::Error for Error {}
