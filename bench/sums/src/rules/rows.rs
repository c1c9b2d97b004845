//! Games on rows of things that fall.

use plybound::{Grid, Player, Symmetry};

use crate::{Board, Move, Rules};

/// A player topples a domino of their own, or a grey one (`#`), to the west or the east. All the
/// dominoes that way fall too, as far as a gap.
#[derive(Clone, Copy)]
pub struct TopplingDominoes;

impl Rules for TopplingDominoes {
    const NAME: &'static str = "toppling-dominoes";
    const START: &'static str = "XO#OX.OXXO Left";
    const MOVES_PER_SQUARE: u16 = 2;
    const HAS_NEUTRAL_PIECES: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Mirrors;

    /// A move is the first and the last domino that fall, and which way they do.
    #[inline(always)]
    fn moves(board: &Board, mover: Player, mut add: impl FnMut(Move)) {
        let (grid, standing) = (&board.grid, board.occupied());
        let (west_ends, east_ends) =
            (standing & !grid.east(standing), standing & !grid.west(standing));
        for at in Grid::each(board.of(mover)) {
            add(Move(at - (west_ends << (127 - at)).leading_zeros() as u8, at, 0));
            add(Move(at, at + (east_ends >> at).trailing_zeros() as u8, 1));
        }
    }

    #[inline(always)]
    fn play(board: &mut Board, _: Player, Move(first, last, _): Move) {
        board.clear(u128::MAX << first & u128::MAX >> (127 - last));
    }

    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        board.grid.regions(board.occupied(), |row| board.grid.west(row) | board.grid.east(row))
    }

    #[inline(always)]
    fn count(board: &Board, mover: Player) -> u32 {
        2 * board.of(mover).count_ones()
    }

    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        board.pieces
    }
}

/// Either player knocks down one pin (`#`), or two that stand side by side in a row.
#[derive(Clone, Copy)]
pub struct Kayles;

impl Rules for Kayles {
    const NAME: &'static str = "kayles";
    const START: &'static str = "#####.#### Left";
    const MOVES_PER_SQUARE: u16 = 2;
    const LAYERS: u32 = 1;
    const HAS_NEUTRAL_PIECES: bool = true;
    const SYMMETRY: Symmetry = Symmetry::Mirrors;
    const IS_IMPARTIAL: bool = true;

    #[inline(always)]
    fn moves(board: &Board, _: Player, mut add: impl FnMut(Move)) {
        let pins = board.occupied();
        Grid::each(pins).for_each(|pin| add(Move(pin, pin, 0)));
        Grid::each(pins & board.grid.west(pins)).for_each(|pin| add(Move(pin, pin + 1, 0)));
    }

    #[inline(always)]
    fn play(board: &mut Board, mover: Player, mv: Move) {
        TopplingDominoes::play(board, mover, mv);
    }

    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        TopplingDominoes::regions(board)
    }

    #[inline(always)]
    fn count(board: &Board, _: Player) -> u32 {
        let pins = board.occupied();
        pins.count_ones() + (pins & board.grid.west(pins)).count_ones()
    }

    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        [board.occupied(), 0]
    }
}
