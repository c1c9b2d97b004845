//! Positions as people type and save them.
//!
//! [`decode`] and [`lines`] turn bytes into lines. A [`Format`], chosen by the game's name, turns
//! those into entries, so that every line but a blank or a comment ends in an answer or an error.

mod cells;
pub mod decode;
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
    sync::Arc,
};

pub use format::Entry;
pub use lines::{Line, Lines, stdin_lines};
pub use positions::{Positions, Record};
pub use tidy::is_number;

use plybound_analysis::{Position, Rules};

use crate::error::{Error, Result};
use format::{Format, Found, too_long};
use lines::MAX_LINE;
use one_a_line::OneALine;
use pdn::Pdn;
use scores::Scores;
use syntax::Syntax;
use tidy::unquoted;

/// The position given as an argument, or else the game's start.
pub fn position(rules: &Rules, text: Option<&str>) -> Result<Position> {
    match text {
        Some(text) if text.len() > MAX_LINE => Err(too_long()),
        _ => Ok(rules.parse(text.map_or(rules.start(), unquoted))?),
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
    pub fn open(path: &Path, rules: Arc<Rules>) -> Result<Self> {
        let text = decode::open(path).map_err(|cause| unreadable(path, &cause))?;
        Ok(Self { path: path.into(), reader: EntryReader::new(text, rules) })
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
    fn new(text: decode::Reader, game: Arc<dyn Syntax>) -> Self {
        let format: Box<dyn Format> = match game.game_name() {
            "checkers" => Box::new(Pdn::new(game)),
            "connect4" => Box::new(Scores::new(game)),
            _ => Box::new(OneALine::new(game)),
        };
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
