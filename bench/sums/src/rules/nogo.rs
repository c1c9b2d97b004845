use plybound::{Grid, Player};

use crate::{Board, Move, Rules};

/// Go in which no move may leave any group without a liberty.
#[derive(Clone, Copy)]
pub struct NoGo;

impl NoGo {
    /// Each group forbids its owner to fill its last liberty, unless that joins it to another, and
    /// forbids the opponent always.
    #[inline(always)]
    fn legal(board: &Board, mover: Player) -> u128 {
        let grid = &board.grid;
        let (mut breathing, mut capturing) = (grid.beside(board.empty), 0);
        for player in [mover, mover.other()] {
            for group in grid.regions(board.of(player), |stones| grid.beside(stones)) {
                let liberties = grid.beside(group) & board.empty;
                match (player == mover, liberties & liberties.wrapping_sub(1) == 0) {
                    (true, false) => breathing |= liberties,
                    (false, true) => capturing |= liberties,
                    _ => {}
                }
            }
        }
        board.empty & breathing & !capturing
    }
}

impl Rules for NoGo {
    const NAME: &'static str = "nogo";
    const START: &'static str = "...|...|... Left";
    const MOVES_PER_SQUARE: u16 = 1;

    #[inline(always)]
    fn moves(board: &Board, mover: Player, mut add: impl FnMut(Move)) {
        Grid::each(Self::legal(board, mover)).for_each(|square| add(Move(square, 0, 0)));
    }

    #[inline(always)]
    fn play(board: &mut Board, mover: Player, Move(square, ..): Move) {
        board.put(mover, square);
    }

    /// Stones of opposite colours are as a wall to each other.
    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        let ([left, right], grid) = (Self::layers(board), &board.grid);
        grid.regions(left | right, move |region| {
            grid.beside(region & left) & left | grid.beside(region & right) & right
        })
    }

    #[inline(always)]
    fn count(board: &Board, mover: Player) -> u32 {
        Self::legal(board, mover).count_ones()
    }
}
