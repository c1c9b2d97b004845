//! Connect Four on a board whose size is chosen at run time.

use super::{
    BoardError, Connect4,
    board::{Board, game_methods},
    evaluation::{self, Weights},
    knowledge, ordering,
    shape::{Shape, Size, Standard},
    tactics,
};
use crate::{Bounds, Candidates, FeatureLayout, Features, Game, Limits, Player, Score, Verdict};

/// A Connect Four position on any board where `columns × (rows + 1)` is at most 128. A move is a
/// column, from 0 on the left. On the standard board, [`Connect4`] is the same game and faster.
///
/// ```
/// use plybound::{Game, Notation, games::connect4::AnyConnect4};
///
/// let mut game = AnyConnect4::new(6, 5)?;
/// game.play(2);
/// assert_eq!(AnyConnect4::parse("6x5 3"), Ok(game));
/// # Ok::<(), plybound::games::connect4::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyConnect4 {
    pub(super) board: Board<Size>,
    /// The board's `mine` and `filled` with left and right swapped, which is too slow to work out afresh.
    mirrored_mine: u128,
    mirrored_filled: u128,
    weights: Weights<u128>,
    /// The columns played, and then zeros.
    record: [u8; 128],
}

/// What it takes to undo a move of [`AnyConnect4`].
#[derive(Clone, Copy, Debug)]
pub struct AnyUndo(u128);

impl AnyConnect4 {
    /// An empty board.
    ///
    /// # Errors
    /// If it has no cells, or does not fit 128 bits.
    pub fn new(columns: u8, rows: u8) -> Result<Self, BoardError> {
        let fault = if columns.min(rows) == 0 { BoardError::NoCells } else { BoardError::TooLarge };
        let size = Size::new(columns, rows).ok_or(fault)?;
        Ok(Self {
            board: Board::empty(size),
            mirrored_mine: 0,
            mirrored_filled: 0,
            weights: evaluation::weights(size.board(), size.stride()),
            record: [0; 128],
        })
    }

    /// The number of columns.
    pub fn columns(&self) -> u8 {
        self.board.shape.columns()
    }

    /// The number of rows.
    pub fn rows(&self) -> u8 {
        self.board.shape.rows()
    }

    /// Whose stone is in a cell. Columns count from 0 on the left, and rows from 0 at the bottom.
    pub fn stone(&self, column: u8, row: u8) -> Option<Player> {
        self.board.stone(column, row)
    }

    /// The same position as a [`Connect4`], if it is on the standard board.
    pub fn narrow(&self) -> Option<Connect4> {
        self.is_standard().then(|| replayed(Connect4::START, self.record()))
    }

    pub(super) fn is_standard(&self) -> bool {
        (self.columns(), self.rows()) == (Standard::COLUMNS, Standard::ROWS)
    }

    /// The columns played, in order.
    pub(super) fn record(&self) -> impl Iterator<Item = u8> {
        self.record.into_iter().take(self.board.stones.into())
    }

    #[inline(always)]
    fn mirrored_column(&self, column: u8) -> u128 {
        let shape = &self.board.shape;
        shape.column(shape.columns().wrapping_sub(1).wrapping_sub(column))
    }

    #[inline(always)]
    fn mirrored_key(&self) -> u128 {
        self.mirrored_mine + self.mirrored_filled + self.board.shape.bottom()
    }

    #[inline(always)]
    fn weights(&self) -> Weights<u128> {
        self.weights
    }
}

pub(super) fn replayed<G: Game>(mut game: G, record: impl Iterator<Item = G::Move>) -> G {
    for mv in record {
        game.play(mv);
    }
    game
}

impl Game for AnyConnect4 {
    type Move = u8;
    type Undo = AnyUndo;
    type Key = u128;

    #[inline(always)]
    fn play(&mut self, column: u8) -> AnyUndo {
        let undo = AnyUndo(self.board.my_fours);
        self.record[usize::from(self.board.stones & 127)] = column;
        self.board.drop_at(self.board.landing(column));
        self.mirrored_mine ^= self.mirrored_filled;
        self.mirrored_filled |=
            (self.mirrored_filled + self.board.shape.bottom()) & self.mirrored_column(column);
        undo
    }

    #[inline(always)]
    fn undo(&mut self, column: u8, AnyUndo(my_fours): AnyUndo) {
        self.mirrored_filled ^=
            (self.mirrored_filled + self.board.shape.bottom()) >> 1 & self.mirrored_column(column);
        self.mirrored_mine ^= self.mirrored_filled;
        self.board.lift(column, my_fours);
        self.record[usize::from(self.board.stones & 127)] = 0;
    }

    game_methods!(u128);
}
