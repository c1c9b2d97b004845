//! The bounds and the move order of a board of up to 10×10, laid open for a better order to build on.
//!
//! Each player sees the board turned so that their dominoes lie along its *lines*. A *square* is
//! counted line by line in the mover's view, and names the move that starts there.

mod batch;
mod cuts;
mod screening;
#[cfg(test)]
mod tests;

pub use cuts::Cuts;

use super::{Domineering, LongStrips, Mask, Move, Placement, SquareSet, order, strips, view::View};
use crate::Candidates;
use screening::Screen;

/// The type of board that has a [`Contest`].
pub type Board = Domineering<u128, LongStrips>;

/// One move, in the units of [`Cuts`].
pub const MOVE: i32 = strips::MOVE;
const LONGEST_SIDE: u32 = 10;

/// A position as one player's attempt at a proof. The *prover* is the player who is to be proved the
/// winner, and the other is the *defender*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contest {
    prover: View<u128>,
    defender: View<u128>,
    is_provers_turn: bool,
}

impl Contest {
    /// With the mover as the prover. `None` if the board has a side above 10.
    #[inline(always)]
    pub fn new(board: &Board) -> Option<Self> {
        let (mine, theirs) = board.sides();
        let contest = Self { prover: *mine, defender: *theirs, is_provers_turn: true };
        (board.rows().max(board.columns()) <= LONGEST_SIDE).then_some(contest)
    }

    /// The same position, with the other player as the prover.
    #[inline(always)]
    #[must_use]
    pub fn with_roles_swapped(&self) -> Self {
        Self {
            prover: self.defender,
            defender: self.prover,
            is_provers_turn: !self.is_provers_turn,
        }
    }

    /// Whether the prover is the mover.
    #[inline(always)]
    pub fn is_provers_turn(&self) -> bool {
        self.is_provers_turn
    }

    /// The prover's number of lines, and their length.
    #[inline(always)]
    pub fn shape(&self) -> (u32, u32) {
        (self.prover.height(), self.prover.width())
    }

    /// How many squares are free.
    #[inline(always)]
    pub fn free_squares(&self) -> i32 {
        self.prover.free().count()
    }

    /// The most moves that the defender could make if the prover made none.
    #[inline]
    pub fn defenders_real_moves(&self) -> i32 {
        self.defender.placements().alternate().count()
    }

    /// Whether the bounds show that the prover wins.
    #[inline]
    pub fn is_proved(&self) -> bool {
        Board::margin(&self.prover, &self.defender, self.is_provers_turn) > 0
    }

    /// The line of a square, and its offset along that.
    #[inline(always)]
    pub fn locate(&self, square: u32) -> (u32, u32) {
        self.mover().locate(square)
    }

    /// The squares of the moves that are worth trying for a verdict, lowest first.
    #[inline]
    pub fn urgent_moves(&self) -> impl Iterator<Item = u32> {
        self.mover().urgent_placements().squares()
    }

    /// The squares of the moves that take something from the opponent, in the game's own order.
    #[inline(always)]
    pub fn contested_moves(&self) -> impl Iterator<Item = u32> {
        let ranking = order::rank(self.mover());
        ranking.best_first(self.mover().contested_placements()).map(|(square, _)| square)
    }

    /// The position after the move at `square`, which must be legal.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, square: u32) -> Self {
        let (prover, defender);
        if self.is_provers_turn {
            (prover, defender) = self.prover.after(&self.defender, square);
        } else {
            (defender, prover) = self.defender.after(&self.prover, square);
        }
        Self { prover, defender, is_provers_turn: !self.is_provers_turn }
    }

    /// The prover's strips and the defender's, each cut along the other's lines.
    #[inline(always)]
    pub fn cuts(&self) -> [Cuts; 2] {
        [Cuts::new(&self.defender), Cuts::new(&self.prover)]
    }

    #[inline(always)]
    fn mover(&self) -> &View<u128> {
        if self.is_provers_turn { &self.prover } else { &self.defender }
    }
}

/// The square of a move.
#[inline(always)]
pub fn square(mv: Move) -> u32 {
    mv.square()
}

/// Lists the candidates for a verdict, having tried the bounds on more of them than the board itself
/// does. The `cuts` must be those of its [`Contest::new`].
#[inline(always)]
pub fn list_screened(board: &Board, cuts: &[Cuts; 2], list: &mut Candidates<'_, Move>) {
    let (mine, _) = board.sides();
    let (moves, ranking) = (mine.urgent_placements(), order::rank(mine));
    let screen = Screen::new(mine, cuts);
    if let Some(square) = screen.winner(moves, &ranking) {
        return list.wins(Move::new(square, board.mover));
    }
    let moves = screen.without_blunders(board.without_mirror_images(moves));
    for (square, priority) in ranking.best_first(moves) {
        list.add(Move::new(square, board.mover), priority);
    }
}
