//! Moves as two squares, such as `e2e4` or `e7e8q`, and positions in Forsyth-Edwards notation.

use plybound::Game;

use crate::{moves::Move, position::Chess, squares::*};

const LETTERS: &[u8; 16] = b".PNBRQK..pnbrqk.";

impl Chess {
    /// Padded with a space unless it promotes.
    pub fn spell(&self, mv: Move) -> [u8; 5] {
        let (from, to) = (mv.from(), mv.to());
        let (file, rank) = (|at| b'a' + file_of(at) as u8, |at| b'1' + rank_of(at) as u8);
        let promotes = kind_of(self.on(from)) == PAWN && matches!(rank_of(to), 0 | 7);
        let promotion = if promotes { LETTERS[piece_of(1, mv.promotion()) & 15] } else { b' ' };
        [file(from), rank(from), file(to), rank(to), promotion]
    }

    /// The legal move that is spelled so, in either case.
    pub fn move_spelled(&self, text: &[u8]) -> Option<Move> {
        let mut found = None;
        self.moves(|mv| {
            if self.spell(mv).trim_ascii().eq_ignore_ascii_case(text) {
                found = Some(mv);
            }
        });
        found
    }

    /// The letter of the piece on a square, counted from a1, or a dot.
    pub fn letter(&self, rank: usize, file: usize) -> u8 {
        LETTERS[self.on(16 * rank + file) & 15]
    }

    /// `None` if the text is no position. It does not test that a game could reach it.
    pub fn from_fen(text: &str) -> Option<Self> {
        let (mut fields, mut chess) = (text.split_whitespace(), Self::EMPTY);
        let mut rows = fields.next()?.split('/');
        for rank in (0..8).rev() {
            let mut file = 0;
            for letter in rows.next()?.bytes() {
                if let b'1'..=b'8' = letter {
                    file += usize::from(letter - b'0');
                } else {
                    let piece = LETTERS.iter().position(|&known| known == letter);
                    chess.put(piece.filter(|&piece| piece != EMPTY && file < 8)?, 16 * rank + file);
                    file += 1;
                }
            }
            (file == 8).then_some(())?;
        }
        (chess.count(0, KING) == 1 && chess.count(1, KING) == 1).then_some(())?;
        chess.state.is_black =
            ["w", "b"].iter().position(|&side| Some(side) == fields.clone().next())? == 1;
        for letter in fields.nth(1)?.bytes().filter(|&letter| letter != b'-') {
            chess.state.castling |= 1 << b"KQkq".iter().position(|&known| known == letter)?;
        }
        (chess.state.checker, chess.state.pawn_balance) =
            (chess.checker() as u8, chess.pawn_balance());
        match *fields.next()?.as_bytes() {
            [b'-'] => {}
            [file @ b'a'..=b'h', rank @ (b'3' | b'6')] => {
                chess.allow_en_passant(usize::from(16 * (rank - b'1') + (file - b'a')));
            }
            _ => return None,
        }
        chess.state.clock = fields.next().map_or(Ok(0), str::parse).ok()?;
        Some(chess)
    }
}
