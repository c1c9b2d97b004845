use plybound::{Grid, Player, Symmetry};

use crate::{Board, Move, Rules};

/// Toads (`X`) step east and frogs (`O`) west, to an empty square. If `JUMPS`, each may also jump one
/// opposing piece.
#[derive(Clone, Copy)]
pub struct March<const JUMPS: bool>;
/// Elephants and Rhinos.
pub type Elephants = March<false>;
/// Toads and Frogs.
pub type ToadsAndFrogs = March<true>;

impl<const JUMPS: bool> March<JUMPS> {
    /// The pieces that can step, and those that can jump.
    #[inline(always)]
    fn movers(board: &Board, mover: Player) -> [u128; 2] {
        let grid = &board.grid;
        let behind = |at| if mover == Player::First { grid.west(at) } else { grid.east(at) };
        let by_a_gap = behind(board.empty);
        let by_a_hurdle = if JUMPS { behind(by_a_gap & board.of(mover.other())) } else { 0 };
        [by_a_gap & board.of(mover), by_a_hurdle & board.of(mover)]
    }

    /// The player's pieces, and every square that they might yet reach.
    #[inline(always)]
    fn range(board: &Board, player: Player) -> u128 {
        let grid = &board.grid;
        let ahead = |at| if player == Player::First { grid.east(at) } else { grid.west(at) };
        let open = board.empty | if JUMPS { board.occupied() } else { 0 };
        let (mut range, mut front) = (0, board.of(player));
        while front != 0 {
            range |= front;
            front = ahead(front) & open & !range;
        }
        range
    }
}

impl<const JUMPS: bool> Rules for March<JUMPS> {
    const NAME: &'static str = if JUMPS { "toads-and-frogs" } else { "elephants" };
    const START: &'static str = "XX.X...O.OO Left";
    const MOVES_PER_SQUARE: u16 = 1;
    const SYMMETRY: Symmetry = Symmetry::None;

    #[inline(always)]
    fn moves(board: &Board, mover: Player, mut add: impl FnMut(Move)) {
        for (movers, length) in Self::movers(board, mover).into_iter().zip(1..) {
            for from in Grid::each(movers) {
                let to = if mover == Player::First { from + length } else { from - length };
                add(Move(from, to, 0));
            }
        }
    }

    #[inline(always)]
    fn play(board: &mut Board, mover: Player, Move(from, to, _): Move) {
        board.slide(mover, from, to);
    }

    /// A square is joined to the next in its row if a piece might step from one to the other.
    #[inline(always)]
    fn regions(board: &Board) -> impl Iterator<Item = u128> {
        let grid = &board.grid;
        let [east, west] = [Player::First, Player::Second].map(|player| Self::range(board, player));
        let joints = east & grid.west(east) | west & grid.west(west);
        grid.regions(east | west, move |it| grid.east(it & joints) | grid.west(it) & joints)
    }

    #[inline(always)]
    fn count(board: &Board, mover: Player) -> u32 {
        Self::movers(board, mover).iter().map(|movers| movers.count_ones()).sum()
    }

    /// Each row is a game of its own, so turning the board round does as well as mirroring it.
    fn negative(board: &Board) -> Board {
        let turned = |squares: u128| squares.reverse_bits() >> board.grid.all().leading_zeros();
        let pieces = board.pieces.map(turned);
        Board { empty: turned(board.empty), pieces, ..*board }.with_colours_swapped()
    }

    fn plies(grid: &Grid) -> u16 {
        (grid.all().count_ones() * grid.columns() / 2).min(2_000) as u16
    }
}
