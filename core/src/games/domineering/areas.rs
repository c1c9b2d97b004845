//! A bound from a pairing strategy, after Nathan Bullock's. `bounds.md` has the argument.
//!
//! Each free square weighs 0, 1 or 2, so that every move of the opponent's covers at least 2. I
//! score 2 for a move of my own, plus the weight that it takes from the opponent. The board is
//! packed with disjoint areas, and I answer a move that spoils one by taking its partner.
//!
//! ```text
//!   safe    option   double   block    lone    crowded
//!   # #     # # .    . # .    # #      . .     . .
//!   a a     s s a    a a a    a a      a a     a a        a: the area   s: a safe area
//!   # #     # # .    . # .    a a      . .     b b        b: another    #: covered
//! ```

use super::{Mask, runs::Runs};

/// Both rows of a block: two moves, and two squares in each of two runs.
const BLOCK_SCORE: i32 = 8;

/// The half moves by which I am sure to outlast the opponent: I win if it is above zero.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn margin<B: Mask>(runs: &Runs<B>, my_turn: bool) -> i32 {
    let (blocks, safe) = (blocks(runs), runs.safe_moves());
    let block_rows = blocks | blocks.ahead(runs.width);
    let taken = (block_rows | safe).dominoes();
    let areas = runs.wholly_on(!taken).alternate();
    let touched = runs.above_or_below(areas.dominoes());
    let crowded = areas & runs.partly_on(touched);

    // The squares that weigh at least 1, and those that weigh 2. An option on a square that weighs
    // nothing would gain nothing.
    let mut weighty = runs.odd_from_top | runs.odd_from_bottom;
    let mut heavy = runs.odd_from_top & runs.odd_from_bottom;
    let spare = weighty & !(taken | areas.dominoes() | touched);

    let options = spare & (runs.left_of(safe) | runs.right_of(safe.ahead(1)));
    let open_ends = runs.right_of((areas ^ crowded).ahead(1) & runs.protected());
    let third_squares = spare & open_ends & !(options | runs.above_or_below(options));
    let third_squares = third_squares & !runs.below(third_squares);
    let doubles = third_squares.back(2);
    let options = options & !runs.below(options);
    let sure = 2 * (safe | doubles).count()
        + ((doubles & weighty) | (third_squares & heavy & heavy.ahead(2))).count();

    // The end of a run that is in no area hands its weight to its neighbour.
    let odd_blocks = block_rows & runs.partly_on(heavy);
    let unused = !(taken | areas.dominoes() | options | third_squares);
    heavy = heavy | runs.below(runs.tops() & unused) | runs.above(runs.bottoms() & unused);

    // One move can spoil a block and an area beside it. The block's other row then stands in for
    // the area, which must not count for more than that row does.
    heavy = heavy & !overhangs(areas, block_rows, runs.width);
    let discounted = overhangs(areas, odd_blocks, runs.width);
    weighty = weighty & !discounted;

    let (one, two) = (runs.partly_on(weighty), runs.wholly_on(weighty));
    let (one_heavy, two_heavy) = (runs.partly_on(heavy), runs.wholly_on(heavy));
    // The areas and options that score at least 1, 2 … 6.
    let levels = [
        areas | options,
        areas | (options & heavy),
        areas & one,
        areas & (two | one_heavy),
        areas & two & one_heavy,
        areas & two_heavy,
    ];

    let blocks = blocks.count() + i32::from(my_turn);
    let contested = share(&levels, crowded, doubles, blocks & 1 == 1);
    let score = sure + BLOCK_SCORE * (blocks >> 1) + contested;
    // Moving second, it is enough to make as many moves as the opponent.
    score - 2 * runs.their_real_moves() + if my_turn { 0 } else { 2 }
}

/// The top left squares of 2×2 blocks with a wall above or below, none of them touching another
/// in a column. Taking the open row makes the other safe.
#[inline(always)]
fn blocks<B: Mask>(runs: &Runs<B>) -> B {
    let all = runs.wholly_on(runs.theirs);
    let hanging = all & runs.wholly_on(runs.tops());
    let standing = all & !runs.partly_on(runs.theirs.back(runs.width));
    let hanging = hanging & (hanging | standing).alternate();
    let squares = (hanging | hanging.ahead(runs.width)).dominoes();
    hanging | (standing & !runs.partly_on(squares | runs.below(squares))).alternate()
}

/// The squares by which `areas` directly above or below one of `rows` stick out past it.
#[inline(always)]
fn overhangs<B: Mask>(areas: B, rows: B, width: u32) -> B {
    let beside = rows.ahead(width) | rows.back(width);
    (areas & beside.back(1)) | (areas & beside.ahead(1)).ahead(1)
}

/// My score from the areas that the opponent can spoil. Taking them best first, I get one in two
/// of the lone ones and one in three of the crowded, of which one move can spoil two.
#[inline(always)]
fn share<B: Mask>(levels: &[B; 6], crowded: B, doubles: B, my_turn: bool) -> i32 {
    // One or two crowded areas left over count as a lone one, of the least score among them all.
    // With the turn I take one of two and the other still counts. But the turn may stand for an
    // unpaired block, which is all I get if one move spoils both: so each counts half that at most.
    let left_over = crowded.count() - 3 * third(crowded.count());
    let takes_left_over = my_turn && left_over == 2;
    let mut score = 0;
    for (worth, &level) in (1..7).zip(levels) {
        let lone = (level & !(crowded | doubles)).count();
        let counts = (left_over != 0) & (2 * worth <= BLOCK_SCORE);
        let extra = i32::from(counts & (crowded & !level == B::NONE));
        let first_pick = if takes_left_over { 2 * extra } else { i32::from(my_turn) };
        score += third((level & crowded).count()) + ((lone + extra + first_pick) >> 1);
    }
    score
}

/// `count / 3` for up to 511, without the division that a Cortex-M0 lacks.
#[inline(always)]
fn third(count: i32) -> i32 {
    (count * 171) >> 9
}
