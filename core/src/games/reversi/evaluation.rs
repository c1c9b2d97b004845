//! Guesses the final margin from a few counts.

use super::{
    board::{Board, around, beside, count},
    shape::Shape,
};

/// The mover's final margin in hundredths of a disc. `legal` is their moves.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn evaluate(board: Board, legal: u64, shape: &Shape) -> i32 {
    let replies = board.passed().legal();
    let lead = |set: u64| count(board.mine & set) - count(board.theirs & set);
    let open_corners = shape.corners() & board.empty;
    200 * (count(legal) - count(replies)) + 900 * lead(shape.corners())
        - 500 * lead(around(open_corners) & !shape.rim())
        - 200 * lead(beside(open_corners))
        - 80 * lead(around(board.empty))
}
