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

// On bare metal, functions that are used twice or need much stack are kept out of line.
// `embed/check` holds the result to its limits.

mod areas;
mod bitboard;
mod error;
mod estimates;
mod foresight;
mod notation;
mod order;
mod runs;
mod shortlist;
mod strips;
mod tally;
#[cfg(test)]
mod tests;
mod view;

use core::{marker::PhantomData, num::NonZeroU8, ops::RangeInclusive};

pub use bitboard::Bitboard;
pub use error::Error;
pub use strips::{CompactStrips, FlatStrips, Knowledge, NoStrips};

use crate::{Bounds, Candidates, Game, Limits, Player, Score, Verdict};
use view::View;

/// A domino's place. [`Domineering::squares`] says which squares it covers.
// Twice its first square in the player's own `View`, plus 1 for Left or 2 for Right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    fn player(self) -> Player {
        if self.0.get() & 1 == 1 { Player::First } else { Player::Second }
    }
}

/// A position. `B` is `u64` for up to 64 squares or `u128` for up to 128, and `K` chooses the
/// table of [`Knowledge`].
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
        if rows == 0 || columns == 0 {
            return Err(Error::ZeroSize);
        }
        if rows > B::BITS || columns > B::BITS || rows * columns > B::BITS {
            return Err(Error::TooLarge { limit: B::BITS });
        }
        let views: [View<B>; 2] = [View::covered(columns, rows), View::covered(rows, columns)];
        if covered & !views[1].all() != B::NONE {
            return Err(Error::OffBoard);
        }
        let mut board = Self { views, flipped: B::NONE, mover, knowledge: PhantomData };
        for square in (0..rows * columns).filter(|&square| !covered.has(square)) {
            board.toggle(Player::Second, square, B::ONE, B::ONE);
        }
        Ok(board)
    }

    /// The same position on a `u64`, which is faster, if it has at most 64 squares.
    pub fn narrow(&self) -> Option<Domineering<u64, K>> {
        let covered = self.covered().into() as u64;
        Domineering::from_covered(self.rows(), self.columns(), covered, self.mover).ok()
    }

    /// The number of rows.
    #[inline(always)]
    pub fn rows(&self) -> u32 {
        self.drawn().height()
    }

    /// The number of columns.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.drawn().width()
    }

    /// The covered squares, as [`from_covered`](Self::from_covered) takes them.
    #[inline(always)]
    pub fn covered(&self) -> B {
        self.drawn().all() ^ self.key()
    }

    /// Whether a square, counted from 0, is on the board and covered.
    pub fn is_covered(&self, row: u32, column: u32) -> bool {
        row < self.rows()
            && column < self.columns()
            && !self.key().has(row * self.columns() + column)
    }

    /// The row and column, counted from 0, of each square that a move covers: top or left first.
    pub fn squares(&self, mv: Move) -> [(u32, u32); 2] {
        let (line, offset) = self.view(mv.player()).locate(mv.square());
        match mv.player() {
            Player::First => [(offset, line), (offset + 1, line)],
            Player::Second => [(line, offset), (line, offset + 1)],
        }
    }

    #[inline(always)]
    fn view(&self, player: Player) -> &View<B> {
        &self.views[player as usize]
    }

    /// The mover's view and the opponent's.
    #[inline(always)]
    fn sides(&self) -> (&View<B>, &View<B>) {
        (self.view(self.mover), self.view(self.mover.other()))
    }

    #[inline(always)]
    fn drawn(&self) -> &View<B> {
        self.view(Player::Second)
    }

    /// Covers or frees a shape that starts at `square` of `player`'s view, where it looks like
    /// `along`. In the other view it looks like `across`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn toggle(&mut self, player: Player, square: u32, along: B, across: B) {
        let (line, offset) = self.view(player).locate(square);
        let transposed = self.view(player).transpose(square);
        self.views[player as usize].toggle(along.ahead(square));
        self.views[player.other() as usize].toggle(across.ahead(transposed));

        let (shape, last_row, column) = match player {
            Player::First => (across, offset + 1, line),
            Player::Second => (along, line, offset),
        };
        let row = self.rows().saturating_sub(last_row + 1);
        self.flipped = self.flipped ^ shape.ahead(row * self.columns() + column);
    }

    #[inline(always)]
    fn toggle_domino(&mut self, mv: Move) {
        let across = self.view(mv.player().other()).upright_domino();
        self.toggle(mv.player(), mv.square(), B::ONE.dominoes(), across);
        self.mover = self.mover.other();
    }

    /// The free squares mirrored top to bottom, left to right, and both.
    #[inline(always)]
    fn reflections(&self) -> [B; 3] {
        [self.flipped, self.drawn().rotate(self.flipped), self.drawn().rotate(self.key())]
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
        let (drawn, vertical) = (self.drawn(), self.mover == Player::First);
        let squares = if vertical { drawn.replies() } else { drawn.placements() };
        for square in squares.squares() {
            add(Move::new(if vertical { drawn.transpose(square) } else { square }, self.mover));
        }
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
        self.drawn().free()
    }

    fn limits(&self) -> Limits {
        let (mut plies, mut widest, mut stacked) = (0, 0, 0);
        let (mut free, mut player) = (self.key().count() as u32, self.mover);
        loop {
            // Every line with a free square has one on which no domino starts, and each of a
            // player's moves uses up at least one of their placements.
            let by_squares = free - free.div_ceil(self.view(player).width().max(1));
            let by_placements =
                (self.view(player).placements().count() as u32).saturating_sub(plies / 2);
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

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn canonical_key(&self) -> B {
        let [flipped, mirrored, rotated] = self.reflections();
        self.key().min(flipped).min(mirrored.min(rotated))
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
    fn move_count(&self) -> u32 {
        self.view(self.mover).placements().count() as u32
    }

    #[inline(always)]
    fn waiting_move_count(&self) -> Option<u32> {
        Some(self.view(self.mover.other()).placements().count() as u32)
    }
}
