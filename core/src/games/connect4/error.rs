//! Why some text is not a position.

use core::fmt::{self, Display};

/// On a wider board a column can take two digits, so moves must be kept apart.
pub(super) const ONE_DIGIT_COLUMNS: u8 = 9;

/// Why some text is not a position of [`Connect4`](super::Connect4). Moves are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// There are no moves, and it does not say `start`.
    Empty,
    /// A character is not a column from 1 to 7.
    NotAColumn {
        /// Which move.
        number: usize,
        /// The character.
        found: char,
    },
    /// A stone is dropped into a full column.
    ColumnFull {
        /// Which move.
        number: usize,
        /// The column, from 1.
        column: u8,
    },
    /// A move follows the end of the game.
    GameOver {
        /// Which move.
        number: usize,
    },
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => {
                f.write_str("empty position: give the columns played, such as 4453, or `start`")
            }
            Self::NotAColumn { number, found: '0' } => {
                write!(f, "move {number} is '0', which is not a column: columns count from 1 to 7")
            }
            Self::NotAColumn { number, found } => {
                write!(f, "move {number} is {found:?}, which is not a column from 1 to 7")
            }
            Self::ColumnFull { number, column } => {
                write!(f, "move {number} is in column {column}, which is full")
            }
            Self::GameOver { number } => write!(f, "move {number} comes after the game has ended"),
        }
    }
}

impl core::error::Error for ParseError {}

/// Why a size or some text is not a position of [`AnyConnect4`](super::AnyConnect4). Moves are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The size is not two numbers with an `x` between them.
    NotASize,
    /// There are no columns, or no rows.
    NoCells,
    /// `columns × (rows + 1)` is over 128.
    TooLarge,
    /// A move is not one of this board's columns.
    NotAColumn {
        /// Which move.
        number: usize,
        /// How many columns there are.
        columns: u8,
    },
    /// A fault that the standard board can have too.
    Moves(ParseError),
}

impl Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotASize => f.write_str(
                "a size is columns x rows, such as 6x5, with a space before any moves: `6x5 3342`",
            ),
            Self::NoCells => f.write_str("a board needs at least one column and one row"),
            Self::TooLarge => f.write_str(
                "the board is too large: columns x (rows + 1) must be at most 128, and any moves \
                 follow a space",
            ),
            Self::NotAColumn { number, columns } => {
                write!(f, "move {number} is not a column from 1 to {columns}")?;
                if columns > ONE_DIGIT_COLUMNS {
                    f.write_str(": on a board this wide, put commas or spaces between the moves")?;
                }
                Ok(())
            }
            Self::Moves(cause) => cause.fmt(f),
        }
    }
}

impl core::error::Error for BoardError {}
