use plybound::{Grid, Player, Symmetry};

use crate::{Board, Move, Rules};

/// A stone (`#`) splits into the two empty squares beside it: north and south for Left, and west and
/// east for Right.
#[derive(Clone, Copy)]
pub struct Fission;

impl Fission {
    #[inline(always)]
    fn fissile(board: &Board, mover: Player) -> u128 {
        let Board { grid, empty, .. } = *board;
        board.occupied()
            & match mover {
                Player::First => grid.north(empty) & grid.south(empty),
                Player::Second => grid.west(empty) & grid.east(empty),
            }
    }
}

impl Rules for Fission {
    const NAME: &'static str = "fission";
    const START: &'static str = ".....|.#...|.....|...#.|..... Left";
    const MOVES_PER_SQUARE: u16 = 1;
    const HAS_NEUTRAL_PIECES: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Mirrors;

    #[inline(always)]
    fn moves(board: &Board, mover: Player, mut add: impl FnMut(Move)) {
        Grid::each(Self::fissile(board, mover)).for_each(|stone| add(Move(stone, 0, 0)));
    }

    #[inline(always)]
    fn play(board: &mut Board, mover: Player, Move(stone, ..): Move) {
        let step = if mover == Player::First { board.grid.columns() as u8 } else { 1 };
        let changed = 1 << (stone - step) | 1 << stone | 1 << (stone + step);
        (board.empty, board.pieces) = (board.empty ^ changed, board.pieces.map(|it| it ^ changed));
    }

    /// Only walls divide it.
    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        board.grid.regions(board.empty | board.occupied(), |squares| board.grid.beside(squares))
    }

    #[inline(always)]
    fn count(board: &Board, mover: Player) -> u32 {
        Self::fissile(board, mover).count_ones()
    }

    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        [board.empty, board.occupied()]
    }

    fn negative(board: &Board) -> Board {
        board.transposed()
    }
}
