//! A position that is written as its cells: a diagram, a row of the UCI data set, or ConnectX JSON.

use super::{
    error::LayoutError,
    reach::{Order, Stones},
    shape::{Shape, Size},
};
use crate::Player;

const QUOTES: [char; 2] = ['"', '\''];

/// The columns of a game that reaches the board in `text`. `None` if the text is not meant as a board.
pub(super) fn order_in(
    text: &str,
    (columns, rows): (u8, u8),
) -> Option<Result<Order, LayoutError>> {
    let size = Size::new(columns, rows)?;
    let stones = if text.starts_with('{') {
        json_object(text, size)
    } else if let Some(list) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        is_list_of_cells(list, size).then(|| json_list(list, size))?
    } else if is_data_set_row(text, size) {
        data_set_row(text, size)
    } else {
        has_mostly_cells(text).then(|| diagram(text, size))?
    };
    Some(stones.and_then(|stones| stones.order()))
}

fn cell_count(size: Size) -> usize {
    usize::from(size.columns()) * usize::from(size.rows())
}

/// Whose stone a character stands for, if it stands for a cell. A picture marks a move with `*`.
fn cell(mark: char) -> Option<Option<Player>> {
    match mark {
        'X' | 'x' => Some(Some(Player::First)),
        'O' | 'o' => Some(Some(Player::Second)),
        '.' | '-' | '_' | '*' | 'b' | 'B' => Some(None),
        _ => None,
    }
}

fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | ';' | '|' | '"')
}

fn has_mostly_cells(text: &str) -> bool {
    let marks = text.chars().filter(|&mark| !is_gap(mark) || mark == '|');
    let (cells, others) = marks.fold((0usize, 0usize), |(cells, others), mark| {
        let is_cell = cell(mark).is_some() || mark == '|';
        (cells + usize::from(is_cell), others + usize::from(!is_cell))
    });
    cells > others
}

/// The rows from the top, perhaps with a frame and the numbers of the columns.
fn diagram(text: &str, size: Size) -> Result<Stones, LayoutError> {
    let (columns, rows) = (size.columns(), size.rows());
    let ends_at_spaces = has_a_word_a_row(text, size);
    let ends_row = move |mark: char| matches!(mark, '/' | '\n') || ends_at_spaces && mark == ' ';
    let lines = text.split(ends_row).map(str::trim).filter(|line| !is_frame(line, columns));
    let found = lines.clone().count();
    if found != usize::from(rows) {
        return Err(LayoutError::RowCount { found, rows });
    }
    let mut stones = Stones::none(size);
    for (row, line) in (0..rows).rev().zip(lines) {
        // Where every cell has a bar on each side, an empty one may be blank.
        let is_boxed = line.chars().filter(|&mark| mark == '|').count() > columns.into();
        let mut found = 0;
        let mut last = '.';
        for mark in line.chars().filter(|mark| !mark.is_whitespace()) {
            let is_blank = is_boxed && (last, mark) == ('|', '|');
            last = mark;
            if is_blank || !is_gap(mark) {
                let owner = if is_blank { Some(None) } else { cell(mark) };
                stones.put(found, row.into(), owner.ok_or(LayoutError::NotACell { found: mark })?);
                found += 1;
            }
        }
        if found != usize::from(columns) {
            return Err(LayoutError::RowLength { row: rows - row, found, columns });
        }
    }
    Ok(stones)
}

/// Whether a line of a diagram is blank, a rule, or the columns' numbers from 0 or 1.
fn is_frame(line: &str, columns: u8) -> bool {
    let marks = line.chars().filter(|&mark| !is_gap(mark));
    let is_rule = marks.clone().all(|mark| matches!(mark, '-' | '+' | '='))
        && (line.contains(['+', '=']) || marks.clone().count() > columns.into());
    let is_legend = marks.clone().all(|mark| mark.is_ascii_digit())
        && ["0123", "1234"].iter().any(|start| marks.clone().take(4).eq(start.chars()));
    line.is_empty() || is_rule || is_legend
}

/// Whether each row is one word, as when a shell has joined them.
fn has_a_word_a_row(text: &str, size: Size) -> bool {
    let words = text.split_whitespace();
    words.clone().count() == size.rows().into()
        && words.clone().all(|word| word.len() == size.columns().into())
}

