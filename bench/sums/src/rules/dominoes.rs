use plybound::{Grid, Player, Symmetry};

use crate::{Board, Move, Rules};

/// Left lays upright dominoes, and Right flat ones.
#[derive(Clone, Copy)]
pub struct Domineering;

impl Domineering {
    /// The top or left squares of the player's dominoes, and the step to the other square.
    #[inline(always)]
    fn dominoes(&Board { grid, empty, .. }: &Board, player: Player) -> (u128, u8) {
        match player {
            Player::First => (empty & grid.north(empty), grid.columns() as u8),
            Player::Second => (empty & grid.west(empty), 1),
        }
    }
}

impl Rules for Domineering {
    const NAME: &'static str = "domineering";
    const START: &'static str = "....|....|....|.... Left";
    const MOVES_PER_SQUARE: u16 = 1;
    const LAYERS: u32 = 1;
    const SYMMETRY: Symmetry = Symmetry::Mirrors;

    #[inline(always)]
    fn moves(board: &Board, mover: Player, mut add: impl FnMut(Move)) {
        let (heads, step) = Self::dominoes(board, mover);
        Grid::each(heads).for_each(|head| add(Move(head, head + step, 0)));
    }

    #[inline(always)]
    fn play(board: &mut Board, _: Player, Move(head, tail, _): Move) {
        board.empty ^= 1 << head | 1 << tail;
    }

    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        let joined = board.empty & board.grid.beside(board.empty);
        board.grid.regions(joined, |squares| board.grid.beside(squares))
    }

    #[inline(always)]
    fn count(board: &Board, mover: Player) -> u32 {
        Self::dominoes(board, mover).0.count_ones()
    }

    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        [board.empty, 0]
    }

    fn negative(board: &Board) -> Board {
        board.transposed()
    }
}

/// Either player lays a domino either way. On one row of `n + 1` it is Dawson's chess of `n`.
#[derive(Clone, Copy)]
pub struct Cram;

impl Rules for Cram {
    const NAME: &'static str = "cram";
    const START: &'static str = "....|....|.... Left";
    const MOVES_PER_SQUARE: u16 = 2;
    const LAYERS: u32 = 1;
    const IS_IMPARTIAL: bool = true;

    #[inline(always)]
    fn moves(board: &Board, _: Player, mut add: impl FnMut(Move)) {
        Domineering::moves(board, Player::First, &mut add);
        Domineering::moves(board, Player::Second, add);
    }

    #[inline(always)]
    fn play(board: &mut Board, mover: Player, mv: Move) {
        Domineering::play(board, mover, mv);
    }

    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        Domineering::regions(board)
    }

    #[inline(always)]
    fn count(board: &Board, _: Player) -> u32 {
        Domineering::count(board, Player::First) + Domineering::count(board, Player::Second)
    }

    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        Domineering::layers(board)
    }
}
