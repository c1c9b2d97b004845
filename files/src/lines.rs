//! Splits text into lines of bounded length.

use std::{
    io::{self, BufRead, ErrorKind::InvalidData, Read},
    iter,
};

use encoding_rs::WINDOWS_1252;

use super::{
    decode::{self, Reader},
    error::{Error, Result},
};

pub const MAX_LINE: usize = 64 << 10;

/// A line of a file.
#[derive(Debug)]
pub enum Line {
    /// Its text, with no line end.
    Text(String),
    /// It has more than 64 KiB.
    TooLong,
}

impl Line {
    /// Its text.
    ///
    /// # Errors
    /// If it is too long.
    pub fn into_text(self) -> Result<String> {
        if let Self::Text(text) = self { Ok(text) } else { Err(too_long()) }
    }

    /// The bytes that it holds.
    pub(crate) fn length(&self) -> usize {
        if let Self::Text(text) = self { text.len() } else { 0 }
    }
}

/// The lines of a text.
pub struct Lines {
    reader: Reader,
    /// Of the line last returned, from 1.
    pub number: u64,
    /// A line that is too long is reported at once, and passed over later.
    skipping: bool,
}

impl Lines {
    /// Reads from the start of `reader`.
    pub fn new(reader: Reader) -> Self {
        Self { reader, number: 0, skipping: false }
    }

    /// Whether the next line would have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().trim_ascii_start().is_empty()
    }

    /// The next line. One that is not text is an error, after which the rest can still be read.
    #[expect(clippy::should_implement_trait, reason = "callers stop at an error with `?`")]
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.skipping) {
            self.reader.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        if self.reader.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.contains(&0) {
            return Err(io::Error::new(InvalidData, "it is not text in UTF-8 or UTF-16"));
        }
        self.number += 1;
        line.pop_if(|last| *last == b'\n');
        self.skipping = line.len() > MAX_LINE;
        Ok(Some(match String::from_utf8(line) {
            _ if self.skipping => Line::TooLong,
            Ok(text) => Line::Text(text),
            Err(other) => {
                Line::Text(WINDOWS_1252.decode_without_bom_handling(other.as_bytes()).0.into())
            }
        }))
    }
}

/// The lines of standard input as they arrive, read as the command reads them: in UTF-8 or UTF-16,
/// with any line ends. A line that is too long or is not text gives an error of the kind
/// [`InvalidData`], after which the rest can still be read.
pub fn stdin_lines() -> impl Iterator<Item = io::Result<String>> {
    let mut lines = Lines::new(decode::text_of(Box::new(io::stdin())));
    iter::from_fn(move || lines.next().transpose())
        .map(|line| line?.into_text().map_err(|cause| io::Error::new(InvalidData, cause)))
}

pub fn too_long() -> Error {
    Error::new(format_args!("line too long: the limit is {MAX_LINE} bytes"))
}
