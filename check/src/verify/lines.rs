//! Reads a proof a line at a time.

use std::io::{BufRead, Read};

use super::VerifyError;

pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;

/// The lines of a file, less blank ones, a byte-order mark and the space around each.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    reader: R,
    text: String,
    pub number: u64,
    pub bytes: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, text: String::new(), number: 0, bytes: 0 }
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> Result<bool, VerifyError> {
        loop {
            self.number += 1;
            let (line, mut bytes) = (self.number, std::mem::take(&mut self.text).into_bytes());
            bytes.clear();
            let length = (self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1))
                .read_until(b'\n', &mut bytes)
                .map_err(|cause| VerifyError::Unreadable { line, cause })?;
            if length > MAX_LINE_BYTES {
                let reason = format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes");
                return Err(VerifyError::TooLarge { line, reason });
            }
            self.bytes += length as u64;
            self.text = String::from_utf8(bytes).map_err(|_| self.rejected("not UTF-8 text"))?;
            if length == 0 || !self.text().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    /// Moves to a line that must be there.
    pub fn require(&mut self) -> Result<(), VerifyError> {
        let cut_short = "the proof is cut short: it has no `end` line";
        if self.advance()? { Ok(()) } else { Err(self.rejected(cut_short)) }
    }

    pub fn text(&self) -> &str {
        self.text.trim_start_matches('\u{feff}').trim()
    }

    /// The rest of the line, if its first word is `name`.
    pub fn field(&self, name: &str) -> Option<&str> {
        let (first, rest) =
            self.text().split_once(char::is_whitespace).unwrap_or((self.text(), ""));
        (first == name).then(|| rest.trim_start())
    }

    pub fn rejected(&self, reason: impl Into<String>) -> VerifyError {
        VerifyError::rejected(self.number, reason)
    }

    pub fn next_field(&mut self, name: &str) -> Result<String, VerifyError> {
        self.require()?;
        self.this_field(name).map(str::to_owned)
    }

    pub fn this_field(&self, name: &str) -> Result<&str, VerifyError> {
        let value = self.field(name);
        value.ok_or_else(|| self.rejected(format!("expected a line that starts with `{name}`")))
    }
}
