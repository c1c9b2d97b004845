use plybound::{Grid, Player};

use crate::{Board, Move, Rules};

/// A stone takes an opposing stone that is beside it.
#[derive(Clone, Copy)]
pub struct Clobber;

impl Rules for Clobber {
    const NAME: &'static str = "clobber";
    const START: &'static str = "XOXO|OXOX|XOXO Left";
    const MOVES_PER_SQUARE: u16 = 4;

    #[inline(always)]
    fn moves(board: &Board, mover: Player, mut add: impl FnMut(Move)) {
        let (grid, other) = (&board.grid, board.of(mover.other()));
        for from in Grid::each(board.of(mover) & grid.beside(other)) {
            Grid::each(grid.beside(1 << from) & other).for_each(|to| add(Move(from, to, 0)));
        }
    }

    #[inline(always)]
    fn play(board: &mut Board, mover: Player, Move(from, to, _): Move) {
        board.slide(mover, from, to);
    }

    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        board.grid.regions(board.occupied(), |stones| board.grid.beside(stones))
    }

    #[inline(always)]
    fn can_move(board: &Board, _: Player) -> bool {
        board.grid.beside(board.pieces[0]) & board.pieces[1] != 0
    }

    #[inline(always)]
    fn count(&Board { grid, pieces: [left, right], .. }: &Board, _: Player) -> u32 {
        let steps = [grid.north(left), grid.south(left), grid.west(left), grid.east(left)];
        steps.iter().map(|step| (step & right).count_ones()).sum()
    }

    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        board.pieces
    }
}

/// Clobber in which either player may move either colour.
#[derive(Clone, Copy)]
pub struct ImpartialClobber;

impl Rules for ImpartialClobber {
    const NAME: &'static str = "impartial-clobber";
    const START: &'static str = "XOXOXOXOXO Left";
    const MOVES_PER_SQUARE: u16 = 4;
    const IS_IMPARTIAL: bool = true;

    #[inline(always)]
    fn moves(board: &Board, _: Player, mut add: impl FnMut(Move)) {
        Clobber::moves(board, Player::First, &mut add);
        Clobber::moves(board, Player::Second, add);
    }

    #[inline(always)]
    fn play(board: &mut Board, _: Player, Move(from, to, _): Move) {
        let owner = if board.pieces[0] >> from & 1 == 1 { Player::First } else { Player::Second };
        board.slide(owner, from, to);
    }

    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        Clobber::regions(board)
    }

    #[inline(always)]
    fn count(board: &Board, mover: Player) -> u32 {
        2 * Clobber::count(board, mover)
    }

    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        board.pieces
    }
}
