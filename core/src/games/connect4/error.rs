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
    /// The text gives the cells of a board, and they are malformed or no game reaches them.
    #[cfg(feature = "connect4-boards")]
    Layout(LayoutError),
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
            #[cfg(feature = "connect4-boards")]
            Self::Layout(cause) => cause.fmt(f),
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

/// Why some cells are not a position. Rows count from 1 at the top, and columns from 1 on the left.
#[cfg(feature = "connect4-boards")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutError {
    /// A character stands for neither a stone nor an empty cell.
    NotACell {
        /// The character.
        found: char,
    },
    /// A diagram has too few rows, or too many.
    RowCount {
        /// How many it has.
        found: usize,
        /// How many the board has.
        rows: u8,
    },
    /// A row of a diagram is too short, or too long.
    RowLength {
        /// Which row.
        row: u8,
        /// How many cells it has.
        found: usize,
        /// How many the board has in a row.
        columns: u8,
    },
    /// A list has too few cells, or too many.
    CellCount {
        /// How many it has.
        found: usize,
        /// How many the board has.
        cells: usize,
    },
    /// A JSON object does not have exactly one `board` that is a list of 0, 1 and 2.
    NotJsonBoard,
    /// Its `columns`, `rows` or `inarow` are not this game's.
    OtherRules,
    /// Its `mark` is not the player whose turn it is.
    OtherMover {
        /// The mark of the player whose turn it is.
        mark: u8,
    },
    /// X has neither as many stones as O, nor one more.
    Counts {
        /// X's stones.
        first: u8,
        /// O's stones.
        second: u8,
    },
    /// A stone has an empty cell under it.
    Floating {
        /// Which column.
        column: u8,
    },
    /// A four was there before the last move.
    PlayAfterWin,
    /// The players cannot stack the stones so by taking turns.
    NoOrder,
    /// No order of moves was found, on a board that is too large to rule them all out.
    Undecided,
}

#[cfg(feature = "connect4-boards")]
impl Display for LayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNREACHABLE: &str = "no game reaches this board";
        const SIZE: &str = "for another board, write its size first, such as 6x5";
        match *self {
            Self::NotACell { found } => {
                write!(f, "{found:?} is not a cell: write X for the first player, O, or . if empty")
            }
            Self::RowCount { found: 1, rows } => {
                write!(f, "the diagram must have {rows} rows, from the top, with / between them")
            }
            Self::RowCount { found, rows } => {
                write!(f, "the diagram has {found} rows, and must have {rows}: {SIZE}")
            }
            Self::RowLength { row, found, columns } => {
                write!(f, "row {row} from the top has {found} cells, and must have {columns}")
            }
            Self::CellCount { found, cells } => {
                write!(f, "the board has {found} cells, and must have {cells}: {SIZE}")
            }
            Self::NotJsonBoard => {
                f.write_str("a JSON object must have one \"board\", which is a list of 0, 1 and 2")
            }
            Self::OtherRules => write!(
                f,
                "\"inarow\" must be 4, and \"columns\" and \"rows\" must be the board's: {SIZE}"
            ),
            Self::OtherMover { mark } => write!(
                f,
                "player 1 moves first, so by the stones it is player {mark}'s turn: correct \
                 \"mark\", or leave it out"
            ),
            Self::Counts { first, second } => write!(
                f,
                "{UNREACHABLE}: X has {first} stones and O has {second}, but X moves first, and so \
                 has as many as O or one more"
            ),
            Self::Floating { column } => {
                write!(f, "{UNREACHABLE}: a stone floats over an empty cell in column {column}")
            }
            Self::PlayAfterWin => write!(f, "{UNREACHABLE}: play went on after four in a row"),
            Self::NoOrder => {
                write!(
                    f,
                    "{UNREACHABLE}: no order of alternate moves, X first, stacks the stones so"
                )
            }
            Self::Undecided => f.write_str(
                "no game was found that reaches this board, which is too large to try them all: \
                 give the columns played",
            ),
        }
    }
}

#[cfg(feature = "connect4-boards")]
impl core::error::Error for LayoutError {}
