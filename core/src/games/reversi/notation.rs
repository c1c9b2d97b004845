//! A position is the squares row by row and then the mover, or a size and the moves played:
//! `start`, `6x6`, `f5d6c3`, `4x4 b1a1`.

use core::fmt::{self, Display, Write};

use super::{
    Move, Reversi,
    board::{Board, squares},
    shape::Shape,
};
use crate::{Game, Notation, Player};

/// Why some text is not a Reversi position. Moves and squares are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// There is no text.
    Empty,
    /// The size is not `4x4`, `6x6` or `8x8`.
    Size,
    /// A character of a board is not `X`, `O` or `-`.
    NotASquare {
        /// Which square.
        number: usize,
        /// The character.
        found: char,
    },
    /// A board does not have 16, 36 or 64 squares.
    SquareCount {
        /// How many it has.
        found: usize,
    },
    /// A board is not followed by `X` or `O`.
    NoMover,
    /// A move is neither a square of this board nor `pass`.
    NotAMove {
        /// Which move.
        number: usize,
    },
    /// A move is to a square that is taken or turns nothing over, or is a pass where there is a move.
    IllegalMove {
        /// Which move.
        number: usize,
    },
    /// A move follows the end of the game.
    GameOver {
        /// Which move.
        number: usize,
    },
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str(
                "empty position: give `start`, a size such as 6x6, moves such as f5d6c3, or the squares and the mover",
            ),
            Self::Size => f.write_str("the size must be 4x4, 6x6 or 8x8"),
            Self::NotASquare { number, found } => {
                write!(f, "square {number} is {found:?}, which is not X, O or -")
            }
            Self::SquareCount { found } => {
                write!(f, "the board has {found} squares, and must have 16, 36 or 64")
            }
            Self::NoMover => f.write_str("the squares must be followed by the mover, X or O"),
            Self::NotAMove { number } => {
                write!(f, "move {number} is not `pass` or a square of this board, such as d3")
            }
            Self::IllegalMove { number } => write!(f, "move {number} is not legal"),
            Self::GameOver { number } => write!(f, "move {number} comes after the game has ended"),
        }
    }
}

impl core::error::Error for ParseError {}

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
        let text = text.trim();
        if let Some(moves) = strip_word(text, <Self as Notation>::START) {
            return play_transcript(Self::default(), moves);
        }
        let mut letters = text.chars();
        match (letters.next(), letters.next()) {
            (None, _) => Err(ParseError::Empty),
            (Some('1'..='9'), Some('.')) | (Some('a'..='z' | 'A'..='Z'), Some('1'..='9')) => {
                play_transcript(Self::default(), text)
            }
            (Some('1'..='9'), _) => {
                let (game, moves) = sized_start(text).ok_or(ParseError::Size)?;
                play_transcript(game, moves)
            }
            // A line of an `.obf` file goes on to give the moves' margins.
            _ => read_board(text.split([';']).next().unwrap_or(text).trim_end()),
        }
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

/// What follows `word`, if the text starts with it in either case.
fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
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

/// Plays moves such as `f5d6c3` or `1. F5 D6 2. C3`. Transcripts seldom show passes, so a pass that is
/// due before a move is played whether it is written or not.
fn play_transcript(mut game: Reversi, mut text: &str) -> Result<Reversi, ParseError> {
    let is_gap = |found: char| found.is_whitespace() || matches!(found, ',' | '-');
    for number in 1.. {
        text = text.trim_start_matches(is_gap);
        let unnumbered = text.trim_start_matches(|found: char| found.is_ascii_digit());
        text = unnumbered.strip_prefix('.').unwrap_or(text).trim_start_matches(is_gap);
        if text.is_empty() {
            break;
        }
        let (mv, rest) = read_move(game.shape, text).ok_or(ParseError::NotAMove { number })?;
        if game.outcome().is_some() {
            return Err(ParseError::GameOver { number });
        } else if game.legal == 0 {
            game.play(Move::PASS);
        } else if mv == Move::PASS {
            return Err(ParseError::IllegalMove { number });
        }
        if mv != Move::PASS {
            if game.legal & mv.disc() == 0 {
                return Err(ParseError::IllegalMove { number });
            }
            game.play(mv);
        }
        text = rest;
    }
    Ok(game)
}

/// The move that begins the text, and the rest of the text.
fn read_move<'a>(shape: &Shape, text: &'a str) -> Option<(Move, &'a str)> {
    if let Some(rest) = ["pass", "pa", "ps"].iter().find_map(|word| strip_word(text, word)) {
        return Some((Move::PASS, rest));
    }
    let &[column, row] = text.as_bytes().first_chunk()?;
    let column = column.to_ascii_lowercase().wrapping_sub(b'a');
    Some((Move(shape.square(column, row.wrapping_sub(b'1'))?), text.get(2..)?))
}

/// Reads the squares and the mover, which may be spelt out as `black` or `white`.
fn read_board(text: &str) -> Result<Reversi, ParseError> {
    let (before_name, name) = text.rsplit_once(char::is_whitespace).unwrap_or((text, ""));
    let (text, mover) = match name {
        _ if name.eq_ignore_ascii_case("black") => (before_name, "X"),
        _ if name.eq_ignore_ascii_case("white") => (before_name, "O"),
        _ => (text, ""),
    };
    let marks = text.chars().filter(|&found| !found.is_whitespace() && found != '/');
    let owners = (1..).zip(marks.chain(mover.chars())).map(|(number, found)| match found {
        'X' | 'x' | '*' | 'B' | 'b' => Ok(Some(Player::First)),
        'O' | 'o' | 'W' | 'w' => Ok(Some(Player::Second)),
        '-' | '.' => Ok(None),
        _ => Err(ParseError::NotASquare { number, found }),
    });
    let (marks, last) =
        owners.clone().try_fold((0usize, None), |(marks, _), owner| Ok((marks + 1, owner?)))?;

    let shape_of = |squares| match squares {
        16 => Shape::with_side(4),
        36 => Shape::with_side(6),
        _ => Shape::with_side(8).filter(|_| squares == 64),
    };
    let has_mover = !mover.is_empty() || (name.len() == 1 && last.is_some());
    let found = marks.saturating_sub(1);
    let (shape, mover) = match (shape_of(found), last) {
        (Some(shape), Some(mover)) => (shape, mover),
        (None, _) if has_mover => return Err(ParseError::SquareCount { found }),
        (None, _) if shape_of(marks).is_none() => {
            return Err(ParseError::SquareCount { found: marks });
        }
        _ => return Err(ParseError::NoMover),
    };

    // Read as the first square, a mover that comes first would shift all the others.
    let mut words = text.split_whitespace();
    let is_mark = |word: Option<&str>| word.is_some_and(|word| word.len() == 1);
    if is_mark(words.next()) && !is_mark(words.next()) {
        return Err(ParseError::NoMover);
    }

    let mut board = Board { mine: 0, theirs: 0, empty: 0 };
    for (square, owner) in squares(shape.squares).zip(owners) {
        *match owner? {
            None => &mut board.empty,
            Some(owner) if owner == mover => &mut board.mine,
            Some(_) => &mut board.theirs,
        } |= Move(square as u8).disc();
    }
    Ok(Reversi { board, legal: board.legal(), shape, mover })
}
