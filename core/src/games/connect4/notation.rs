//! A position is the columns played, numbered from 1: `4453`, `[4, 4, 5, 3]`, or `start`. On another
//! board its size comes first: `6x5`, `6x5 3342`, or with more than nine columns, `12x4 3,11,10`.
//! With the feature `connect4-boards`, the cells may stand in place of the columns.

use core::fmt::{self, Display, Write};

use super::{
    AnyConnect4, BoardError, Connect4, ParseError,
    any::replayed,
    board::Board,
    error::ONE_DIGIT_COLUMNS,
    shape::{Shape, Standard},
};
use crate::{Game, Notation, Player};

const START: &str = "start";

/// The methods of `Notation` that are the same for every board.
macro_rules! notation_methods {
    () => {
        const NAME: &'static str = "connect4";
        const START: &'static str = START;

        fn write_move(&self, column: u8, out: &mut dyn Write) -> fmt::Result {
            write_column(column, out)
        }

        fn draw(&self, marked: Option<u8>, out: &mut dyn Write) -> fmt::Result {
            draw(&self.board, marked, out)
        }

        fn player_name(player: Player) -> &'static str {
            stone_name(player)
        }
    };
}

impl Notation for Connect4 {
    type Error = ParseError;

    notation_methods!();

    fn parse(text: &str) -> Result<Self, ParseError> {
        if text.trim().chars().all(is_separator) {
            return Err(ParseError::Empty);
        }
        after_text(Self::default(), (Standard::COLUMNS, Standard::ROWS), text)
    }
}

impl Notation for AnyConnect4 {
    type Error = BoardError;

    notation_methods!();

    fn parse(text: &str) -> Result<Self, BoardError> {
        let size = text.split_once(['x', 'X', '×']);
        let size = size.and_then(|(columns, rest)| Some((number_in(columns.trim())?, rest.trim())));
        let Some((columns, rest)) = size else {
            let standard = Connect4::parse(text).map_err(BoardError::Moves)?;
            return Ok(replayed(Self::new(Standard::COLUMNS, Standard::ROWS)?, standard.record()));
        };
        let (rows, moves) = rest.split_once(is_separator).unwrap_or((rest, ""));
        let empty = Self::new(columns, number_in(rows).ok_or(BoardError::NotASize)?)?;
        after_text(empty, (columns, empty.rows()), moves).map_err(|cause| match cause {
            ParseError::NotAColumn { number, .. } => BoardError::NotAColumn { number, columns },
            cause => BoardError::Moves(cause),
        })
    }
}

impl Display for Connect4 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.board.stones == 0 {
            return f.write_str(START);
        }
        self.record().try_for_each(|column| write_column(column, f))
    }
}

impl Display for AnyConnect4 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(standard) = self.narrow() {
            return standard.fmt(f);
        }
        write!(f, "{}x{}", self.columns(), self.rows())?;
        let between = if self.columns() > ONE_DIGIT_COLUMNS { "," } else { "" };
        self.record().enumerate().try_for_each(|(index, column)| {
            f.write_str(if index == 0 { " " } else { between })?;
            write_column(column, f)
        })
    }
}

/// Plays the moves that `text` lists or implies, on a board of this `size` in columns and rows.
fn after_text<G: Game<Move = u8>>(
    mut game: G,
    size: (u8, u8),
    text: &str,
) -> Result<G, ParseError> {
    let (text, columns) = (text.trim(), size.0);
    #[cfg(feature = "connect4-boards")]
    if let Some(order) = super::layout::order_in(text, size) {
        return Ok(replayed(game, order.map_err(ParseError::Layout)?.columns()));
    }
    let inside = |open: char, close: char| text.strip_prefix([open])?.strip_suffix([close]);
    let list = inside('[', ']').or_else(|| inside('(', ')')).unwrap_or(text);
    let list = if text.eq_ignore_ascii_case(START) { "" } else { list };
    let is_one_digit = columns <= ONE_DIGIT_COLUMNS;
    let words = list.split(is_separator).flat_map(|word| word.split_inclusive(|_| is_one_digit));
    for (number, word) in (1..).zip(words) {
        let found = word.chars().next().unwrap_or_default();
        let column = number_in(word).filter(|column| (1..=columns).contains(column));
        let column = column.ok_or(ParseError::NotAColumn { number, found })?;
        if game.outcome().is_some() {
            return Err(ParseError::GameOver { number });
        }
        let mut has_room = false;
        game.moves(|legal| has_room |= legal == column - 1);
        if !has_room {
            return Err(ParseError::ColumnFull { number, column });
        }
        game.play(column - 1);
    }
    Ok(game)
}

/// The number that `digits` spell, or 255 if it is greater.
fn number_in(digits: &str) -> Option<u8> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let append = |number: u8, digit: u8| number.saturating_mul(10).saturating_add(digit & 15);
    is_number.then(|| digits.bytes().fold(0, append))
}

fn is_separator(found: char) -> bool {
    found.is_whitespace() || found == ','
}

fn write_column(column: u8, out: &mut dyn Write) -> fmt::Result {
    write!(out, "{}", u16::from(column) + 1)
}

fn stone_name(player: Player) -> &'static str {
    if player == Player::First { "X" } else { "O" }
}

fn draw<S: Shape>(board: &Board<S>, marked: Option<u8>, out: &mut dyn Write) -> fmt::Result {
    let (columns, rows) = (board.shape.columns(), board.shape.rows());
    let width = if columns > ONE_DIGIT_COLUMNS { 3 } else { 2 };
    for row in (0..rows).rev() {
        for column in 0..columns {
            let lands_here = row == 0 || board.stone(column, row - 1).is_some();
            let cell = match board.stone(column, row) {
                Some(player) => stone_name(player),
                None if marked == Some(column) && lands_here => "*",
                None => ".",
            };
            write!(out, "{cell:>width$}")?;
        }
        out.write_char('\n')?;
    }
    (1..=columns).try_for_each(|column| write!(out, "{column:width$}"))?;
    out.write_char('\n')
}
