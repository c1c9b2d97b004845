//! Splits text into lines of bounded length, whichever way they end.

use std::io::{self, BufRead};

use super::decode::Reader;

pub const MAX_LINE: usize = 64 << 10;

pub enum Line {
    Text(String),
    TooLong,
}

pub struct Lines {
    reader: Reader,
    /// Of the line last returned, from 1.
    pub number: u64,
    after_carriage_return: bool,
    /// A line that is too long is reported at once, and passed over later.
    skipping: bool,
}

impl Lines {
    pub fn new(reader: Reader) -> Self {
        Self { reader, number: 0, after_carriage_return: false, skipping: false }
    }

    /// Whether the next line would have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().trim_ascii_start().is_empty()
    }

    pub fn next(&mut self) -> io::Result<Option<Line>> {
        let mut line = Vec::new();
        loop {
            let bytes = match self.reader.fill_buf() {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if bytes.is_empty() {
                return Ok((!line.is_empty()).then(|| self.finish(line)));
            }
            if std::mem::take(&mut self.after_carriage_return) && bytes[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let length = bytes.iter().take_while(|byte| !b"\n\r\0".contains(byte)).count();
            let ending = bytes.get(length).copied();
            if ending == Some(0) {
                return Err(io::Error::other("it is not text in UTF-8 or UTF-16"));
            }
            if !self.skipping {
                line.extend(&bytes[..length]);
            }
            self.reader.consume(length + usize::from(ending.is_some()));
            self.after_carriage_return = ending == Some(b'\r');

            let was_skipping = self.skipping;
            self.skipping = ending.is_none() && (was_skipping || line.len() > MAX_LINE);
            if !was_skipping && (ending.is_some() || self.skipping) {
                return Ok(Some(self.finish(line)));
            }
        }
    }

    fn finish(&mut self, line: Vec<u8>) -> Line {
        self.number += 1;
        if line.len() > MAX_LINE {
            return Line::TooLong;
        }
        Line::Text(String::from_utf8(line).unwrap_or_else(|not_utf8| {
            not_utf8.as_bytes().iter().copied().map(windows_1252).collect()
        }))
    }
}

/// As far as a position can need it: quotes, and Latin-1 for `×` and the no-break space.
fn windows_1252(byte: u8) -> char {
    match byte {
        0x91 | 0x92 => '\'',
        0x93 | 0x94 => '"',
        _ => char::from(byte),
    }
}
