//! The rules, on a set of squares of any width.

use super::{Domineering, Knowledge, Placement, SquareSet, view::View};
use crate::{Features, Limits, Player};

impl<B: SquareSet, K: Knowledge> Domineering<B, K> {
    #[inline(always)]
    pub(super) fn free(&self) -> B {
        self.drawn().free()
    }

    /// On a square board they are as the mover sees them, so that both players learn the same.
    #[inline(always)]
    pub(super) fn list_covered(&self, features: &mut Features<'_>) {
        let view = if self.columns() == self.rows() { self.view(self.mover) } else { self.drawn() };
        let covered = view.all() ^ view.free();
        for first in (0..B::CAPACITY).step_by(u32::BITS as usize) {
            features.add_bits(first, covered.back(first).low_word());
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
    pub(super) fn toggle(&mut self, player: Player, square: u32, along: B, across: B) {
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
    pub(super) fn toggle_domino(&mut self, mv: B::Move) {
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
    pub(super) fn each_move(&self, mut add: impl FnMut(B::Move)) {
        let (drawn, vertical) = (self.drawn(), self.mover == Player::First);
        let squares = if vertical { drawn.replies() } else { drawn.placements() };
        for square in squares.squares() {
            add(B::Move::new(if vertical { drawn.transpose(square) } else { square }, self.mover));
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
