//! What the numbers on one line of a Connect Four file can be, by their shape alone.

use crate::tidy::{QUOTES, is_number, trimmed};

const CELLS: usize = 42;
/// The longest number that is taken for an index when an empty cell follows it.
const INDEX_DIGITS: usize = 3;
/// On a wider board a column can take two digits.
const ONE_DIGIT_COLUMNS: u32 = 9;

/// A line that has the shape of a position and a score.
pub struct Split<'t> {
    pub text: &'t str,
    pub moves: &'t str,
    pub score: i32,
    pub has_sign: bool,
    /// Whether two counts follow, as Pons's solver prints them.
    pub has_counts: bool,
}

impl<'t> Split<'t> {
    pub fn of(text: &'t str) -> Option<Self> {
        let (moves, (gap, score), has_counts) = match cells(text)[..] {
            [("", moves), score] => (moves, score, false),
            [("", moves), score, (_, nodes), (_, time)]
                if is_number(nodes) && is_number(time) && nodes.len() + time.len() > 2 =>
            {
                (moves, score, true)
            }
            _ => return None,
        };
        if hides_cell(gap) && moves.len() <= INDEX_DIGITS {
            return None;
        }
        let has_sign = !is_number(score);
        Some(Self {
            text,
            moves,
            score: score.replace('−', "-").parse().ok()?,
            has_sign,
            has_counts,
        })
    }

    pub fn is_plausible(&self) -> bool {
        let is_start = self.moves.eq_ignore_ascii_case("start");
        let stones = if is_start { 0 } else { self.moves.len() };
        (is_start || is_number(self.moves))
            && (self.has_sign || self.score.unsigned_abs() as usize <= greatest_score(stones))
    }
}

/// A score is at most the stones that the winner has not yet played.
fn greatest_score(stones: usize) -> usize {
    (CELLS + 1).saturating_sub(stones) / 2
}

pub fn is_score_of_start(text: &str) -> bool {
    text.parse().is_ok_and(|score: usize| score <= greatest_score(0))
}

pub fn starts_with_zero_cell(text: &str) -> bool {
    matches!(cells(text)[..], [(_, "0"), _, ..])
}

pub fn is_list_and_signed_score(text: &str) -> bool {
    matches!(cells(text)[..], [_, _, .., (_, last)] if last.strip_prefix(['-', '+']).is_some_and(is_number))
}

/// What stands between the moves of a list.
#[derive(Clone, Copy)]
pub enum Gap {
    /// They are one word.
    None,
    Spaces,
    Comma,
}

/// Nothing, unless the moves are evenly set out: in one word, one by one, or in spaced pairs.
pub fn gap_of_list(text: &str) -> Option<Gap> {
    let (is_wide, moves) = after_size(text).unwrap_or((false, text));
    let cells = cells(moves.trim_matches(['[', ']', '(', ')', ' ']));
    let (first, gap, last) = match cells[..] {
        [] | [("", _)] => return Some(Gap::None),
        [("", first), (gap, _), ..] => (first, gap, cells[cells.len() - 1].1),
        _ => return None,
    };
    let (kind, longest) = match gap.trim_matches(|c: char| c != '\t' && c.is_whitespace()) {
        "" => (Gap::Spaces, 2),
        "," => (Gap::Comma, 1),
        _ => return None,
    };
    let is_even = |other: &str| match kind {
        Gap::Comma => other.trim_matches(' ') == ",",
        _ => other.chars().count() == gap.chars().count() && !other.contains(['\t', ',']),
    };
    let are_alike = cells[..cells.len() - 1].iter().all(|(_, cell)| cell.len() == first.len())
        && last.len() <= first.len()
        && first.len() <= longest;
    (cells[1..].iter().all(|(gap, _)| is_even(gap)) && (is_wide || are_alike)).then_some(kind)
}

/// Whether a position is written as its moves, not as its cells.
pub fn is_list(position: &str) -> bool {
    let moves = after_size(position).map_or(position, |(_, moves)| moves);
    let cells = cells(moves.trim_matches(['[', ']', '(', ')', ' ']));
    let is_full_board =
        cells.len() == CELLS && cells.iter().all(|(_, cell)| matches!(*cell, "1" | "2"));
    !is_full_board && cells.iter().all(|(_, cell)| is_number(cell) && *cell != "0")
}

pub fn is_wide(position: &str) -> bool {
    after_size(position).is_some_and(|(is_wide, _)| is_wide)
}

/// Whether the board whose size starts the text is wide, and the text of its moves.
fn after_size(text: &str) -> Option<(bool, &str)> {
    let (columns, rest) = text.split_once(['x', 'X', '×'])?;
    let rest = trimmed(rest).trim_start_matches(|c: char| c.is_ascii_digit());
    let moves = rest.strip_prefix(is_separator).unwrap_or(rest);
    Some((trimmed(columns).parse::<u32>().ok()? > ONE_DIGIT_COLUMNS, trimmed(moves)))
}

/// Each cell that is not empty, after the separators that come before it.
pub fn cells(mut text: &str) -> Vec<(&str, &str)> {
    let is_gap = |c| is_separator(c) || QUOTES.contains(&c);
    let mut cells = Vec::new();
    while let Some(start) = text.find(|c| !is_gap(c)) {
        let (gap, rest) = text.split_at(start);
        let (cell, rest) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        cells.push((gap.trim_matches(QUOTES), cell.trim_matches(QUOTES)));
        text = rest;
    }
    cells
}

pub fn hides_cell(gap: &str) -> bool {
    gap.matches([',', ';']).count() > 1 || gap.matches('\t').count() > 1
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == ',' || character == ';'
}
