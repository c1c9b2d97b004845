//! Positions as people type and save them.
//!
//! [`decode`] and [`lines`] turn bytes into lines. A [`Format`], chosen by the game's name, turns
//! those into entries, so that every line but a blank or a comment ends in an answer or an error.

pub mod decode;
mod feed;
mod format;
mod lines;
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
pub use lines::{Line, Lines};
pub use positions::{Positions, Record};

use plybound_analysis::{Position, Rules};

use crate::error::{Error, Result};
use feed::Feed;
use format::{Format, Found, OneALine, too_long};
use lines::MAX_LINE;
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
        let feed = Feed::open(path).map_err(|cause| unreadable(path, &cause))?;
        Ok(Self { path: path.into(), reader: EntryReader::new(feed, rules) })
    }
}

impl Iterator for Entries {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        Some(self.reader.next()?.map_err(|cause| unreadable(&self.path, &cause)))
    }
}

struct EntryReader {
    feed: Feed,
    format: Box<dyn Format>,
    found: Found,
    ended: bool,
    /// Given once the entries before it have been.
    failure: Option<io::Error>,
}

impl EntryReader {
    fn new(feed: Feed, game: Arc<dyn Syntax>) -> Self {
        let format: Box<dyn Format> = match game.game_name() {
            "checkers" => Box::new(Pdn::new(game)),
            "connect4" => Box::new(Scores::new(game)),
            _ => Box::new(OneALine(game)),
        };
        Self { feed, format, found: Found::new(), ended: false, failure: None }
    }

    fn next(&mut self) -> Option<io::Result<Entry>> {
        while self.found.is_empty() && !self.ended {
            if self.format.holds_back() && self.feed.has_paused() {
                self.format.release(&mut self.found);
                continue;
            }
            match self.feed.next() {
                Ok(Some((number, line))) => self.format.read(number, line, &mut self.found),
                Ok(None) => {
                    self.ended = true;
                    self.format.finish(&mut self.found);
                }
                Err(cause) => {
                    (self.ended, self.failure) = (true, Some(cause));
                    self.format.release(&mut self.found);
                }
            }
        }
        let Some(entry) = self.found.pop_front() else { return self.failure.take().map(Err) };
        Some(Ok(Entry { is_last_at_hand: self.feed.is_drained(), ..entry }))
    }
}
