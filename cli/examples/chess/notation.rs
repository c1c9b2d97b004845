//! Chess as text: FEN, EPD and algebraic notation.

use std::fmt;

use cozy_chess::{Board, Color, File, Move, Rank, Square, get_king_moves, util};
use plybound::{MoveError, Notation, Player};

use super::{Chess, FIFTY_MOVES};

impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fen = self.board.to_string();
        for field in fen.split(' ').take(3) {
            write!(f, "{field} ")?;
        }
        match self.en_passant() {
            Some(square) => write!(f, "{square} ")?,
            None => write!(f, "- ")?,
        }
        match (self.clock(), self.board.fullmove_number()) {
            (None, _) => write!(f, "0 1"),
            (Some(0), 1) => write!(f, "hmvc 0;"),
            (Some(clock), number) => write!(f, "{clock} {number}"),
        }
    }
}

impl Notation for Chess {
    const NAME: &'static str = "chess";
    const START: &'static str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    type Error = String;

    fn parse(text: &str) -> Result<Self, String> {
        let (fields, operations) = text.split_once(';').unwrap_or((text, ""));
        let words = Vec::from_iter(fields.split_whitespace());
        let Some((&[pieces, mover, castling, en_passant], rest)) = words.split_first_chunk() else {
            return Err("expected a FEN: the pieces, w or b, castling rights and en passant".into());
        };
        let mut board = read_board(pieces, mover, castling, en_passant)?;

        let is_counter = |word: &&&str| !word.starts_with(char::is_alphabetic);
        let (counters, first) = rest.split_at(rest.iter().take(2).take_while(is_counter).count());
        let mut number = counters.get(1).map_or(Ok(1), |word| read_counter(word))?;
        let clock = counters.first().map(|word| read_counter(word)).transpose()?;
        let mut clock = clock.filter(|&clock| clock > 0 || number > 1);
        for operation in unquoted(&format!("{};{operations}", first.join(" "))).split(';') {
            match Vec::from_iter(operation.split_whitespace())[..] {
                ["hmvc", ref rest @ ..] => clock = Some(read_counter(&rest.join(" "))?),
                ["fmvn", ref rest @ ..] => number = read_counter(&rest.join(" "))?,
                [word, ..] if !is_opcode(word) => {
                    return Err(format!("{word} is not the name of an EPD operation"));
                }
                _ => {}
            }
        }
        board.set_halfmove_clock(clock.unwrap_or(0).min(FIFTY_MOVES.into()) as u8);
        board.set_fullmove_number(number.max(1));
        Ok(Self { board, has_fifty_move_rule: clock.is_some(), house_rules: None })
    }

    fn write_move(&self, mv: Move, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(out, "{}", util::display_san_move(&self.board, mv))
    }

    /// `Nf3`, `g1f3` or `Ng1-f3`, with or without marks. Case counts only where it must: `bxc3`.
    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let bare = |text: &str| text.replace(['x', '-', '=', '+', '#', '!', '?'], "");
        let typed = bare(text).replace('0', "O");
        let spellings = |mv| {
            let short = bare(&util::display_san_move(&self.board, mv).to_string());
            let squares = util::display_uci_move(&self.board, mv).to_string();
            let piece = short.chars().take(1).filter(|letter| "NBRQK".contains(*letter));
            let long = String::from_iter(piece.chain(squares.chars()));
            [short, squares, long]
        };
        let legal = plybound_host::legal_moves(self);
        for is_same in [|one: &str, other: &str| one == other, str::eq_ignore_ascii_case] {
            let fits = |&&mv: &&Move| spellings(mv).iter().any(|word| is_same(word, &typed));
            match Vec::from_iter(legal.iter().filter(fits))[..] {
                [] => {}
                [&mv] => return Ok(mv),
                _ => return Err(MoveError::Ambiguous),
            }
        }
        Err(MoveError::Illegal)
    }

    fn draw(&self, marked: Option<Move>, out: &mut dyn fmt::Write) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            write!(out, "{rank}")?;
            for square in File::ALL.map(|file| Square::new(file, rank)) {
                let letter = self.board.piece_on(square).map_or('.', char::from);
                let is_white = self.board.color_on(square) == Some(Color::White);
                let is_marked = marked.is_some_and(|mv| mv.from == square || mv.to == square);
                out.write_char(if is_marked { '*' } else { ' ' })?;
                out.write_char(if is_white { letter.to_ascii_uppercase() } else { letter })?;
            }
            writeln!(out)?;
        }
        writeln!(out, "  a b c d e f g h")
    }

    fn player_name(player: Player) -> &'static str {
        if player == Player::First { "White" } else { "Black" }
    }
}

/// Also refuses what `cozy-chess` lets through: missing ranks, kings that touch, and Chess960.
fn read_board(pieces: &str, mover: &str, castling: &str, passed: &str) -> Result<Board, String> {
    let ranks = pieces.split('/').count();
    if ranks != Rank::NUM {
        return Err(format!("a FEN has 8 ranks, not {ranks}"));
    }
    let fen = format!("{pieces} {} {castling} {passed} 0 1", mover.to_lowercase());
    let board = Board::from_fen(&fen, false)
        .map_err(|error| error.to_string().trim_end_matches('.').to_lowercase())?;
    let castles_from_elsewhere = |side| {
        let rights = board.castle_rights(side);
        rights.short.or(rights.long).is_some() && board.king(side).file() != File::E
    };
    if get_king_moves(board.king(Color::White)).has(board.king(Color::Black)) {
        Err("the kings are next to each other".into())
    } else if Color::ALL.into_iter().any(castles_from_elsewhere) {
        Err("a king that may castle must be on its own square".into())
    } else {
        Ok(board)
    }
}

fn read_counter(word: &str) -> Result<u16, String> {
    word.parse().map_err(|_| format!("a counter is a number from 0 to 65535, not {word:?}"))
}

/// Without its strings, which may hold anything.
fn unquoted(operations: &str) -> String {
    operations.split('"').step_by(2).collect()
}

fn is_opcode(word: &str) -> bool {
    word.len() > 1
        && word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
