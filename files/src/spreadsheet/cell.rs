//! Reads one cell or line by itself.

use std::sync::Arc;

use crate::{
    error::Error,
    format::{Entry, Found, NewFormat},
    lines::Line,
    syntax::Syntax,
    tidy::{is_number, trimmed, unquoted},
};

/// A float keeps this many.
const EXACT_DIGITS: usize = 15;

#[derive(Clone)]
pub struct CellReader {
    pub game: Arc<dyn Syntax>,
    /// The game's own, so that a cell can hold whatever its files can.
    pub format: NewFormat,
    pub keeps_records: bool,
}

impl CellReader {
    /// The entries of a file that has only this text.
    pub fn alone(&self, text: &str) -> Found {
        let (mut format, mut found) = ((self.format)(Arc::clone(&self.game)), Found::new());
        if self.keeps_records {
            format.keep_records();
        }
        for (number, line) in (1..).zip(text.split('\n')) {
            format.read(number, Line::Text(line.into()), &mut found);
        }
        format.finish(&mut found);
        found
    }

    pub fn is_answered(&self, entry: &Entry) -> bool {
        entry.text.as_ref().is_ok_and(|text| self.game.is_position(text))
    }

    pub fn read(&self, cell: &str) -> Entry {
        let text = unguarded(cell);
        if text.is_empty() {
            return Entry::new(0, Err(Error::new("the cell is empty")));
        }
        let Err(cause) = self.game.canonical(text) else {
            // The game would read a score as more moves.
            let scored = text.contains(' ').then(|| self.alone(text).pop_front()).flatten();
            return scored
                .filter(|it| it.score.is_some())
                .unwrap_or(Entry::new(0, Ok(text.into())));
        };
        // A column of digits that has an empty cell is saved by pandas as floats.
        let digits = text.strip_suffix(".0").filter(|it| is_number(it) && it.len() <= EXACT_DIGITS);
        let mut found = self.alone(digits.unwrap_or(text));
        match found.pop_front() {
            Some(only) if found.is_empty() && self.is_answered(&only) => only,
            Some(only) if only.text.is_err() => only,
            _ => Entry::new(0, Err(cause)),
        }
    }

    pub fn holds_position(&self, cell: &str) -> bool {
        self.read(cell).text.is_ok()
    }
}

/// Without what tells a spreadsheet that it is text: `'4453` or `="4453"`.
fn unguarded(cell: &str) -> &str {
    let cell = unquoted(cell);
    let formula = || cell.strip_prefix("=\"")?.strip_suffix('"');
    cell.strip_prefix('\'').or_else(formula).map_or(cell, trimmed)
}
