//! Reads the rows under a header.

use std::{mem, sync::Arc};

use super::{
    cell::CellReader,
    names,
    splitter::{Splitter, width},
};
use crate::{
    error::Error,
    format::{Entry, Found},
    lines::{Line, MAX_LINE, too_long},
    row::{Heading, Row},
    tidy::{excerpt, trimmed},
};

/// The most lines that a row may take.
const MAX_ROW_LINES: usize = 256;

pub struct Rows {
    heading: Arc<Heading>,
    splitter: Splitter,
    reader: CellReader,
    /// The columns that say whose turn it is, and what the position scores.
    mover: Option<usize>,
    score: Option<usize>,
    /// The lines of a row whose quoted cell has not ended.
    unfinished: Vec<(u64, String)>,
}

impl Rows {
    pub fn new(heading: Heading, reader: CellReader) -> Self {
        let column = |is_it: fn(&str) -> bool| heading.names.iter().position(|name| is_it(name));
        Self {
            mover: column(names::is_mover),
            score: column(names::is_score),
            splitter: Splitter::new(heading.separator),
            heading: Arc::new(heading),
            reader,
            unfinished: Vec::new(),
        }
    }

    pub fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        let Line::Text(text) = line else {
            self.finish(found);
            return found.push_back(self.in_row(Entry::new(number, Err(too_long())), Vec::new()));
        };
        if self.unfinished.is_empty() && self.is_comment(&text) {
            return;
        }
        self.unfinished.push((number, text));
        let text = Vec::from_iter(self.unfinished.iter().map(|(_, text)| &**text)).join("\n");
        if text.len() > MAX_LINE || self.unfinished.len() > MAX_ROW_LINES {
            return self.abandon(found);
        }
        if self.splitter.is_unfinished(&text) {
            return;
        }
        let cells = self.splitter.cells(&text);
        // A stray quote must not swallow the rows as far as the next one.
        let is_quoted =
            |cell: &String| text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if !cells.iter().filter(|cell| cell.contains('\n')).all(is_quoted) {
            return self.abandon(found);
        }
        let line = mem::take(&mut self.unfinished)[0].0;
        // Files that were joined repeat their header.
        let names = self.heading.names.iter().map(|name| trimmed(name));
        if width(&cells) > 0 && !cells.iter().map(|cell| trimmed(cell)).eq(names) {
            let entry = Entry { line, last_line: number, ..self.position_in(&cells) };
            found.push_back(self.in_row(entry, cells));
        }
    }

    pub fn finish(&mut self, found: &mut Found) {
        while !self.unfinished.is_empty() {
            self.abandon(found);
        }
    }

    /// Refuses the line that opened a quote, and reads those after it again.
    fn abandon(&mut self, found: &mut Found) {
        let mut lines = mem::take(&mut self.unfinished).into_iter();
        if let Some((number, text)) = lines.next() {
            let entry = Entry::new(number, Err(Error::new("a cell's opening \" is never closed")));
            let cells = self.splitter.cells(&text);
            found.push_back(self.in_row(entry, cells));
        }
        lines.for_each(|(number, text)| self.read(number, Line::Text(text), found));
    }

    /// A row's first cell may be empty or start with a mark, so a comment must be plainly one.
    fn is_comment(&mut self, text: &str) -> bool {
        let text = text.trim_start_matches([' ', '\u{feff}']);
        text.starts_with(['#', '%', '/', ';', '`'])
            && (["# ", "% ", "//"].iter().any(|mark| text.starts_with(mark))
                || self.splitter.cells(text).len() == 1)
            && self.reader.alone(text).is_empty()
    }

    fn position_in(&self, cells: &[String]) -> Entry {
        let Heading { names, position, line, .. } = &*self.heading;
        if *line > 0 && width(cells) > names.len() {
            return Entry::new(0, Err(too_wide(width(cells), names.len())));
        }
        let cell = |column: usize| cells.get(column).map_or("", |cell| trimmed(cell));
        let text = Vec::from_iter(position.clone().map(cell)).join(",");
        // A number would be read as one more move.
        let mover = self.mover.map(cell).filter(|mover| !mover.contains(char::is_numeric));
        let whole = mover.map(|mover| self.reader.read(&format!("{text} {mover}")));
        let whole = whole.filter(|whole| !text.is_empty() && whole.text.is_ok());
        let mut entry = whole.unwrap_or_else(|| self.reader.read(&text));
        if let (Err(cause), 1, 1..) = (&mut entry.text, position.len(), line) {
            *cause = Error::new(format_args!("under {}: {cause}", excerpt(&names[position.start])));
        }
        let score = self.score.and_then(|column| cell(column).parse().ok());
        Entry { score: score.or(entry.score), ..entry }
    }

    fn in_row(&self, entry: Entry, mut cells: Vec<String>) -> Entry {
        let columns = self.heading.names.len();
        cells.resize(width(&cells).max(columns), String::new());
        let last =
            cells.split_off(columns - 1).join(&char::from(self.heading.separator).to_string());
        cells.push(last);
        Entry { row: Some(Row { heading: Arc::clone(&self.heading), cells }), ..entry }
    }
}

fn too_wide(cells: usize, columns: usize) -> Error {
    Error::new(format_args!(
        "the row has {cells} cells, and the header {columns}: put quotes around a cell that holds \
         the separator"
    ))
}
