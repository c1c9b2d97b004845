//! Domineering on any board of up to 128 squares.
//!
//! Left ([`Player::First`]) places vertical dominoes and Right horizontal ones. A player who
//! cannot place one loses.
//!
//! ```
//! use plybound::{Game, Notation, games::domineering::Domineering};
//!
//! let board: Domineering = Domineering::parse(".#./.#./... R")?;
//! assert_eq!(board.move_count(), 2);
//! assert_eq!(board.waiting_move_count(), Some(4));
//! # Ok::<(), plybound::games::domineering::Error>(())
//! ```

mod bitboard;
mod error;
mod notation;

use core::{marker::PhantomData, num::NonZeroU8};

pub use bitboard::Bitboard;
pub use error::Error;

use crate::{Bounds, Candidates, Game, Limits, Player, Verdict};

/// Which table of strip values a board consults.
pub trait Knowledge:
    Copy + Eq + core::hash::Hash + core::fmt::Debug + Send + Sync + 'static
{
}

/// The fastest table of strip values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FlatStrips;
/// A small table with the same bounds and counts as [`FlatStrips`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompactStrips;
/// No table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NoStrips;

impl Knowledge for FlatStrips {}
impl Knowledge for CompactStrips {}
impl Knowledge for NoStrips {}

/// A domino's place. [`Domineering::squares`] says which squares it covers.
// Twice its top left square, plus 1 if vertical or 2 if horizontal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU8);

impl Move {
    #[inline(always)]
    fn new(square: u32, player: Player) -> Self {
        Self(NonZeroU8::MIN.saturating_add((square << 1) as u8 | player as u8))
    }

    #[inline(always)]
    fn square(self) -> u32 {
        u32::from(self.0.get() - 1) >> 1
    }

    #[inline(always)]
    fn is_vertical(self) -> bool {
        self.0.get() & 1 == 1
    }
}

/// A position. `B` is `u64` for up to 64 squares or `u128` for up to 128, and `K` chooses the
/// table of [`Knowledge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Domineering<B = u64, K = FlatStrips> {
    free: B,
    all: B,
    /// The squares that have another to their right.
    inner: B,
    rows: u8,
    columns: u8,
    mover: Player,
    knowledge: PhantomData<K>,
}

impl<B: Bitboard, K: Knowledge> Domineering<B, K> {
    /// An empty board, Left to move.
    ///
    /// # Errors
    /// If it has no squares, or more than `B` has bits.
    pub fn new(rows: u32, columns: u32) -> Result<Self, Error> {
        Self::from_covered(rows, columns, B::NONE, Player::First)
    }

    /// Any position. Bit `row * columns + column` of `covered` is that square, counted from 0 at
    /// the top left.
    ///
    /// # Errors
    /// As [`new`](Self::new), or if `covered` has a bit past the last square.
    pub fn from_covered(rows: u32, columns: u32, covered: B, mover: Player) -> Result<Self, Error> {
        if rows == 0 || columns == 0 {
            return Err(Error::ZeroSize);
        }
        if rows > B::BITS || columns > B::BITS || rows * columns > B::BITS {
            return Err(Error::TooLarge { limit: B::BITS });
        }
        let all = (!B::NONE).back(B::BITS - rows * columns);
        if covered & !all != B::NONE {
            return Err(Error::OffBoard);
        }
        let inner = (1..=rows).fold(all, |inner, row| inner ^ B::ONE.ahead(row * columns - 1));
        let (rows, columns) = (rows as u8, columns as u8);
        Ok(Self { free: all ^ covered, all, inner, rows, columns, mover, knowledge: PhantomData })
    }

    /// The same position on a `u64`, which is faster, if it has at most 64 squares.
    pub fn narrow(&self) -> Option<Domineering<u64, K>> {
        let covered = self.covered().into() as u64;
        Domineering::from_covered(self.rows(), self.columns(), covered, self.mover).ok()
    }

    /// The number of rows.
    #[inline(always)]
    pub fn rows(&self) -> u32 {
        self.rows.into()
    }

    /// The number of columns.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.columns.into()
    }

    /// The covered squares, as [`from_covered`](Self::from_covered) takes them.
    #[inline(always)]
    pub fn covered(&self) -> B {
        self.all ^ self.free
    }

    /// Whether a square, counted from 0, is on the board and covered.
    pub fn is_covered(&self, row: u32, column: u32) -> bool {
        row < self.rows()
            && column < self.columns()
            && !self.free.has(row * self.columns() + column)
    }

    /// The row and column, counted from 0, of each square that a move covers: top or left first.
    pub fn squares(&self, mv: Move) -> [(u32, u32); 2] {
        let row = mv.square().checked_div(self.columns()).unwrap_or(0);
        let column = mv.square() - row * self.columns();
        [(row, column), if mv.is_vertical() { (row + 1, column) } else { (row, column + 1) }]
    }

    /// The top left squares of a player's moves.
    #[inline(always)]
    fn placements(&self, player: Player) -> B {
        match player {
            Player::First => self.free & self.free.back(1).back(self.columns().wrapping_sub(1)),
            Player::Second => self.free & self.free.back(1) & self.inner,
        }
    }

    #[inline(always)]
    fn toggle(&mut self, mv: Move) {
        let step = if mv.is_vertical() { self.columns() } else { 1 };
        self.free = self.free ^ (B::ONE | B::ONE.ahead(step)).ahead(mv.square());
        self.mover = self.mover.other();
    }
}

impl<B: Bitboard, K: Knowledge> Game for Domineering<B, K> {
    type Move = Move;
    type Undo = ();
    type Key = B;

    #[inline(always)]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline(always)]
    fn moves(&self, mut add: impl FnMut(Move)) {
        let mut squares = self.placements(self.mover);
        while squares != B::NONE {
            add(Move::new(squares.first(), self.mover));
            squares = squares.without_first();
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.toggle(mv);
    }

    #[inline(always)]
    fn undo(&mut self, mv: Move, (): ()) {
        self.toggle(mv);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Verdict> {
        (self.placements(self.mover) == B::NONE).then_some(Verdict::Loss)
    }

    #[inline(always)]
    fn key(&self) -> B {
        self.free
    }

    fn limits(&self) -> Limits {
        let (mut plies, mut widest, mut stacked) = (0, 0, 0);
        let (mut free, mut player) = (self.free.count() as u32, self.mover);
        loop {
            // Every line with a free square has one on which no domino starts, and each of a
            // player's moves uses up at least one of their placements.
            let line = if player == Player::First { self.rows() } else { self.columns() };
            let by_squares = free - free.div_ceil(line.max(1));
            let by_placements = (self.placements(player).count() as u32).saturating_sub(plies / 2);
            let moves = by_squares.min(by_placements);
            if moves == 0 {
                return Limits::new(plies as u16, widest as u16).with_stacked_moves(stacked);
            }
            (plies, widest, stacked) = (plies + 1, moves.max(widest), stacked + moves);
            (free, player) = (free - 2, player.other());
        }
    }

    fn key_bits(&self) -> u32 {
        self.rows() * self.columns()
    }

    #[inline(always)]
    fn may_repeat(&self) -> bool {
        false
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.moves(|mv| {
            let mut child = *self;
            child.play(mv);
            list.add(mv, -child.evaluate() as i16);
        });
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        50 * (self.placements(self.mover).count() - self.placements(self.mover.other()).count())
    }

    #[inline(always)]
    fn move_count(&self) -> u32 {
        self.placements(self.mover).count() as u32
    }

    #[inline(always)]
    fn waiting_move_count(&self) -> Option<u32> {
        Some(self.placements(self.mover.other()).count() as u32)
    }
}
