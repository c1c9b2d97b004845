//! Domineering positions and moves as text.

use core::fmt::{self, Display, Write};

use super::{Domineering, Error, Knowledge, SquareSet};
use crate::{Notation, Player};

const FREE: char = '.';
const COVERED: char = '#';
const ROW_SEPARATORS: [char; 2] = ['/', '|'];
const MOVERS: [([&str; 4], Player); 2] = [
    (["l", "v", "left", "vertical"], Player::First),
    (["r", "h", "right", "horizontal"], Player::Second),
];

impl<B: SquareSet, K: Knowledge> Notation for Domineering<B, K> {
    const NAME: &'static str = "domineering";
    const START: &'static str = "8x8";
    type Error = Error;

    fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_end_matches(is_separator).trim_start();
        let (board, rest) = match text.chars().next().ok_or(Error::NoBoard)? {
            '0'..='9' => read_size(text)?,
            _ => read_diagram(text)?,
        };
        let mover = read_mover(rest)?;
        Self::from_covered(board.rows, board.columns, board.covered, mover)
    }

    fn write_move(&self, mv: B::Move, out: &mut dyn Write) -> fmt::Result {
        let [(row, column), (last_row, last_column)] = self.squares(mv);
        write!(out, "{}{}-{}{}", Letters(column), row + 1, Letters(last_column), last_row + 1)
    }

    fn draw(&self, marked: Option<B::Move>, out: &mut dyn Write) -> fmt::Result {
        let margin = self.rows().checked_ilog10().unwrap_or(0) as usize + 1;
        let width = if self.columns() > 26 { 3 } else { 2 };
        let squares = marked.map(|mv| self.squares(mv));
        let mark = if self.mover == Player::First { 'V' } else { 'H' };
        write!(out, "{:margin$}", "")?;
        for column in 0..self.columns() {
            let padding = width - usize::from(column >= 26) - 1;
            write!(out, "{:padding$}{}", "", Letters(column))?;
        }
        for row in 0..self.rows() {
            write!(out, "\n{:margin$}", row + 1)?;
            for column in 0..self.columns() {
                let is_marked = squares.is_some_and(|both| both.contains(&(row, column)));
                write!(out, "{:>width$}", if is_marked { mark } else { self.symbol(row, column) })?;
            }
        }
        writeln!(out)
    }

    fn player_name(player: Player) -> &'static str {
        match player {
            Player::First => "Left",
            Player::Second => "Right",
        }
    }
}

impl<B: SquareSet, K: Knowledge> Display for Domineering<B, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.covered() == B::NONE {
            write!(f, "{}x{}", self.rows(), self.columns())?;
        } else {
            for row in 0..self.rows() {
                f.write_str(if row == 0 { "" } else { "/" })?;
                (0..self.columns())
                    .try_for_each(|column| f.write_char(self.symbol(row, column)))?;
            }
        }
        f.write_str(if self.mover == Player::First { " L" } else { " R" })
    }
}

impl<B: SquareSet, K: Knowledge> Domineering<B, K> {
    fn symbol(&self, row: u32, column: u32) -> char {
        if self.is_covered(row, column) { COVERED } else { FREE }
    }
}

/// A column's name: a to z, then aa, ab and so on.
struct Letters(u32);

impl Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |index: u32| char::from(b'a' + (index % 26) as u8);
        if let Some(first) = (self.0 / 26).checked_sub(1) {
            f.write_char(letter(first))?;
        }
        f.write_char(letter(self.0))
    }
}

/// A board as read, not yet checked against any limit.
struct Board<B> {
    rows: u32,
    columns: u32,
    covered: B,
}

impl<B> Board<B> {
    fn end_row(&mut self, length: u32) -> Result<(), Error> {
        self.rows += 1;
        if self.rows == 1 {
            self.columns = length;
        }
        if length != self.columns {
            return Err(Error::RaggedRow { row: self.rows, found: length, expected: self.columns });
        }
        Ok(())
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ROW_SEPARATORS.contains(&character)
}

/// Reads `ROWSxCOLUMNS`, and returns the text after it.
fn read_size<B: SquareSet>(text: &str) -> Result<(Board<B>, &str), Error> {
    let (rows, rest) = read_number(text)?;
    let rest = rest.trim_start().strip_prefix(['x', 'X', '×']).ok_or(Error::MalformedSize)?;
    let (columns, rest) = read_number(rest.trim_start())?;
    Ok((Board { rows, columns, covered: B::NONE }, rest))
}

fn read_number(text: &str) -> Result<(u32, &str), Error> {
    let digits = text.chars().map_while(|character| character.to_digit(10));
    let number = digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit));
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    Ok((number.ok_or(Error::MalformedSize)?, rest))
}

/// Reads rows of no more squares than `B` holds, and returns the text after them.
fn read_diagram<B: SquareSet>(text: &str) -> Result<(Board<B>, &str), Error> {
    let rest =
        text.trim_start_matches(|next| next == FREE || next == COVERED || is_separator(next));
    let diagram = text.strip_suffix(rest).unwrap_or(text).trim_matches(is_separator);
    if !rest.is_empty() && mover_named(rest).is_none() {
        // Say what is wrong with the stray text before complaining of the row that it cut short.
        let is_last_word = text.strip_suffix(rest).is_some_and(|read| read.ends_with(' '))
            && rest.chars().all(char::is_alphabetic);
        let stray = rest.chars().next().filter(|_| !is_last_word);
        return Err(stray.map_or(Error::UnknownMover, Error::UnknownCharacter));
    }
    if diagram.is_empty() {
        return Err(Error::NoBoard);
    }
    let mut board = Board { rows: 0, columns: 0, covered: B::NONE };
    let mut squares = 0;
    let lines = diagram.split(['\n', '\r']).map(|line| line.trim_matches(is_separator));
    for row in lines.filter(|line| !line.is_empty()).flat_map(|line| line.split(ROW_SEPARATORS)) {
        let start = squares;
        for symbol in row.chars().filter(|symbol| !symbol.is_whitespace()) {
            if squares >= B::CAPACITY {
                return Err(Error::TooLarge { limit: B::CAPACITY });
            }
            if symbol == COVERED {
                board.covered = board.covered | B::ONE.ahead(squares);
            }
            squares += 1;
        }
        board.end_row(squares - start)?;
    }
    Ok((board, rest))
}

fn mover_named(word: &str) -> Option<Player> {
    let is_named = |names: &[&str; 4]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    MOVERS.iter().find(|(names, _)| is_named(names)).map(|&(_, player)| player)
}

fn read_mover(text: &str) -> Result<Player, Error> {
    let word = text.trim_start_matches(is_separator);
    match word.chars().next() {
        None => Ok(Player::First),
        Some(first) if first.is_alphabetic() => mover_named(word).ok_or(Error::UnknownMover),
        Some(first) => Err(Error::UnknownCharacter(first)),
    }
}
