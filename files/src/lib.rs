//! Positions and game records as people type and save them. The `plybound` command and the Python
//! package read their files with this crate.
//!
//! [`decode`] and [`Lines`] turn bytes into lines. The game's [`Format`] turns those into entries,
//! so that every line but a blank or a comment ends in an answer or an error.

mod cells;
mod connect4;
pub mod decode;
mod error;
mod format;
mod lines;
mod one_a_line;
mod passage;
mod pdn;
mod positions;
mod record;
mod reversi;
mod row;
mod spreadsheet;
mod syntax;
mod tidy;

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use error::{Error, unreadable};
pub use format::{Entry, Format, Found, NewFormat};
pub use lines::{Line, Lines, stdin_lines};
pub use positions::{Positions, Record};
pub use record::GameRecord;
pub use row::{Column, Heading, Row};
pub use spreadsheet::Spreadsheet;
pub use syntax::Syntax;
pub use tidy::is_number;

use plybound_analysis::{Position, Rules};

use connect4::Boards;
use error::Result;
use lines::{MAX_LINE, too_long};
use one_a_line::OneALine;
use pdn::Pdn;
use reversi::Records;
use tidy::unquoted;

/// The formats that a game can name without bringing one.
pub const BUILT_IN: [(&str, NewFormat); 3] = [
    ("checkers", |game| Box::new(Spreadsheet::new(game, |game| Box::new(Pdn::new(game))))),
    ("connect4", |game| Box::new(Spreadsheet::new(game, |game| Box::new(Boards::new(game))))),
    ("reversi", |game| Box::new(Spreadsheet::new(game, |game| Box::new(Records::new(game))))),
];

const FOR_ANY_GAME: NewFormat =
    |game| Box::new(Spreadsheet::new(game, |game| Box::new(OneALine::new(game))));

/// The one of `formats` that has this name, or else one position to a line or a row.
pub fn format_named(formats: &[(&str, NewFormat)], name: &str) -> NewFormat {
    let known = formats.iter().find(|(known, _)| *known == name);
    known.map_or(FOR_ANY_GAME, |&(_, format)| format)
}

/// A reader of one file by `format`, or of one `column` of it.
pub fn reader(format: NewFormat, game: Arc<dyn Syntax>, column: Option<Column>) -> Box<dyn Format> {
    let mut reader = format(Arc::clone(&game));
    if let Some(column) = column.filter(|column| !reader.choose_column(column)) {
        reader = Box::new(Spreadsheet::new(game, format));
        reader.choose_column(&column);
    }
    reader
}

/// The position given as an argument, or else the game's start.
pub fn position(rules: &Rules, text: Option<&str>) -> Result<Position> {
    match text {
        Some(text) if text.len() > MAX_LINE => Err(too_long()),
        _ => rules.parse(text.map_or(rules.start(), unquoted)).map_err(Error::new),
    }
}

/// The entries of a file, read as they are asked for. An error ends them.
pub struct Entries {
    path: PathBuf,
    reader: EntryReader,
}

impl Entries {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, format: Box<dyn Format>) -> Result<Self> {
        let text = decode::open(path).map_err(|cause| unreadable(path, &cause))?;
        Ok(Self { path: path.into(), reader: EntryReader::new(text, format) })
    }

    /// Has every entry carry its game's [record](Entry::record), if the file gives one. Call it
    /// before reading.
    #[must_use]
    pub fn with_records(mut self) -> Self {
        self.reader.keeps_records = true;
        self
    }
}

impl Iterator for Entries {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        Some(self.reader.next()?.map_err(|cause| unreadable(&self.path, &cause)))
    }
}

struct EntryReader {
    lines: Lines,
    format: Box<dyn Format>,
    found: Found,
    ended: bool,
    keeps_records: bool,
}

impl EntryReader {
    fn new(text: decode::Reader, format: Box<dyn Format>) -> Self {
        Self {
            lines: Lines::new(text),
            format,
            found: Found::new(),
            ended: false,
            keeps_records: false,
        }
    }

    fn next(&mut self) -> Option<io::Result<Entry>> {
        if self.keeps_records && self.lines.number == 0 {
            self.format.keep_records();
        }
        while self.found.is_empty() && !self.ended {
            match self.lines.next() {
                Ok(Some(line)) => self.format.read(self.lines.number, line, &mut self.found),
                Ok(None) => {
                    self.ended = true;
                    self.format.finish(&mut self.found);
                }
                // What is held back could have meant something else, had the rest been read.
                Err(cause) => {
                    self.ended = true;
                    return Some(Err(cause));
                }
            }
        }
        let mut entry = self.found.pop_front()?;
        if let (true, None, Ok(text)) = (self.keeps_records, &entry.record, &entry.text) {
            entry.record = self.format.record_in(text);
        }
        Some(Ok(Entry { is_last_at_hand: self.lines.is_drained(), ..entry }))
    }
}
