//! Positions and moves as text.

use core::fmt::{self, Write};

use super::{Checkers, FenError, Move, Piece, board::square, fen};
use crate::{Game, MoveError, Notation, Player, move_spelt, only_move};

const SEPARATORS: [char; 8] = ['-', '–', 'x', 'X', '×', ':', ',', ' '];

/// The canonical FEN: the mover, White's pieces, then Black's, each in the order of their squares.
impl fmt::Display for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.mover() == Player::First { "B" } else { "W" })?;
        for (player, heading) in [(Player::Second, ":W"), (Player::First, ":B")] {
            f.write_str(heading)?;
            let mut separator = "";
            for number in (1..=32).filter(|&number| self.pieces(player) & square(number) != 0) {
                let rank = if self.kings & square(number) != 0 { "K" } else { "" };
                write!(f, "{separator}{rank}{number}")?;
                separator = ",";
            }
        }
        Ok(())
    }
}

impl Notation for Checkers {
    const NAME: &'static str = "checkers";
    const START: &'static str = "start";
    type Error = FenError;

    fn parse(text: &str) -> Result<Self, FenError> {
        fen::parse(text)
    }

    fn write_move(&self, mv: Move, out: &mut dyn Write) -> fmt::Result {
        write!(out, "{mv}")
    }

    /// Reads a whole path, or a capture by its ends as PDN writes it: `9x27` for `9x18x27`.
    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let words = text.split(SEPARATORS).filter(|word| !word.is_empty());
        let squares = words.map(|word| word.parse::<u8>().ok());
        if squares.clone().count() < 2 {
            return move_spelt(self, text);
        }
        let by_path = |mv: Move| squares.clone().eq(mv.path().map(Some));
        let by_ends = |mv: Move| squares.clone().eq([mv.path().next(), mv.path().last()]);
        // A king's round trip can take the same pieces in either direction.
        let alike = |one: Move, other: Move| one.taken() == other.taken();
        only_move(self, by_path, alike).or_else(|_| only_move(self, by_ends, alike))
    }

    /// The board, with its square numbers beside it. Kings are capitals. The marked move's path is
    /// in square brackets and what it takes in round ones.
    fn draw(&self, marked: Option<Move>, out: &mut dyn Write) -> fmt::Result {
        for row in 0..8 {
            let squares = (0..8).map(|column| Self::square_at(row, column));
            for square in squares.clone() {
                match square {
                    Some(number) => {
                        let (open, close) = brackets(marked, number);
                        write!(out, "{open}{}{close}", letter(self.piece(number)))?;
                    }
                    None => out.write_str("   ")?,
                }
            }
            let mut width = if row % 2 == 0 { 9 } else { 6 };
            for number in squares.flatten() {
                write!(out, "{number:width$}")?;
                width = 6;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn player_name(player: Player) -> &'static str {
        match player {
            Player::First => "Black",
            Player::Second => "White",
        }
    }
}

fn letter(piece: Option<Piece>) -> char {
    match piece {
        Some(Piece::Man(Player::First)) => 'b',
        Some(Piece::King(Player::First)) => 'B',
        Some(Piece::Man(Player::Second)) => 'w',
        Some(Piece::King(Player::Second)) => 'W',
        None => '.',
    }
}

fn brackets(marked: Option<Move>, number: u8) -> (char, char) {
    match marked {
        Some(mv) if mv.path().any(|square| square == number) => ('[', ']'),
        Some(mv) if mv.captures().any(|square| square == number) => ('(', ')'),
        _ => (' ', ' '),
    }
}
