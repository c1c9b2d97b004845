//! Connect Four: [`Connect4`] on the standard board of seven columns and six rows, and
//! [`AnyConnect4`] on any other.

mod any;
mod bits;
mod board;
mod error;
mod evaluation;
mod knowledge;
#[cfg(feature = "connect4-boards")]
mod layout;
mod notation;
mod ordering;
#[cfg(feature = "connect4-boards")]
mod reach;
mod shape;
mod tactics;

pub use any::{AnyConnect4, AnyUndo};
#[cfg(feature = "connect4-boards")]
pub use error::LayoutError;
pub use error::{BoardError, ParseError};

use crate::{Bounds, Candidates, FeatureLayout, Features, Game, Limits, Player, Score, Verdict};
use board::{Board, game_methods};
use evaluation::Weights;
use shape::{Shape, Standard};

/// A Connect Four position. A move is a column, from 0 on the left.
///
/// ```
/// use plybound::{Game, Notation, Verdict, games::connect4::Connect4};
///
/// let mut game = Connect4::parse("121212").unwrap();
/// game.play(0);
/// assert_eq!(game.outcome(), Some(Verdict::Loss));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Connect4 {
    board: Board<Standard>,
    /// The columns played, three bits each and the latest lowest: a position is written so.
    record: u128,
}

/// What it takes to undo a move of [`Connect4`].
#[derive(Clone, Copy, Debug)]
pub struct Undo(u64);

impl Connect4 {
    /// The empty board.
    pub const START: Self = Self { board: Board::empty(Standard), record: 0 };
    /// The limits of the empty board, which cover every position.
    pub const LIMITS: Limits =
        Limits::new((Standard::COLUMNS * Standard::ROWS) as u16, Standard::COLUMNS as u16);

    /// Whose stone is in a cell. Columns count from 0 on the left, and rows from 0 at the bottom.
    pub fn stone(&self, column: u8, row: u8) -> Option<Player> {
        self.board.stone(column, row)
    }

    /// The columns played, in order.
    fn record(&self) -> impl Iterator<Item = u8> {
        let column = |age: u32| self.record.checked_shr(3 * age).unwrap_or(0) as u8 & 7;
        (0..u32::from(self.board.stones)).rev().map(column)
    }

    #[inline(always)]
    fn mirrored_key(&self) -> u64 {
        Standard::mirrored(self.key())
    }

    #[inline(always)]
    fn weights(&self) -> Weights<u64> {
        const {
            let [ones, twos, fours, eights] =
                evaluation::weights(Standard::BOARD as u128, Standard::STRIDE);
            [ones as u64, twos as u64, fours as u64, eights as u64]
        }
    }
}

impl Default for Connect4 {
    fn default() -> Self {
        Self::START
    }
}

impl Game for Connect4 {
    type Move = u8;
    type Undo = Undo;
    type Key = u64;

    #[inline(always)]
    fn play(&mut self, column: u8) -> Undo {
        let undo = Undo(self.board.my_fours);
        self.board.drop_at(self.board.landing(column));
        self.record = self.record << 3 | u128::from(column & 7);
        undo
    }

    #[inline(always)]
    fn undo(&mut self, column: u8, Undo(my_fours): Undo) {
        self.board.lift(column, my_fours);
        self.record >>= 3;
    }

    game_methods!(u64);
}
