//! A position is the squares row by row and then the mover, or a size, and then any moves played:
//! `start`, `6x6`, `f5d6c3`, `4x4 b1a1`. A game in PGN or GGF stands for the position that it reaches.

use core::fmt::{self, Display, Write};

use super::{
    Move, ParseError, Reversi,
    board::squares,
    diagram::read_board,
    ggf,
    transcript::{Replay, is_end, skip_remarks, split_at_moves, strip_word},
};
use crate::{Notation, Player};

impl Display for Reversi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in squares(self.shape.squares) {
            let (column, row) = self.shape.place(square as u8);
            f.write_str(self.disc(column, row).map_or("-", Self::player_name))?;
        }
        write!(f, " {}", Self::player_name(self.mover))
    }
}

impl Notation for Reversi {
    const NAME: &'static str = "reversi";
    const START: &'static str = "start";
    type Error = ParseError;

    fn parse(text: &str) -> Result<Self, ParseError> {
        Self::read_game(text, &mut |_, _| {})
    }

    fn write_move(&self, mv: Move, out: &mut dyn Write) -> fmt::Result {
        match self.square_of(mv) {
            Some((column, row)) => write!(out, "{}{}", char::from(b'a' + column), row + 1),
            None => out.write_str("pass"),
        }
    }

    fn draw(&self, marked: Option<Move>, out: &mut dyn Write) -> fmt::Result {
        let marked = marked.and_then(|mv| self.square_of(mv));
        out.write_char(' ')?;
        ('a'..).take(self.side().into()).try_for_each(|letter| write!(out, " {letter}"))?;
        for row in 0..self.side() {
            write!(out, "\n{}", row + 1)?;
            for column in 0..self.side() {
                let empty = if marked == Some((column, row)) { "*" } else { "." };
                write!(out, " {}", self.disc(column, row).map_or(empty, Self::player_name))?;
            }
        }
        out.write_char('\n')
    }

    fn player_name(player: Player) -> &'static str {
        if player == Player::First { "X" } else { "O" }
    }
}

impl Reversi {
    /// Reads a position as [`parse`](Notation::parse) does, and tells `watcher` of each move that the
    /// text plays, passes included, with the position before it.
    ///
    /// # Errors
    /// As `parse`.
    pub fn read_game(text: &str, watcher: &mut dyn FnMut(&Self, Move)) -> Result<Self, ParseError> {
        let (text, mut replay) = (text.trim(), Replay::new(watcher));
        if let Some(properties) = ggf::properties(text) {
            ggf::play(properties, &mut replay)?;
        } else {
            let (start, moves) = match after_tags(text)? {
                (Some(fen), moves) => (read_board(fen)?, moves),
                (None, rest) => split_start(rest)?,
            };
            replay.game = start;
            replay.transcript(moves)?;
        }
        Ok(replay.game)
    }
}

/// The value of the `FEN` tag among any PGN tags that begin the text, and the rest of the text.
fn after_tags(mut text: &str) -> Result<(Option<&str>, &str), ParseError> {
    let (mut fen, length) = (None, text.len());
    while let Some(tag) = text.strip_prefix('[') {
        let (name, rest) = tag.split_once(['"']).ok_or(ParseError::Tag)?;
        // Names of players and events may hold quotes that nothing escapes.
        let (value, rest) = (rest.match_indices(['"']))
            .find_map(|(at, _)| {
                Some((rest.get(..at)?, rest.get(at + 1..)?.trim_start().strip_prefix(']')?))
            })
            .ok_or(ParseError::Tag)?;
        let is_fen = name.trim().eq_ignore_ascii_case("FEN");
        if name.contains([']']) || value.contains(['\n']) || is_fen && fen.is_some() {
            return Err(ParseError::Tag);
        }
        fen = fen.or(is_fen.then_some(value.trim()));
        text = rest.trim_start();
    }
    if text.len() < length && fen.is_none() && is_end(skip_remarks(text)) {
        return Err(ParseError::NoMoves);
    }
    Ok((fen, text))
}

/// The position that the text starts from, and the text of the moves that follow.
fn split_start(text: &str) -> Result<(Reversi, &str), ParseError> {
    if let Some(moves) = strip_word(text, <Reversi as Notation>::START) {
        return Ok((Reversi::START, moves));
    }
    match text.as_bytes() {
        [] => Err(ParseError::Empty),
        [b'1'..=b'9', b'.', ..] | [b'a'..=b'z' | b'A'..=b'Z', b'1'..=b'9', ..] => {
            Ok((Reversi::START, text))
        }
        [b'{', ..] if !is_end(skip_remarks(text)) => Ok((Reversi::START, text)),
        [b'1'..=b'9', ..] => sized_start(text).ok_or(ParseError::Size),
        _ => {
            // A line of an `.obf` file goes on to give the moves' margins.
            let (board, moves) = split_at_moves(text.split([';']).next().unwrap_or(text));
            Ok((read_board(board.trim_end())?, moves))
        }
    }
}

/// The start on the board whose size begins the text, and the rest of the text.
fn sized_start(text: &str) -> Option<(Reversi, &str)> {
    let is_digit = |found: char| found.is_ascii_digit();
    let side = text.chars().next()?;
    let rest = text.strip_prefix(side)?.trim_start().strip_prefix(['x', 'X', '×'])?;
    let moves =
        rest.trim_start().strip_prefix(side).filter(|moves| !moves.starts_with(is_digit))?;
    Some((Reversi::new(side.to_digit(10)? as u8)?, moves))
}
