//! Decides from the first lines of a file whether it is a table, and where its positions are.

use std::ops::Range;

use super::{
    cell::CellReader,
    names,
    splitter::{Splitter, declared_separator, width},
};
use crate::{
    error::Error,
    row::{Column, Heading},
    tidy::{excerpt, trimmed},
};

/// The most lines with text that are looked at, and that one of them may take by its quoted cells.
const MAX_SAMPLE: usize = 20;
const MAX_CONTINUATION: u64 = 16;
/// The most columns that are searched for positions, and that a message lists.
const MAX_COLUMNS: usize = 256;
const MAX_LISTED: usize = 8;

pub enum Finding {
    Table(Heading),
    /// No table, or one of a single column. The positions start after the line of this number.
    Lines {
        after: u64,
    },
    /// The header on this line leaves the column in doubt.
    Doubt {
        line: u64,
        cause: Error,
    },
    /// The column that was asked for is not there.
    Missing(Error),
}

pub struct Opening {
    pub reader: CellReader,
    pub column: Option<Column>,
    pub separator: Option<u8>,
    sample: Vec<Sample>,
}

/// A line that is neither blank nor a comment.
struct Sample {
    line: u64,
    last_line: u64,
    text: String,
    separator: u8,
    cells: Vec<String>,
    is_unfinished: bool,
    /// Whether it is a position in a file that is no table.
    is_answered: bool,
}

impl Opening {
    pub fn new(reader: CellReader) -> Self {
        Self { reader, column: None, separator: None, sample: Vec::new() }
    }

    pub fn has_begun(&self) -> bool {
        !self.sample.is_empty()
    }

    /// Takes a line, and returns whether it only names the separator.
    pub fn declare(&mut self, text: &str) -> bool {
        let declared = declared_separator(text).filter(|_| !self.has_begun());
        self.separator = declared.or(self.separator);
        declared.is_some()
    }

    /// Takes any other line. A file's first position never waits for a later line, unless it follows
    /// what could be a header.
    pub fn take(&mut self, number: u64, text: &str) -> Option<Finding> {
        let (line, text) = match self.sample.pop_if(|last| last.is_unfinished) {
            Some(start) => (start.line, format!("{}\n{text}", start.text)),
            None => (number, text.to_owned()),
        };
        let mut splitter = self.splitter_for(&text);
        let (cells, entries) = (splitter.cells(&text), self.reader.alone(&text));
        // A row whose first cell is empty starts with the mark of a comment.
        let is_row = text.starts_with(';') && !text.starts_with("; ") && self.is_row(&cells);
        if width(&cells) == 0 || entries.is_empty() && !is_row {
            return None;
        }
        let is_answered = entries.iter().any(|entry| self.reader.is_answered(entry));
        let is_prose = !is_answered
            && !trimmed(&text).starts_with(['[', '{', '('])
            && (names::has_word(&text) || self.could_be_header(&cells));
        if !self.has_begun() && !is_prose && self.column.is_none() {
            return Some(Finding::Lines { after: 0 });
        }
        let is_unfinished = number - line < MAX_CONTINUATION && splitter.is_unfinished(&text);
        let (separator, last_line) = (splitter.separator, number);
        let sample = Sample { line, last_line, text, separator, cells, is_unfinished, is_answered };
        self.sample.push(sample);
        if is_unfinished { None } else { self.decide(self.sample.len() >= MAX_SAMPLE) }
    }

    /// What the lines so far show, since no more can be looked at.
    pub fn conclude(&self) -> Finding {
        self.decide(true).unwrap_or(Finding::Lines { after: 0 })
    }

    fn splitter_for(&self, text: &str) -> Splitter {
        self.separator.map_or_else(|| Splitter::for_row(text), Splitter::new)
    }

    fn is_row(&self, cells: &[String]) -> bool {
        self.column.is_some() || self.has_begun() || self.could_be_header(cells)
    }

    fn could_be_header(&self, cells: &[String]) -> bool {
        // `start` is a name as well as a position.
        let is_data = |cell: &String| {
            !trimmed(cell).chars().all(char::is_alphabetic) && self.reader.game.is_position(cell)
        };
        names::are_names(cells) && !cells.iter().take(MAX_COLUMNS).any(is_data)
    }