/// The letters that begin the text, with only a table's separators between them, and the rest.
fn leading_letters(text: &str) -> (impl Iterator<Item = Option<Player>>, &str) {
    let rest = text.trim_start_matches(|mark| {
        matches!(mark, 'x' | 'X' | 'o' | 'O' | 'b' | 'B' | ',' | ';' | '\t' | ' ' | '"')
    });
    (text.get(..text.len() - rest.len()).unwrap_or_default().chars().filter_map(cell), rest)
}

/// A diagram's first row would end sooner.
fn is_data_set_row(text: &str, size: Size) -> bool {
    let (letters, rest) = leading_letters(text);
    letters.count() > size.columns().into()
        && !rest.starts_with(['.', '_', '*', '/', '\n'])
        && !has_a_word_a_row(text, size)
}

/// The cells column by column from the bottom. A result may follow, or other cells of a table.
fn data_set_row(text: &str, size: Size) -> Result<Stones, LayoutError> {
    let (mut stones, mut found) = (Stones::none(size), 0);
    let rows = usize::from(size.rows()).max(1);
    for owner in leading_letters(text).0 {
        stones.put(found / rows, found % rows, owner);
        found += 1;
    }
    counted(stones, found, size)
}

fn counted(stones: Stones, found: usize, size: Size) -> Result<Stones, LayoutError> {
    let cells = cell_count(size);
    if found == cells { Ok(stones) } else { Err(LayoutError::CellCount { found, cells }) }
}

/// Whether it is not a list of moves, which has no 0, and cannot fill a board by two columns alone.
fn is_list_of_cells(list: &str, size: Size) -> bool {
    let items = list.split([',']).map(str::trim);
    let (count, has_empty) = (items.clone().count(), items.clone().any(|item| item == "0"));
    let is_long = count == cell_count(size) || has_empty && count > cell_count(size) / 2;
    items.clone().all(|item| matches!(item, "0" | "1" | "2"))
        && is_long
        && (has_empty || size.columns() > 2)
}

/// The cells row by row from the top: 0 is empty, 1 is the first player's and 2 the second's.
fn json_list(list: &str, size: Size) -> Result<Stones, LayoutError> {
    let (columns, top) = (usize::from(size.columns()).max(1), usize::from(size.rows()));
    let (mut stones, mut found) = (Stones::none(size), 0);
    for item in list.split([',']) {
        // Programs that keep a board in floats write `1.0`.
        let item = item.trim().trim_matches(QUOTES);
        let owner = match item.strip_suffix(".0").unwrap_or(item) {
            "0" => None,
            "1" => Some(Player::First),
            "2" => Some(Player::Second),
            _ => return Err(LayoutError::NotJsonBoard),
        };
        stones.put(found % columns, top.wrapping_sub(found / columns + 1), owner);
        found += 1;
    }
    counted(stones, found, size)
}

/// An observation of ConnectX, as JSON or as Python prints it.
fn json_object(text: &str, size: Size) -> Result<Stones, LayoutError> {
    let mut boards = values(text, "board");
    let board = boards.next().filter(|_| boards.next().is_none() && text.ends_with('}'));
    let list = board.and_then(|board| board.strip_prefix('[')?.split_once([']']));
    let agrees = |name, own: u8| {
        values(text, name).all(|value| {
            let digits = value.split(|mark: char| !mark.is_ascii_digit()).next();
            digits.is_some_and(|digits| digits.parse() == Ok(own))
        })
    };
    if !(agrees("columns", size.columns()) && agrees("rows", size.rows()) && agrees("inarow", 4)) {
        return Err(LayoutError::OtherRules);
    }
    let stones = json_list(list.ok_or(LayoutError::NotJsonBoard)?.0, size)?;
    let mark = if stones.mover()? == Player::First { 1 } else { 2 };
    if agrees("mark", mark) { Ok(stones) } else { Err(LayoutError::OtherMover { mark }) }
}

/// The text from each value of this key on.
fn values<'t>(text: &'t str, key: &'static str) -> impl Iterator<Item = &'t str> {
    text.match_indices(QUOTES).filter_map(move |(at, _)| {
        let rest = text.get(at + 1..)?.strip_prefix(key)?.strip_prefix(QUOTES)?;
        Some(rest.trim_start().strip_prefix(':')?.trim_start())
    })
}
