//! What is certain of a position without searching it.

use core::ops::RangeInclusive;

use super::{
    Connect4,
    board::{self, BOARD, EVEN_ROWS, ODD_ROWS, STRIDE, above, has_four},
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

/// Whether the mover wins at once, or has a move that leaves the opponent no safe one.
#[cfg_attr(target_arch = "x86_64", inline(always))]
pub(super) fn wins_within_three(game: &Connect4) -> bool {
    let mut wins = game.playable() & game.my_fours != 0;
    let mut cells = safe_cells(game);
    while cells != 0 {
        let mut child = *game;
        child.drop_at(cells & cells.wrapping_neg());
        wins |= safe_cells(&child) == 0;
        cells &= cells - 1;
    }
    wins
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
    let followed_up = match game.mover() {
        Player::First => against_even_cells(game, free),
        Player::Second => against_odd_threat(game, free),
    };
    least..=followed_up.map_or(most, |score| score.min(most))
}

/// The most that the first player gets if the second only ever follows up: above a stone on an odd
/// row, and after one on an even row, in another column that is waiting on an even row. An even
/// number of cells is free, so those columns pair off. The mover then gets no even cell that is not
/// playable now, and the follower gets them all.
#[inline(always)]
fn against_even_cells(game: &Connect4, free: u64) -> Option<Score> {
    let followed = free & EVEN_ROWS & !game.playable();
    let threats = game.their_fours & followed;
    if has_four(game.mine | free & !followed & !above(threats)) {
        return None;
    }
    Some(if threats != 0 {
        // Play ends at the lowest threat of one column, and stops two cells short of the others'.
        let others = (threats & !above(threats)).count_ones() - 1;
        loss_leaving(game, above(threats).count_ones() + 2 * others)
    } else if has_four(game.theirs() | followed) {
        loss_leaving(game, 0)
    } else {
        Score::DRAW
    })
}

/// The same for the second player, against a threat on an odd row. An odd number of cells is free,
/// and so is an odd number above the threat. The rest pair off as before, but under the threat the
/// follower gets the odd cells, so the mover must in the end play right beneath it.
#[inline(always)]
fn against_odd_threat(game: &Connect4, free: u64) -> Option<Score> {
    let later = free & !game.playable();
    let mut threats = game.their_fours & later & ODD_ROWS;
    while threats != 0 {
        let threat = threats & threats.wrapping_neg();
        let column = board::column((threat.trailing_zeros() / STRIDE) as u8);
        threats &= !column;
        let followed = later & (EVEN_ROWS ^ column);
        let unplayed = above(game.their_fours & followed);
        if !has_four(game.mine | free & !followed & !unplayed) {
            return Some(loss_leaving(game, unplayed.count_ones()));
        }
    }
    None
}

/// A loss, at the latest with `unplayed` cells still free.
#[inline(always)]
fn loss_leaving(game: &Connect4, unplayed: u32) -> Score {
    Score::loss_in(game.free_cells().saturating_sub(unplayed as u16))
}
