//! The order of moves. Those that leave the opponent least choice make the smallest trees, and
//! further from the end it matters more which move is best.

use super::{
    Move, Reversi,
    board::{Board, around, count, odd_quadrants, squares, touching},
    lookahead,
    shape::Shape,
};
use crate::Candidates;

/// A search to the end looks ahead from this many empty squares, and a ply deeper from each next.
const LOOKS_AHEAD_FROM: [i32; 5] = [13, 15, 17, 18, 20];
/// Moves that look worse than the best by this much are not told apart, in hundredths of a disc.
const HOPELESS: i32 = 1500;

/// By the position after each move.
#[inline(always)]
pub fn list(game: &Reversi, list: &mut Candidates<'_, Move>) {
    let (board, shape) = (game.board, game.shape);
    if game.legal & game.legal.wrapping_sub(1) == 0 {
        // With no square, the count of zeros is the pass.
        return list.add(Move(game.legal.trailing_zeros() as u8), 0);
    }
    let odd = odd_quadrants(board.empty);
    for square in squares(game.legal) {
        list.add(Move(square as u8), priority(board, shape, odd, square) as i16);
    }
}

/// Improves on that order by short searches, where a search to the end has far to go.
#[inline(always)]
pub fn look_ahead(game: &Reversi, list: &mut Candidates<'_, Move>) {
    let (board, shape) = (game.board, game.shape);
    let steps = LOOKS_AHEAD_FROM.iter().filter(|&&from| from <= count(board.empty)).count();
    let depth = steps.checked_sub(1).filter(|_| list.is_to_the_end() && list.len() > 1);
    if let Some(depth) = depth {
        let mut floor = -lookahead::INFINITE;
        list.rerank(
            list.len(),
            #[inline(always)]
            |Move(square), priority| {
                let child = board.child(square.into());
                let value = floor.max(-lookahead::value(child, shape, depth, -floor));
                floor = floor.max(value - HOPELESS);
                ((value + 3 * i32::from(priority)) >> 2) as i16
            },
        );
    }
}

/// How soon to try the move to `square`, judged by the position after it.
#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
pub fn priority(board: Board, shape: &Shape, odd_quadrants: u64, square: u32) -> i32 {
    let (corners, child) = (shape.corners(), board.child(square));
    let (risky, near_empty) = (touching(corners & board.empty), touching(board.empty));
    let is_in = |set: u64| (set.wrapping_shr(square) & 1) as i32;
    let replies = child.legal();
    32 * is_in(corners) + 12 * is_in(odd_quadrants) + 8 * is_in(shape.rim())
        - 32 * (count(replies) + count(replies & corners))
        - 8 * count(replies & !risky)
        - 48 * count(replies & !near_empty)
        - 4 * count(around(child.theirs) & child.empty)
        - 3 * count(child.theirs & near_empty)
}
