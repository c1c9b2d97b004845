//! Rules for one search, which no position shows.

use cozy_chess::{Board, Move};

/// The key does not hold these, so a table that is filled under them is of no use to another search.
pub struct HouseRules {
    /// Where the search starts. Its counters tell it from a later return.
    pub root: Board,
    /// The only moves to consider there, unless there are none.
    pub moves: Vec<Move>,
    /// The positions that end the game as a draw if they come again.
    pub seen_twice: Vec<Board>,
}

impl HouseRules {
    pub fn only_moves(&self, board: &Board) -> Option<&[Move]> {
        (!self.moves.is_empty() && *board == self.root).then_some(&self.moves)
    }

    /// False up to the root, to which the game has gone on whatever could have been claimed.
    pub fn is_third_occurrence(&self, board: &Board) -> bool {
        board.halfmove_clock() > self.root.halfmove_clock()
            && self.seen_twice.iter().any(|seen| seen.same_position(board))
    }
}
