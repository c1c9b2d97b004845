//! Which moves to try, in what order, and how a position looks.

use super::{
    Connect4,
    board::{self, BOARD, COLUMNS, EVEN_ROWS, ODD_ROWS, STRIDE},
    knowledge::safe_cells,
};
use crate::{Candidates, Game, Player};

const CENTRALITY: [i16; 8] = [0, 8, 16, 24, 16, 8, 0, 0];
const TOP_ROW: u64 = board::BOTTOM << (board::ROWS - 1);

/// How many fours pass through each cell, in binary: plane `n` holds bit `n` of every count.
const FOURS_THROUGH: [u64; 4] = {
    let mut counts = [0u8; 64];
    let (steps, mut line) = ([1, STRIDE - 1, STRIDE, STRIDE + 1], 0);
    while line < 4 * COLUMNS as u32 * STRIDE {
        let (start, step) = (line / 4, steps[line as usize % 4]);
        let end = start + 3 * step;
        if end < 64
            && (BOARD >> start & BOARD >> (start + step) & BOARD >> (end - step) & BOARD >> end) & 1
                == 1
        {
            let mut cell = start;
            while cell <= end {
                counts[cell as usize] += 1;
                cell += step;
            }
        }
        line += 1;
    }
    let (mut planes, mut bit) = ([0; 4], 0);
    while bit < 4 * 64 {
        planes[bit / 64] |= ((counts[bit % 64] >> (bit / 64)) as u64 & 1) << (bit % 64);
        bit += 1;
    }
    planes
};

#[inline(always)]
fn fours_through(cells: u64) -> i32 {
    (0..).zip(FOURS_THROUGH).map(|(bit, plane)| ((cells & plane).count_ones() as i32) << bit).sum()
}

/// The rows where a player's threats count most: as the board fills, the first player gets the
/// odd cells and the second the even.
#[inline(always)]
fn good_rows(player: Player) -> u64 {
    if player == Player::First { ODD_ROWS } else { EVEN_ROWS }
}

#[cfg_attr(target_arch = "x86_64", inline(always))]
pub(super) fn evaluate(game: &Connect4) -> i32 {
    let worth = |stones: u64, fours: u64, player: Player| {
        let threats = fours & !game.filled;
        let threats = 40 * threats.count_ones() + 60 * (threats & good_rows(player)).count_ones();
        4 * fours_through(stones) + threats as i32
    };
    worth(game.mine, game.my_fours, game.mover())
        - worth(game.theirs(), game.their_fours, game.mover().other())
}

#[cfg_attr(target_arch = "x86_64", inline(always))]
pub(super) fn candidates(game: &Connect4, list: &mut Candidates<'_, u8>) {
    let (winning, safe) = (game.playable() & game.my_fours, safe_cells(game));
    let cells = if winning != 0 {
        winning
    } else if safe != 0 {
        safe
    } else {
        game.playable()
    };
    if winning != 0 || safe == 0 || cells & (cells - 1) == 0 {
        // Lost either way, a block at least makes the opponent find the other win.
        let blocks = cells & game.their_fours;
        let cell = if blocks != 0 { blocks } else { cells };
        return list.add((cell.trailing_zeros() / STRIDE) as u8, 0);
    }
    let symmetric = game.key() == board::mirrored(game.key());
    let cells = if symmetric { cells & ((1 << (4 * STRIDE)) - 1) } else { cells };
    let reachable = !board::above(game.their_fours & !game.filled);
    let mut left = cells;
    while left != 0 {
        let cell = left & left.wrapping_neg();
        left ^= cell;
        let column = (cell.trailing_zeros() / STRIDE) as u8;
        let threats = board::completions(game.mine | cell) & !game.filled;
        let immediate = threats & board::playable(game.filled | cell);
        // Two threats at once, side by side or one on the other, cannot both be blocked.
        if immediate & (immediate.wrapping_sub(1) | threats >> 1) != 0 {
            list.wins(column);
            return list.add(column, i16::MAX);
        }
        let useful = threats & reachable;
        let count = |cells: u64| cells.count_ones() as i16;
        let priority = 40 * count(threats)
            + 24 * (count(useful) + count(useful & useful >> 1))
            + 24 * (count(cell << 2 & game.my_fours) - count(cell << 1 & game.my_fours))
            + 12 * count(cell & TOP_ROW)
            + CENTRALITY[usize::from(column & 7)];
        list.add(column, priority);
    }
}
