//! Connect Four on the standard board of seven columns and six rows.

mod board;
mod evaluation;
mod knowledge;
mod notation;
mod ordering;

use core::ops::RangeInclusive;

pub use notation::ParseError;

use crate::{Bounds, Candidates, Game, Limits, Player, Score, Verdict};
use board::{CELLS, COLUMNS, ROWS, STRIDE};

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
    /// The mover's stones.
    mine: u64,
    filled: u64,
    /// The [`completions`](board::completions) of each side's stones.
    my_fours: u64,
    their_fours: u64,
    /// The columns played, three bits each and the latest lowest: a position is written so.
    record: u128,
    stones: u8,
}

/// What it takes to undo a move of [`Connect4`].
#[derive(Clone, Copy, Debug)]
pub struct Undo(u64);

impl Connect4 {
    /// The empty board.
    pub const START: Self =
        Self { mine: 0, filled: 0, my_fours: 0, their_fours: 0, record: 0, stones: 0 };
    /// The limits of the empty board, which cover every position.
    pub const LIMITS: Limits = Limits::new(CELLS as u16, COLUMNS as u16);

    /// Whose stone is in a cell. Columns count from 0 on the left, and rows from 0 at the bottom.
    pub fn stone(&self, column: u8, row: u8) -> Option<Player> {
        if column >= COLUMNS || row >= ROWS {
            return None;
        }
        let cell = 1 << (STRIDE * u32::from(column) + u32::from(row));
        let owner = if self.mine & cell != 0 { self.mover() } else { self.mover().other() };
        (self.filled & cell != 0).then_some(owner)
    }

    /// Plays the move to `cell`, but leaves it off the record.
    #[inline(always)]
    fn drop_at(&mut self, cell: u64) {
        *self = Self {
            mine: self.theirs(),
            filled: self.filled | cell,
            my_fours: self.their_fours,
            their_fours: board::completions(self.mine | cell),
            stones: self.stones.wrapping_add(1),
            ..*self
        };
    }

    #[inline(always)]
    const fn theirs(&self) -> u64 {
        self.mine ^ self.filled
    }

    #[inline(always)]
    const fn playable(&self) -> u64 {
        board::playable(self.filled)
    }

    #[inline(always)]
    const fn free_cells(&self) -> u16 {
        CELLS.saturating_sub(self.stones) as u16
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
    fn mover(&self) -> Player {
        if self.stones & 1 == 0 { Player::First } else { Player::Second }
    }

    #[inline(always)]
    fn moves(&self, add: impl FnMut(u8)) {
        (0..COLUMNS).filter(|&column| self.playable() & board::column(column) != 0).for_each(add);
    }

    #[inline(always)]
    fn play(&mut self, column: u8) -> Undo {
        let undo = Undo(self.my_fours);
        self.drop_at(self.playable() & board::column(column));
        self.record = self.record << 3 | u128::from(column & 7);
        undo
    }

    #[inline(always)]
    fn undo(&mut self, column: u8, Undo(my_fours): Undo) {
        let top = (self.filled + board::BOTTOM) >> 1 & board::column(column);
        *self = Self {
            mine: self.theirs() & !top,
            filled: self.filled & !top,
            my_fours,
            their_fours: self.my_fours,
            record: self.record >> 3,
            stones: self.stones.wrapping_sub(1),
        };
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Verdict> {
        if self.their_fours & self.theirs() != 0 {
            Some(Verdict::Loss)
        } else {
            (self.stones == CELLS).then_some(Verdict::Draw)
        }
    }

    /// The mover's stones, and a marker on top of each column.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.mine + self.filled + board::BOTTOM
    }

    fn limits(&self) -> Limits {
        Limits::new(self.free_cells(), COLUMNS.into())
    }

    fn key_bits(&self) -> u32 {
        STRIDE * u32::from(COLUMNS)
    }

    #[inline(always)]
    fn canonical_key(&self) -> u64 {
        self.key().min(board::mirrored(self.key()))
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Score::bounds(self.score_bounds())
    }

    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        knowledge::score_bounds(self)
    }

    #[inline(always)]
    fn soonest_win(&self, deadline: u16) -> u16 {
        if deadline < 5 && !knowledge::wins_within_three(self) { 5 } else { 1 }
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, u8>) {
        ordering::candidates(self, list);
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        evaluation::evaluate(self)
    }

    #[inline(always)]
    fn must_respond(&self) -> bool {
        self.their_fours & self.playable() != 0
    }

    #[inline(always)]
    fn move_count(&self) -> u32 {
        if self.outcome().is_some() { 0 } else { self.playable().count_ones() }
    }

    fn waiting_move_count(&self) -> Option<u32> {
        Some(self.move_count())
    }
}
