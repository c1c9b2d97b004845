//! Why some text is not a position.

use core::fmt::{self, Display};

/// Why some text is not a Reversi position. Moves and squares are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// There is no text.
    Empty,
    /// The size is not `4x4`, `6x6` or `8x8`.
    Size,
    /// A character of a board is not `X`, `O` or `-`.
    NotASquare {
        /// Which square.
        number: usize,
        /// The character.
        found: char,
    },
    /// A board does not have 16, 36 or 64 squares.
    SquareCount {
        /// How many it has.
        found: usize,
    },
    /// A board is not followed by `X` or `O`.
    NoMover,
    /// A move is neither a square of this board nor `pass`.
    NotAMove {
        /// Which move.
        number: usize,
    },
    /// A move is to a square that is taken or turns nothing over, or is a pass where there is a move.
    IllegalMove {
        /// Which move.
        number: usize,
    },
    /// A move follows the end of the game.
    GameOver {
        /// Which move.
        number: usize,
    },
    /// A PGN tag is malformed, or is a second `FEN`.
    Tag,
    /// A game in PGN has neither a `FEN` tag nor moves.
    NoMoves,
    /// A game in GGF is malformed, or has no board before its moves.
    Ggf,
    /// A game in GGF is not Othello, or is won by the fewest discs.
    OtherRules,
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str(
                "empty position: give `start`, a size such as 6x6, moves such as f5d6c3, or the squares and the mover",
            ),
            Self::Size => f.write_str("the size must be 4x4, 6x6 or 8x8"),
            Self::NotASquare { number, found } => {
                write!(f, "square {number} is {found:?}, which is not X, O or -")
            }
            Self::SquareCount { found } => {
                write!(f, "the board has {found} squares, and must have 16, 36 or 64")
            }
            Self::NoMover => f.write_str("the squares must be followed by the mover, X or O"),
            Self::NotAMove { number } => {
                write!(f, "move {number} is not `pass` or a square of this board, such as d3")
            }
            Self::IllegalMove { number } => write!(f, "move {number} is not legal"),
            Self::GameOver { number } => write!(f, "move {number} comes after the game has ended"),
            Self::Tag => f.write_str("malformed tag: expected [Name \"value\"], and one FEN at most"),
            Self::NoMoves => f.write_str("the game has no FEN tag and no moves"),
            Self::Ggf => f.write_str(
                "malformed GGF: expected (; then properties such as BO[…] and after it B[f5], then ;)",
            ),
            Self::OtherRules => f.write_str("the game's GM or TY names other rules than Othello's"),
        }
    }
}

impl core::error::Error for ParseError {}
