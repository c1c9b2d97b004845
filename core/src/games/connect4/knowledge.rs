//! What is certain of a position without searching it.

use core::ops::RangeInclusive;

use super::{
    Connect4,
    board::{BOARD, EVEN_ROWS, ODD_ROWS, above, has_four},
};
use crate::{Game, Player, Score};

/// The playable cells after which the opponent cannot win at once.
#[inline(always)]
pub(super) fn safe_cells(game: &Connect4) -> u64 {
    let must_block = game.playable() & game.their_fours;
    let choices = match must_block.count_ones() {
        0 => game.playable(),
        1 => must_block,
        _ => 0,
    };
    choices & !(game.their_fours >> 1)
}

#[cfg_attr(target_arch = "x86_64", inline(always))]
pub(super) fn score_bounds(game: &Connect4) -> RangeInclusive<Score> {
    if game.playable() & game.my_fours != 0 {
        return Score::win_in(1)..=Score::win_in(1);
    }
    let free_cells = game.free_cells();
    if safe_cells(game) == 0 {
        let score = if free_cells >= 2 { Score::loss_in(2) } else { Score::DRAW };
        return score..=score;
    }
    let free = BOARD & !game.filled;
    let can_lose = free_cells >= 4 && has_four(game.theirs() | free);
    let can_win = free_cells >= 3 && has_four(game.mine | free);
    let least = if can_lose { Score::loss_in(4) } else { Score::DRAW };
    let most = if can_win { Score::win_in(3) } else { Score::DRAW };
    least..=most.min(against_follow_up(game, free))
}

#[inline(always)]
fn against_follow_up(game: &Connect4, free: u64) -> Score {
    let threats = game.their_fours & free;
    let loss_without =
        |unplayed: u64| Score::loss_in(game.free_cells() - unplayed.count_ones() as u16);
    if game.mover() == Player::First {
        let unplayed = above(threats & EVEN_ROWS & !game.playable());
        let reachable = (free & ODD_ROWS | game.playable()) & !unplayed;
        if has_four(game.mine | reachable) {
            Score::win_in(3)
        } else if has_four(game.theirs() | free & EVEN_ROWS & !game.playable()) {
            loss_without(0)
        } else {
            Score::DRAW
        }
    } else {
        let mut odd_threats = threats & ODD_ROWS & !game.playable();
        while odd_threats != 0 {
            let threat = odd_threats & odd_threats.wrapping_neg();
            let column = super::board::column((threat.trailing_zeros() / 7) as u8);
            odd_threats &= !column;
            let below = column & (threat - 1);
            let unplayed = above(threats & EVEN_ROWS & !game.playable() & !column);
            let reachable =
                (free & (ODD_ROWS & !column | EVEN_ROWS & below) | game.playable()) & !unplayed;
            if !has_four(game.mine | reachable) {
                return loss_without(above(threat));
            }
        }
        Score::win_in(3)
    }
}