    fn decide(&self, is_all: bool) -> Option<Finding> {
        let last = self.sample.last()?;
        if let Some(Column::Number(number)) = self.column {
            return self.by_number(number.get() - 1, is_all);
        }
        if let Some(header) = self.named_header() {
            return self.by_name(header, is_all);
        }
        if let Some(Column::Named(name)) = &self.column {
            return is_all.then(|| self.missing(&excerpt(name)));
        }
        let fits = |header: &usize| {
            self.row(&self.sample[*header], last).len() == self.sample[*header].cells.len()
        };
        match self.likeliest_header(self.sample.len()) {
            Some(header) if is_all => Some(self.by_content(header)),
            header if last.is_answered && !header.as_ref().is_some_and(fits) => {
                Some(header.map_or(Finding::Lines { after: 0 }, |header| self.by_content(header)))
            }
            _ => is_all.then_some(Finding::Lines { after: 0 }),
        }
    }

    /// The columns whose names say that they hold the positions.
    fn named_columns(&self, sample: &Sample) -> Vec<usize> {
        let is_it = |name: &str| match &self.column {
            Some(Column::Named(wanted)) => names::is_same(name, wanted),
            _ => names::is_position(name) && !sample.is_answered,
        };
        (0..sample.cells.len()).filter(|&column| is_it(&sample.cells[column])).collect()
    }

    /// The first line that has such a name among others, or else the last that has it alone, as a
    /// title may.
    fn named_header(&self) -> Option<usize> {
        let mut named =
            (0..self.sample.len()).filter(|&at| !self.named_columns(&self.sample[at]).is_empty());
        let filled = |at: usize| self.sample[at].cells.iter().filter(|it| !trimmed(it).is_empty());
        named.clone().find(|&at| filled(at).count() > 1).or(named.next_back())
    }

    /// The first of the widest lines of names, among so many.
    fn likeliest_header(&self, lines: usize) -> Option<usize> {
        let is_header =
            |sample: &Sample| !sample.is_answered && self.could_be_header(&sample.cells);
        let headers = (0..lines).filter(|&at| is_header(&self.sample[at]));
        headers.rev().max_by_key(|&at| width(&self.sample[at].cells))
    }

    fn by_name(&self, at: usize, is_all: bool) -> Option<Finding> {
        let (header, rows) = (&self.sample[at], &self.sample[at + 1..]);
        let has_position = |row: &Sample| row.is_answered;
        if width(&header.cells) == 1 {
            if rows.iter().any(has_position) {
                return Some(Finding::Lines { after: header.last_line });
            }
            // It may yet turn out to be a title.
            let below = self.likeliest_header(self.sample.len()).filter(|&below| below > at);
            let below = below.filter(|_| self.column.is_none());
            let alone = Finding::Lines { after: header.last_line };
            return is_all.then(|| below.map_or(alone, |below| self.by_content(below)));
        }
        let named = self.named_columns(header);
        let Some(first) = rows.first().map(|row| self.row(header, row)) else {
            return is_all.then(|| self.table(header, named[0]..named[0] + 1));
        };
        // The lines do not use the header's separator.
        let is_apart = named[0] > 0 && rows[0].is_answered || trimmed(&first[0]).contains(' ');
        if first.len() == 1 && is_apart && self.column.is_none() {
            return Some(Finding::Lines { after: 0 });
        }
        let holds =
            |column: &usize| first.get(*column).is_some_and(|it| self.reader.holds_position(it));
        let filled = Vec::from_iter(named.iter().copied().filter(holds));
        let columns = if filled.is_empty() || self.column.is_some() { named } else { filled };
        Some(self.one_of(header, columns.into_iter().map(|column| column..column + 1).collect()))
    }

