//! The games as the page sees them: a grid of cells, numbered by rows from the top left.

use core::fmt::{self, Write};

use plybound::{
    Notation, Player,
    games::checkers::{Checkers, Piece},
};

use crate::any_game::{Any, AnyGame, AnyMove};

impl AnyGame {
    /// Rows and columns.
    pub fn size(&self) -> (u8, u8) {
        match self {
            Any::Domineering(game) => (game.rows() as u8, game.columns() as u8),
            Any::Connect4(_) => (6, 7),
            Any::Checkers(_) | Any::Reversi(_) => (8, 8),
        }
    }

    /// `.` for nothing, `a` and `b` for the two players' pieces, capitals for their kings, and `#`
    /// for a cell that is covered.
    pub fn symbol(&self, row: u8, column: u8) -> u8 {
        let letter = |player| if player == Player::First { b'a' } else { b'b' };
        let symbol = match self {
            Any::Domineering(game) => game.is_covered(row.into(), column.into()).then_some(b'#'),
            Any::Connect4(game) => game.stone(column, 5 - row).map(letter),
            Any::Reversi(game) => game.disc(column, row).map(letter),
            Any::Checkers(game) => {
                let piece = Checkers::square_at(row, column).and_then(|square| game.piece(square));
                piece.map(|piece| match piece {
                    Piece::Man(player) => letter(player),
                    Piece::King(player) => letter(player).to_ascii_uppercase(),
                })
            }
        };
        symbol.unwrap_or(b'.')
    }

    /// The row and column of each cell that a legal move covers or stops on, in order. A pass has none.
    pub fn cells(&self, mv: AnyMove, each: &mut dyn FnMut(u8, u8)) {
        match (self, mv) {
            (Any::Domineering(game), Any::Domineering(mv)) => {
                for (row, column) in game.squares(mv) {
                    each(row as u8, column as u8);
                }
            }
            (_, Any::Connect4(column)) => {
                if let Some(row) = (0..6).rfind(|&row| self.symbol(row, column) == b'.') {
                    each(row, column);
                }
            }
            (_, Any::Checkers(mv)) => {
                for square in mv.path() {
                    let (row, place) = ((square - 1) / 4, (square - 1) % 4);
                    each(row, 2 * place + 1 - row % 2);
                }
            }
            (Any::Reversi(game), Any::Reversi(mv)) => {
                if let Some((column, row)) = game.square_of(mv) {
                    each(row, column);
                }
            }
            _ => {}
        }
    }

    /// Writes a legal move as the `plybound` command does.
    pub fn write_name(&self, mv: AnyMove, out: &mut dyn Write) -> fmt::Result {
        match (self, mv) {
            (Any::Domineering(game), Any::Domineering(mv)) => game.write_move(mv, out),
            (Any::Connect4(game), Any::Connect4(mv)) => game.write_move(mv, out),
            (Any::Checkers(game), Any::Checkers(mv)) => game.write_move(mv, out),
            (Any::Reversi(game), Any::Reversi(mv)) => game.write_move(mv, out),
            _ => Err(fmt::Error),
        }
    }
}
