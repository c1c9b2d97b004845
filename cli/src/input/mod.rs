//! Positions as people type and save them.

pub mod decode;
mod lines;
mod pdn;
mod tidy;

use std::{
    collections::VecDeque,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use lines::{Line, Lines};

use plybound_analysis::{Position, Rules};

use crate::error::{Error, Result};
use lines::MAX_LINE;
use pdn::Pdn;
use tidy::{first_cell, trimmed, uncommented, unquoted};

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

fn too_long() -> Error {
    Error::new(format_args!("line too long: the limit is {MAX_LINE} bytes"))
}

/// One position of a file, not yet parsed, or what is wrong with its line.
pub struct Entry {
    pub line: u64,
    pub text: Result<String>,
    /// Whether the input had nothing more to give when this was read.
    pub is_last_at_hand: bool,
}

/// The entries of a file, read as they are asked for. An error ends them.
pub struct Entries {
    path: PathBuf,
    rules: Arc<Rules>,
    lines: Lines,
    pdn: Pdn,
    /// Found on the current line.
    found: VecDeque<Result<String>>,
    ended: bool,
}

impl Entries {
    pub fn open(path: &Path, rules: Arc<Rules>) -> Result<Self> {
        let lines = Lines::new(decode::open(path).map_err(|cause| unreadable(path, &cause))?);
        let (pdn, found) = (Pdn::default(), VecDeque::new());
        Ok(Self { path: path.into(), rules, lines, pdn, found, ended: false })
    }

    fn read(&mut self, line: &str) {
        let is_position = |text: &str| self.rules.parse(unquoted(text)).is_ok();
        if let Some(found) = self.pdn.read(trimmed(line), is_position) {
            self.found.extend(found);
        } else {
            let text = unquoted(first_cell(uncommented(line, is_position), is_position));
            self.found.extend((!text.is_empty()).then(|| Ok(text.into())));
        }
    }
}

impl Iterator for Entries {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        while self.found.is_empty() && !self.ended {
            match self.lines.next() {
                Ok(Some(Line::Text(line))) => self.read(&line),
                Ok(Some(Line::TooLong)) => self.found.push_back(Err(too_long())),
                Ok(None) => {
                    self.ended = true;
                    self.found.extend(self.pdn.finish());
                }
                Err(cause) => {
                    self.ended = true;
                    return Some(Err(unreadable(&self.path, &cause)));
                }
            }
        }
        let (line, is_last_at_hand) = (self.lines.number, self.lines.is_drained());
        self.found.pop_front().map(|text| Ok(Entry { line, text, is_last_at_hand }))
    }
}
