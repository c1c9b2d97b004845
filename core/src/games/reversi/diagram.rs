//! A position that is written as its squares.

use super::{
    Move, ParseError, Reversi,
    board::{Board, squares},
    shape::Shape,
};
use crate::Player;

/// Reads the squares and the mover, which may be spelt out as `black` or `white`.
pub(super) fn read_board(text: &str) -> Result<Reversi, ParseError> {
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
