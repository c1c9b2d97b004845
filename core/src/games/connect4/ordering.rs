//! Which moves to try, and in what order.

use super::{
    Connect4,
    board::{self, BOTTOM, ROWS, STRIDE},
    evaluation::good_rows,
    knowledge::{safe_cells, score_bounds},
};
use crate::{Candidates, Game, Goal, Score};

const TOP_ROW: u64 = BOTTOM << (ROWS - 1);
const LEFT_HALF: u64 = (1 << (4 * STRIDE)) - 1;

#[cfg_attr(target_arch = "x86_64", inline(always))]
pub(super) fn candidates(game: &Connect4, list: &mut Candidates<'_, u8>) {
    let column_of = |cells: u64| (cells.trailing_zeros() / STRIDE) as u8;
    let (winning, mut cells) = (game.playable() & game.my_fours, safe_cells(game));
    if winning != 0 || cells & cells.wrapping_sub(1) == 0 {
        // Where every move loses, a block at least makes the opponent find the other win.
        let choices = [winning, cells, game.playable() & game.their_fours];
        let choice = choices.into_iter().find(|&cells| cells != 0);
        return list.add(column_of(choice.unwrap_or(game.playable())), 0);
    }
    if game.key() == board::mirrored(game.key()) {
        cells &= LEFT_HALF;
    }

    while cells != 0 {
        let column = column_of(cells);
        let cell = cells & cells.wrapping_neg();
        cells ^= cell;
        let threats = board::completions(game.mine | cell) & !game.filled;
        let immediate = threats & board::playable(game.filled | cell);
        // Two threats at once, side by side or one on the other, cannot both be blocked. That is a
        // win in three plies, and there is none in one.
        if immediate & (immediate.wrapping_sub(1) | threats >> 1) != 0 {
            list.wins(column);
            return list.add(column, i16::MAX);
        }

        let mut priority = priority(game, column, cell, threats);
        // The follow-up bounds seldom settle a distance, so only a verdict pays for this look.
        if list.goal() == Goal::Verdict {
            let mut child = *game;
            child.drop_at(cell);
            match *score_bounds(&child).end() {
                Score::DRAW => priority += 20,
                ceiling if ceiling < Score::DRAW => {
                    list.wins(column);
                    return list.add(column, i16::MAX);
                }
                _ => {}
            }
        }
        list.add(column, priority);
    }
}

/// Ranks a move to `cell` that leaves the mover with `threats`. The weights were fitted on
/// positions from random play.
#[inline(always)]
fn priority(game: &Connect4, column: u8, cell: u64, threats: u64) -> i16 {
    let count = |cells: u64| cells.count_ones() as i16;
    let not_undercut = threats & !board::above(game.their_fours & !game.filled);
    let stacked = not_undercut & not_undercut >> 1;
    // Two under its own threat, a stone leaves the next cell to nobody; one under, it gives it away.
    let under_own_threat = count(cell << 2 & game.my_fours) - count(cell << 1 & game.my_fours);
    40 * count(threats)
        + 24 * (count(not_undercut) + count(stacked) + under_own_threat)
        + 20 * count(not_undercut & good_rows(game.mover()))
        + 12 * count(cell & TOP_ROW)
        + 6 * count(cell >> 1 & game.mine)
        - 13 * i16::from(column.abs_diff(3))
}
