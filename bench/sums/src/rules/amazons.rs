use plybound::{Grid, Player};

use crate::{Board, Move, Rules};

/// A queen moves, and then shoots an arrow as a queen moves. The arrow's square becomes a wall.
#[derive(Clone, Copy)]
pub struct Amazons;

impl Amazons {
    #[inline(always)]
    fn reach(grid: &Grid, from: u8, empty: u128) -> u128 {
        let mut reached = 0;
        for (down, across) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)] {
            let mut at: u128 = 1 << from;
            while at != 0 {
                at = [grid.north(at), at, grid.south(at)][down];
                at = [grid.west(at), at, grid.east(at)][across] & empty;
                reached |= at;
            }
        }
        reached
    }
}

impl Rules for Amazons {
    const NAME: &'static str = "amazons";
    const START: &'static str = "X..|...|..O Left";
    const MOVES_PER_SQUARE: u16 = 32;

    fn moves(board: &Board, mover: Player, mut add: impl FnMut(Move)) {
        for from in Grid::each(board.of(mover)) {
            for to in Grid::each(Self::reach(&board.grid, from, board.empty)) {
                let arrows = Self::reach(&board.grid, to, board.empty ^ 1 << from ^ 1 << to);
                Grid::each(arrows).for_each(|arrow| add(Move(from, to, arrow)));
            }
        }
    }

    #[inline(always)]
    fn play(board: &mut Board, mover: Player, Move(from, to, arrow): Move) {
        board.slide(mover, from, to);
        board.empty ^= 1 << arrow;
    }

    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        let regions =
            board.grid.regions(board.empty | board.occupied(), |it| board.grid.around(it));
        regions.filter(|region| region & board.occupied() != 0)
    }

    #[inline(always)]
    fn can_move(board: &Board, mover: Player) -> bool {
        board.grid.around(board.of(mover)) & board.empty != 0
    }
}
