//! The order of moves: those that leave the opponent least choice come first.

use super::{
    Move, Reversi,
    board::{around, count, odd_quadrants, squares},
};
use crate::Candidates;

#[inline(always)]
pub fn candidates(game: &Reversi, list: &mut Candidates<'_, Move>) {
    let (board, corners) = (game.board, game.shape.corners());
    if game.legal == 0 {
        return list.add(Move::PASS, 0);
    }
    let odd = odd_quadrants(board.empty);
    for square in squares(game.legal) {
        let child = board.child(square);
        let replies = child.legal();
        let is_in = |set: u64| (set >> square & 1) as i32;
        let priority = 8 * is_in(corners) + 3 * is_in(odd)
            - 8 * (count(replies) + count(replies & corners))
            - count(around(child.theirs) & child.empty);
        list.add(Move(square as u8), priority as i16);
    }
}
