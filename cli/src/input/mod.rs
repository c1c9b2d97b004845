//! Positions as people type and save them.
//!
//! [`decode`] and [`lines`] turn bytes into lines. The game's [`Format`] turns
//! those into entries, so that every line but a blank or a comment ends in an answer or an error.

mod cells;
pub mod decode;
mod error;
mod format;
mod lines;
mod numbers;
mod one_a_line;
mod pdn;
mod positions;
mod scores;
mod syntax;
mod tidy;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use error::Error;
pub use format::{Entry, Format, Found, NewFormat};
pub use lines::{Line, Lines, stdin_lines};
pub use positions::{Positions, Record};
pub use syntax::Syntax;
pub use tidy::is_number;

use plybound_analysis::{Position, Rules};

use error::Result;
use lines::{MAX_LINE, too_long};
use one_a_line::OneALine;
use pdn::Pdn;
use scores::Scores;
use tidy::unquoted;

/// The formats that a game can name without bringing one.
pub const BUILT_IN: [(&str, NewFormat); 2] = [
    ("checkers", |game| Box::new(Pdn::new(game))),
    ("connect4", |game| Box::new(Scores::new(game))),
];

pub fn format_named(formats: &[(&str, NewFormat)], name: &str) -> NewFormat {
    let known = formats.iter().find(|(known, _)| *known == name);
    known.map_or(|game| Box::new(OneALine::new(game)), |&(_, format)| format)
}

/// The position given as an argument, or else the game's start.
pub fn position(rules: &Rules, text: Option<&str>) -> Result<Position> {
    match text {
        Some(text) if text.len() > MAX_LINE => Err(too_long()),
        _ => rules.parse(text.map_or(rules.start(), unquoted)).map_err(Error::new),
    }
}

pub fn unreadable(path: &Path, cause: &io::Error) -> Error {
    Error::new(format_args!("cannot read {}: {cause}", path.display()))
}

/// The entries of a file, read as they are asked for. An error ends them.
pub struct Entries {
    path: PathBuf,
    reader: EntryReader,
}

impl Entries {
    pub fn open(path: &Path, format: Box<dyn Format>) -> Result<Self> {
        let text = decode::open(path).map_err(|cause| unreadable(path, &cause))?;
        Ok(Self { path: path.into(), reader: EntryReader::new(text, format) })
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
}

impl EntryReader {
    fn new(text: decode::Reader, format: Box<dyn Format>) -> Self {
        Self { lines: Lines::new(text), format, found: Found::new(), ended: false }
    }

    fn next(&mut self) -> Option<io::Result<Entry>> {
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
        let entry = self.found.pop_front()?;
        Some(Ok(Entry { is_last_at_hand: self.lines.is_drained(), ..entry }))
    }
}
