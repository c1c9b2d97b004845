//! Finds a line's position among what separators set beside it, or says why that is in doubt.

use super::{
    error::{Error, Result},
    syntax::Syntax,
    tidy::{self, QUOTES, excerpt, is_number, trimmed, unquoted},
};

/// The most cells of a line that are looked into, since each costs a parse.
const MAX_CELLS: usize = 64;

/// The text that a line gives the game's parser: empty if it is blank or a comment.
pub fn position_on<'l>(line: &'l str, game: &dyn Syntax) -> Result<&'l str> {
    let text = tidy::bare_line(line, game);
    if text.is_empty() {
        let cell = trimmed(line).strip_prefix(';').map(|row| row.trim_start_matches(';'));
        let cell = cell.and_then(|row| row.split(';').next()).unwrap_or_default();
        if !cell.starts_with(char::is_whitespace) && game.is_position(unquoted(cell)) {
            return Err(Error::new(format_args!(
                "{} could be a comment, or a row whose first cell is empty: put a space after \
                 the `;`, or remove it",
                excerpt(trimmed(line))
            )));
        }
    }
    before_semicolon(text, game)
}

/// Cuts at the last `;` that leaves a position, unless the game reads the whole text.
fn before_semicolon<'t>(text: &'t str, game: &dyn Syntax) -> Result<&'t str> {
    let cuts = Vec::from_iter(text.match_indices(';').map(|(at, _)| at).take(MAX_CELLS));
    if cuts.is_empty() || game.is_position(text) {
        return Ok(text);
    }
    let head = |at: usize| tidy::first_cell(trimmed(&text[..at]), game);
    let cut = cuts.iter().rev().find_map(|&at| Some((at, game.canonical(head(at)).ok()?)));
    let Some((at, position)) = cut else {
        return Ok(if head(cuts[0]).is_empty() { text } else { head(cuts[0]) });
    };
    let is_other = |text: &str| game.canonical(text).is_ok_and(|other| other != position);
    let is_more = |cell: &str| {
        let said = unquoted(cell).trim_end_matches(" to move").trim_end_matches(" to play");
        let continues = |gap| is_other(&format!("{}{gap}{said}", head(at)));
        is_number(cell) || !said.is_empty() && (is_other(said) || continues(' ') || continues(','))
    };
    match text[at + 1..].split(';').take(MAX_CELLS).find(|cell| is_more(cell)) {
        None => Ok(head(at)),
        Some(cell) => Err(Error::new(format_args!(
            "{} after the `;` could be a comment, or part of the position: remove the `;`, or \
             write `//` for it",
            excerpt(trimmed(cell))
        ))),
    }
}

/// Refuses a row of a table that the game would read as one position, if some of its cells are
/// another. A row under a header needs less to be taken for one.
pub fn refuse_row(text: &str, has_header: bool, game: &dyn Syntax) -> Result<()> {
    let separator = if text.contains('\t') { '\t' } else { ',' };
    let (Some((first, rest)), Some((front, last))) =
        (text.split_once(separator), text.rsplit_once(separator))
    else {
        return Ok(());
    };
    let whole = match game.canonical(text) {
        Ok(whole) if has_header || whole != text => whole,
        _ => return Ok(()),
    };
    let [first, rest, front, last] = [first, rest, front, last].map(trimmed);
    let is_other = |part: &str| game.canonical(part).is_ok_and(|other| other != whole);
    let has_words = |cell: &str| trimmed(cell).contains(char::is_whitespace);
    let is_row = has_header || separator == '\t';
    // Commas also part the items of a list, but those are all alike.
    let has_cells = is_row || !whole.contains(',');
    let is_pair = has_cells && first == front && game.after(game.start_text(), first).is_err();

    let follows_index = is_row || has_cells && rest.split(',').next().is_some_and(has_words);
    let has_answer = || match game.after(front, last) {
        Ok(_) => is_row || is_pair,
        Err(_) => {
            is_number(last.trim_start_matches('-')) && (is_row || is_pair && has_words(first))
        }
    };
    if first.is_empty() || follows_index && is_other(rest) || is_other(front) && has_answer() {
        return Err(could_be_row(text));
    }
    Ok(())
}

pub fn could_be_row(text: &str) -> Error {
    Error::new(format_args!(
        "{} could be one position, or a row of a table with other cells: give the position alone, \
         or its `column`",
        excerpt(text)
    ))
}

/// The separator and the width of a table, as one of its lines shows them.
#[derive(Clone, Copy)]
pub struct Shape {
    separator: char,
    width: usize,
}

impl Shape {
    pub fn of(line: &str) -> Self {
        let separator = ['\t', ';', ','].into_iter().find(|&mark| line.contains(mark));
        let mut shape = Self { separator: separator.unwrap_or(' '), width: 0 };
        shape.width = shape.cells(line).count();
        shape
    }

    /// Of a line that is no position, if it names two columns or more.
    pub fn of_header(line: &str) -> Option<Self> {
        let shape = Self::of(line);
        let is_name = |cell: &str| cell.starts_with(|c: char| c.is_alphabetic() || c == '#');
        let mut cells = shape.cells(line);
        // The column of an index often has no name.
        let names_first = cells.next().is_some_and(|first| first.is_empty() || is_name(first));
        (names_first && cells.any(|cell| !cell.is_empty())).then_some(shape)
    }

    /// Whether `line` could be a row of this table. One may lack its last cells.
    pub fn fits(self, line: &str) -> bool {
        let Self { separator, width } = Self::of(line);
        let least = if separator == ' ' { self.width } else { 2 };
        separator == self.separator && (least..=self.width).contains(&width)
    }

    fn cells(self, line: &str) -> impl Iterator<Item = &str> {
        let cells = line.split(self.separator).map(|cell| trimmed(cell).trim_matches(QUOTES));
        cells.filter(move |cell| self.separator != ' ' || !cell.is_empty())
    }
}
