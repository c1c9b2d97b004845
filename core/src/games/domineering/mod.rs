//! Domineering on any board of up to 256 squares.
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

// On bare metal, functions that are used twice or need much stack are kept out of line.
// `embed/check` holds the result to its limits.

mod areas;
mod bitboard;
mod board;
mod error;
mod estimates;
mod forecast;
mod notation;
mod order;
mod placement;
mod runs;
mod shortlist;
mod strips;
mod tally;
#[cfg(test)]
mod tests;
mod u256;
mod view;
mod wide;

use core::{marker::PhantomData, ops::RangeInclusive};

pub use bitboard::Bitboard;
pub use error::Error;
pub use placement::{Move, WideMove};
pub use strips::{CompactStrips, FlatStrips, Knowledge, NoStrips, ShortStrips};
pub use wide::WideDomineering;

use crate::{Bounds, Candidates, FeatureLayout, Features, Game, Limits, Player, Score, Verdict};
use bitboard::{Mask, SquareSet};
use placement::Placement;
use view::View;

/// A position. `B` is `u64` for up to 64 squares or `u128` for up to 128, and `K` chooses the
/// table of [`Knowledge`]. [`WideDomineering`] holds up to 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Domineering<B = u64, K = FlatStrips> {
    /// Left's view and Right's, which is the board as drawn.
    views: [View<B>; 2],
    /// The free squares, with the rows in reverse order.
    flipped: B,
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
        Self::checked(rows, columns, covered, mover)
    }

    /// The same position on a `u64`, which is faster, if it has at most 64 squares.
    pub fn narrow(&self) -> Option<Domineering<u64, K>> {
        let covered = self.covered().into() as u64;
        Domineering::from_covered(self.rows(), self.columns(), covered, self.mover).ok()
    }

    /// The number of rows.
    #[inline(always)]
    pub fn rows(&self) -> u32 {
        self.height()
    }

    /// The number of columns.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.width()
    }

    /// The covered squares, as [`from_covered`](Self::from_covered) takes them.
    #[inline(always)]
    pub fn covered(&self) -> B {
        self.taken()
    }

    /// Whether a square, counted from 0, is on the board and covered.
    pub fn is_covered(&self, row: u32, column: u32) -> bool {
        self.is_taken(row, column)
    }

    /// The row and column, counted from 0, of each square that a move covers: top or left first.
    pub fn squares(&self, mv: Move) -> [(u32, u32); 2] {
        self.cells(mv)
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
    fn moves(&self, add: impl FnMut(Move)) {
        self.each_move(add);
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.toggle_domino(mv);
    }

    #[inline(always)]
    fn undo(&mut self, mv: Move, (): ()) {
        self.toggle_domino(mv);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Verdict> {
        (self.view(self.mover).placements() == B::NONE).then_some(Verdict::Loss)
    }

    #[inline(always)]
    fn key(&self) -> B {
        self.free()
    }

    fn limits(&self) -> Limits {
        self.search_limits()
    }

    fn key_bits(&self) -> u32 {
        self.rows() * self.columns()
    }

    #[inline(always)]
    fn may_repeat(&self) -> bool {
        false
    }

    #[inline(always)]
    fn canonical_key(&self) -> B {
        self.least_reflection()
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        self.static_verdict().map_or(Bounds::UNKNOWN, Bounds::exactly)
    }

    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        self.distances()
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.list_moves(list);
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.spare_moves()
    }

    #[inline(always)]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(self.columns() as u16, self.rows() as u16, 1)
    }

    #[inline(always)]
    fn features(&self, features: &mut Features<'_>) {
        self.list_covered(features);
    }

    #[inline(always)]
    fn move_count(&self) -> u32 {
        self.view(self.mover).placements().count() as u32
    }

    #[inline(always)]
    fn waiting_move_count(&self) -> Option<u32> {
        Some(self.view(self.mover.other()).placements().count() as u32)
    }
}
