//! The stones on a board of any shape, and the rules.

use super::{bits::Bits, shape::Shape};
use crate::{Player, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board<S: Shape> {
    pub shape: S,
    /// The mover's stones.
    pub mine: S::Bits,
    pub filled: S::Bits,
    /// The [`completions`](Shape::completions) of each side's stones.
    pub my_fours: S::Bits,
    pub their_fours: S::Bits,
    pub stones: u8,
}

impl<S: Shape> Board<S> {
    pub const fn empty(shape: S) -> Self {
        let none = S::Bits::NONE;
        Self { shape, mine: none, filled: none, my_fours: none, their_fours: none, stones: 0 }
    }

    #[inline(always)]
    pub fn mover(&self) -> Player {
        if self.stones & 1 == 0 { Player::First } else { Player::Second }
    }

    #[inline(always)]
    pub fn theirs(&self) -> S::Bits {
        self.mine ^ self.filled
    }

    #[inline(always)]
    pub fn free(&self) -> S::Bits {
        self.shape.board() & !self.filled
    }

    /// The lowest free cell of each column.
    #[inline(always)]
    pub fn playable(&self) -> S::Bits {
        (self.filled + self.shape.bottom()) & self.shape.board()
    }

    /// The cells where the mover wins at once.
    #[inline(always)]
    pub fn winning_cells(&self) -> S::Bits {
        self.playable() & self.my_fours
    }

    /// The cells where the opponent threatens to.
    #[inline(always)]
    pub fn cells_to_block(&self) -> S::Bits {
        self.playable() & self.their_fours
    }

    #[inline(always)]
    pub fn free_cells(&self) -> u16 {
        self.shape.columns().wrapping_mul(self.shape.rows()).saturating_sub(self.stones).into()
    }

    /// The cell where a stone would land, if the column has room.
    #[inline(always)]
    pub fn landing(&self, column: u8) -> S::Bits {
        self.playable() & self.shape.column(column)
    }

    #[inline(always)]
    pub fn stone(&self, column: u8, row: u8) -> Option<Player> {
        if column >= self.shape.columns() || row >= self.shape.rows() {
            return None;
        }
        let cell = self.shape.column(column).first() << row.into();
        let owner = if (self.mine & cell).any() { self.mover() } else { self.mover().other() };
        (self.filled & cell).any().then_some(owner)
    }

    #[inline(always)]
    pub fn drop_at(&mut self, cell: S::Bits) {
        self.drop_making(cell, self.shape.completions(self.mine | cell));
    }

    /// The same, given the mover's completions after it.
    #[inline(always)]
    pub fn drop_making(&mut self, cell: S::Bits, fours: S::Bits) {
        (self.mine, self.filled) = (self.theirs(), self.filled | cell);
        (self.my_fours, self.their_fours) = (self.their_fours, fours);
        self.stones = self.stones.wrapping_add(1);
    }

    #[inline(always)]
    pub fn after(mut self, cell: S::Bits) -> Self {
        self.drop_at(cell);
        self
    }

    /// Takes back the last move, given `my_fours` as they were before it.
    #[inline(always)]
    pub fn lift(&mut self, column: u8, my_fours: S::Bits) {
        let top = (self.filled + self.shape.bottom()) >> 1 & self.shape.column(column);
        (self.mine, self.filled) = (self.theirs() & !top, self.filled & !top);
        (self.my_fours, self.their_fours) = (my_fours, self.my_fours);
        self.stones = self.stones.wrapping_sub(1);
    }

    #[inline(always)]
    pub fn outcome(&self) -> Option<Verdict> {
        if (self.their_fours & self.theirs()).any() {
            Some(Verdict::Loss)
        } else {
            (self.free_cells() == 0).then_some(Verdict::Draw)
        }
    }

    /// The mover's stones, and a marker on top of each column.
    #[inline(always)]
    pub fn key(&self) -> S::Bits {
        self.mine + self.filled + self.shape.bottom()
    }
}

/// The methods of `Game` that need only the field `board`, and the methods `mirrored_key` and `weights`.
macro_rules! game_methods {
    ($key:ty) => {
        #[inline(always)]
        fn mover(&self) -> Player {
            self.board.mover()
        }

        #[inline(always)]
        fn moves(&self, add: impl FnMut(u8)) {
            let columns = 0..self.board.shape.columns();
            columns.filter(|&column| self.board.landing(column) != 0).for_each(add);
        }

        #[inline(always)]
        fn outcome(&self) -> Option<Verdict> {
            self.board.outcome()
        }

        #[inline(always)]
        fn key(&self) -> $key {
            self.board.key()
        }

        fn limits(&self) -> Limits {
            Limits::new(self.board.free_cells(), self.board.shape.columns().into())
        }

        #[inline]
        fn key_bits(&self) -> u32 {
            self.board.shape.stride() * u32::from(self.board.shape.columns())
        }

        #[inline(always)]
        fn canonical_key(&self) -> $key {
            self.key().min(self.mirrored_key())
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn bounds(&self) -> Bounds {
            Score::bounds(self.score_bounds())
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn score_bounds(&self) -> core::ops::RangeInclusive<Score> {
            knowledge::score_bounds(&self.board)
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn soonest_win(&self, deadline: u16) -> u16 {
            tactics::soonest_win(&self.board, deadline)
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn candidates(&mut self, list: &mut Candidates<'_, u8>) {
            ordering::candidates(&self.board, self.key() == self.mirrored_key(), list);
        }

        #[inline(always)]
        fn wants_learning(&self) -> bool {
            false
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        fn evaluate(&self) -> i32 {
            evaluation::evaluate(&self.board, self.weights())
        }

        /// A row of features is a column of the board, with the spare cell on top.
        #[inline(always)]
        fn feature_layout(&self) -> FeatureLayout {
            let shape = &self.board.shape;
            FeatureLayout::board(shape.stride() as u16, shape.columns().into(), 4)
        }

        /// The mover's stones and the opponent's, and then the free cells that would give each a four.
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn features(&self, features: &mut Features<'_>) {
            let (board, cells) = (&self.board, self.key_bits());
            let threats = [board.my_fours, board.their_fours].map(|fours| fours & board.free());
            for (plane, set) in (0..).zip([board.mine, board.theirs(), threats[0], threats[1]]) {
                features.add_bits(plane * cells, set);
            }
        }

        #[inline(always)]
        fn must_respond(&self) -> bool {
            self.board.cells_to_block() != 0
        }

        #[inline(always)]
        fn move_count(&self) -> u32 {
            if self.outcome().is_some() { 0 } else { self.board.playable().count_ones() }
        }

        fn waiting_move_count(&self) -> Option<u32> {
            Some(self.move_count())
        }
    };
}
pub(super) use game_methods;
