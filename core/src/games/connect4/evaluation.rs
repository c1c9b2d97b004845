//! How a position looks.

use super::{
    Connect4,
    board::{BOARD, COLUMNS, EVEN_ROWS, ODD_ROWS, STRIDE},
};
use crate::{Game, Player};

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
pub(super) fn good_rows(player: Player) -> u64 {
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
