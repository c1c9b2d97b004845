//! The text of a position that takes several lines.

use crate::{error::Error, format::Entry, lines::MAX_LINE};

pub struct Passage {
    pub line: u64,
    last_line: u64,
    pub text: String,
    is_too_long: bool,
}

impl Passage {
    pub fn new(line: u64) -> Self {
        Self { line, last_line: line, text: String::new(), is_too_long: false }
    }

    /// Adds the text of a line, unless that would pass the limit.
    pub fn push(&mut self, line: u64, text: &str) {
        self.last_line = line;
        self.is_too_long |= self.text.len() + text.len() > MAX_LINE;
        if !self.is_too_long {
            self.text += if self.text.is_empty() { "" } else { "\n" };
            self.text += text;
        }
    }

    pub fn push_too_long(&mut self, line: u64) {
        (self.last_line, self.is_too_long) = (line, true);
    }

    pub fn into_entry(self) -> Entry {
        let text = match self.is_too_long {
            true => Err(Error::new(format_args!("record too long: the limit is {MAX_LINE} bytes"))),
            false => Ok(self.text),
        };
        Entry { last_line: self.last_line, ..Entry::new(self.line, text) }
    }
}