    fn by_content(&self, at: usize) -> Finding {
        let header = &self.sample[at];
        let rows = Vec::from_iter(self.sample[at + 1..].iter().map(|row| self.row(header, row)));
        let rows = || rows.iter().filter(|row| row.len() > 1 && width(row) <= header.cells.len());
        let first = usize::from(names::is_index(&header.cells[0]));
        let holds = |column: &usize| {
            !names::is_index(&header.cells[*column])
                && rows()
                    .any(|row| row.get(*column).is_some_and(|it| self.reader.holds_position(it)))
        };
        let columns = (0..header.cells.len().min(MAX_COLUMNS)).filter(holds);
        let mut places = Vec::from_iter(columns.map(|column| column..column + 1));

        let game = &self.reader.game;
        let is_spread = |row: &Vec<String>| {
            let whole = game.canonical(&row[first..].join(","));
            width(row) > first + 1 && whole.is_ok() && whole != game.canonical(&row[first])
        };
        places.extend(rows().any(is_spread).then_some(first..header.cells.len()));
        if !places.is_empty() {
            self.one_of(header, places)
        } else if rows().next().is_some() {
            let cause =
                Error::new("no column under this header starts with a position of the game");
            Finding::Doubt { line: header.line, cause }
        } else {
            Finding::Lines { after: 0 }
        }
    }

    fn by_number(&self, column: usize, is_all: bool) -> Option<Finding> {
        let holds =
            |row: &Sample| row.cells.get(column).is_some_and(|it| self.reader.holds_position(it));
        let has_position = self.sample.last().is_some_and(holds);
        if !has_position && !is_all {
            return None;
        }
        let above = self.sample.len() - usize::from(has_position);
        let header =
            self.named_header().filter(|&at| at < above && width(&self.sample[at].cells) > column);
        let header = header.or(self.likeliest_header(above)).map(|at| &self.sample[at]);
        let widest = self.sample.iter().max_by_key(|row| row.cells.len())?;
        let model = header.filter(|header| column < header.cells.len());
        Some(match model {
            Some(header) => self.table(header, column..column + 1),
            None if column >= widest.cells.len() => self.missing(&(column + 1).to_string()),
            None => {
                let row = if has_position { self.sample.last()? } else { widest };
                let names =
                    (1..=row.cells.len()).map(|number| format!("column {number}")).collect();
                Finding::Table(Heading { names, line: 0, ..self.heading(row, column..column + 1) })
            }
        })
    }

    /// The cells of a row, by the separator of its header.
    fn row(&self, header: &Sample, row: &Sample) -> Vec<String> {
        match header.separator == row.separator {
            true => row.cells.clone(),
            false => Splitter::new(header.separator).cells(&row.text),
        }
    }

    fn heading(&self, header: &Sample, position: Range<usize>) -> Heading {
        Heading {
            names: header.cells.clone(),
            line: header.last_line,
            position,
            separator: header.separator,
            declares_separator: self.separator.is_some(),
        }
    }

    fn table(&self, header: &Sample, position: Range<usize>) -> Finding {
        Finding::Table(self.heading(header, position))
    }

    fn one_of(&self, header: &Sample, places: Vec<Range<usize>>) -> Finding {
        if let [only] = &places[..] {
            return self.table(header, only.clone());
        }
        let describe = |place: &Range<usize>| match place.len() {
            1 => format!("column {}, {}", place.end, excerpt(trimmed(&header.cells[place.start]))),
            _ => "the whole row".into(),
        };
        let cause = Error::new(format_args!(
            "the position could be in {}: give its name or number as the `column`",
            listed(places.iter().map(describe), ", or ")
        ));
        match self.column {
            Some(_) => Finding::Missing(cause),
            None => Finding::Doubt { line: header.line, cause },
        }
    }

    fn missing(&self, column: &str) -> Finding {
        let header = self.likeliest_header(self.sample.len());
        Finding::Missing(match header.map(|at| &self.sample[at].cells) {
            Some(names) => Error::new(format_args!(
                "there is no column {column}: the header has {}",
                listed(names.iter().map(|name| excerpt(trimmed(name))), ", ")
            )),
            None => Error::new(format_args!("there is no column {column}, and no header")),
        })
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>, between: &str) -> String {
    let more = (items.len() > MAX_LISTED).then(|| "…".to_owned());
    Vec::from_iter(items.take(MAX_LISTED).chain(more)).join(between)
}
