//! The rules, on a set of squares of any width.

use core::marker::PhantomData;

use super::{Domineering, Error, Knowledge, Placement, SquareSet, view::View};
use crate::{Features, Limits, Player};

impl<B: SquareSet, K: Knowledge> Domineering<B, K> {
    #[inline(always)]
    pub(super) fn checked(
        rows: u32,
        columns: u32,
        covered: B,
        mover: Player,
    ) -> Result<Self, Error> {
        if rows == 0 || columns == 0 {
            return Err(Error::ZeroSize);
        }
        if rows > B::CAPACITY || columns > B::CAPACITY || rows * columns > B::CAPACITY {
            return Err(Error::TooLarge { limit: B::CAPACITY });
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

    #[inline(always)]
    pub(super) fn height(&self) -> u32 {
        self.drawn().height()
    }

    #[inline(always)]
    pub(super) fn width(&self) -> u32 {
        self.drawn().width()
    }

    #[inline(always)]
    pub(super) fn free(&self) -> B {
        self.drawn().free()
    }

    #[inline(always)]
    pub(super) fn taken(&self) -> B {
        self.drawn().all() ^ self.free()
    }

    #[inline(always)]
    pub(super) fn is_taken(&self, row: u32, column: u32) -> bool {
        row < self.height()
            && column < self.width()
            && !self.free().has(row * self.width() + column)
    }

    /// On a square board they are as the mover sees them, so that both players learn the same.
    #[inline(always)]
    pub(super) fn list_covered(&self, features: &mut Features<'_>) {
        let view = if self.width() == self.height() { self.view(self.mover) } else { self.drawn() };
        let covered = view.all() ^ view.free();
        for first in (0..B::CAPACITY).step_by(u32::BITS as usize) {
            features.add_bits(first, covered.back(first).low_word());
        }
    }

    /// The row and column of each square that a move covers.
    #[inline(always)]
    pub(super) fn cells(&self, mv: impl Placement) -> [(u32, u32); 2] {
        let (line, offset) = self.view(mv.player()).locate(mv.square());
        match mv.player() {
            Player::First => [(offset, line), (offset + 1, line)],
            Player::Second => [(line, offset), (line, offset + 1)],
        }
    }

    #[inline(always)]
    pub(super) fn view(&self, player: Player) -> &View<B> {
        &self.views[player as usize]
    }

    /// The mover's view and the opponent's.
    #[inline(always)]
    pub(super) fn sides(&self) -> (&View<B>, &View<B>) {
        (self.view(self.mover), self.view(self.mover.other()))
    }

    #[inline(always)]
    pub(super) fn drawn(&self) -> &View<B> {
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
        let row = self.height().saturating_sub(last_row + 1);
        self.flipped = self.flipped ^ shape.ahead(row * self.width() + column);
    }

    #[inline(always)]
    pub(super) fn toggle_domino(&mut self, mv: impl Placement) {
        let across = self.view(mv.player().other()).upright_domino();
        self.toggle(mv.player(), mv.square(), B::ONE.dominoes(), across);
        self.mover = self.mover.other();
    }

    /// The free squares mirrored top to bottom, left to right, and both.
    #[inline(always)]
    pub(super) fn reflections(&self) -> [B; 3] {
        [self.flipped, self.drawn().rotate(self.flipped), self.drawn().rotate(self.free())]
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn least_reflection(&self) -> B {
        let [flipped, mirrored, rotated] = self.reflections();
        self.free().min(flipped).min(mirrored.min(rotated))
    }

    #[inline(always)]
    pub(super) fn each_move<M: Placement>(&self, mut add: impl FnMut(M)) {
        let (drawn, vertical) = (self.drawn(), self.mover == Player::First);
        let squares = if vertical { drawn.replies() } else { drawn.placements() };
        for square in squares.squares() {
            add(M::new(if vertical { drawn.transpose(square) } else { square }, self.mover));
        }
    }

    #[inline(always)]
    pub(super) fn search_limits(&self) -> Limits {
        let (mut plies, mut widest, mut stacked) = (0, 0, 0);
        let (mut free, mut player) = (self.free().count() as u32, self.mover);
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
}
