//! Discs that can never be turned over.

// Lanes are taken modulo 4, so that no bounds check is left where a closure is not inlined.
use core::array;

use super::{
    board::{Board, Lanes, REACHED_DOWN, REACHED_UP, STEPS, count},
    shape::Shape,
};

/// Stable discs are counted only if a bound would still settle the question with this much of it lost
/// to discs that are not stable.
const SLACK: i32 = 22;

/// An upper bound on the mover's margin, which takes trouble only where it may come below `target`.
#[inline(always)]
pub fn greatest_margin(board: Board, shape: &Shape, target: i32) -> i32 {
    let all = i32::from(shape.side * shape.side);
    let may_settle = all - 2 * count(board.theirs) + SLACK < target;
    if may_settle { all - 2 * count(their_stable_discs(board, shape)) } else { all }
}

/// Some of the opponent's discs that are theirs for good. A disc is safe along a line if the line is
/// full, or if the disc ends it or lies next to a stable disc of its own colour.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn their_stable_discs(board: Board, shape: &Shape) -> u64 {
    let line_ends = [shape.sides, shape.ends, shape.rim(), shape.rim()];
    let open = open_lines(board.empty);
    let safe: Lanes = array::from_fn(|lane| line_ends[lane % 4] | !open[lane % 4]);
    let mut stable = 0;
    loop {
        // A step that leaves one side for the other lands on the rim, which is safe already.
        let [a, b, c, d]: Lanes = array::from_fn(|lane| {
            safe[lane % 4] | stable << STEPS[lane % 4] | stable >> STEPS[lane % 4]
        });
        let more = board.theirs & a & b & c & d;
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

/// The lines that hold an empty square.
#[inline(always)]
fn open_lines(empty: u64) -> Lanes {
    array::from_fn(
        #[inline(always)]
        |lane| {
            let (mut open, mut up, mut down) =
                (empty, REACHED_UP[lane % 4], REACHED_DOWN[lane % 4]);
            for doubling in 0..3 {
                let step = STEPS[lane % 4] << doubling;
                open |= open << step & up | open >> step & down;
                (up, down) = (up & up << step, down & down >> step);
            }
            open
        },
    )
}
