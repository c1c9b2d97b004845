//! Splits the text of a row into its cells.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use crate::tidy::trimmed;

pub struct Splitter {
    pub separator: u8,
    /// Kept from row to row, since it takes longer to build than to use.
    reader: Reader<Cursor<Vec<u8>>>,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        Self { separator, reader: builder.from_reader(Cursor::default()) }
    }

    /// By the separator that the row uses. A position may hold commas, so they come last.
    pub fn for_row(text: &str) -> Self {
        let is_used =
            |mark: &u8| text.split('"').step_by(2).any(|part| part.contains(*mark as char));
        Self::new([b'\t', b';'].into_iter().find(is_used).unwrap_or(b','))
    }

    pub fn cells(&mut self, text: &str) -> Vec<String> {
        self.read(text).0
    }

    /// Whether the text ends inside a quoted cell.
    pub fn is_unfinished(&mut self, text: &str) -> bool {
        text.contains('"') && !self.read(&format!("{text}\n.")).1
    }

    /// The first row, and whether another follows.
    fn read(&mut self, text: &str) -> (Vec<String>, bool) {
        *self.reader.get_mut() = Cursor::new(text.into());
        let mut row = StringRecord::new();
        // Text in memory has no way to fail.
        let _ = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        let _ = self.reader.read_record(&mut row);
        let cells = row.iter().map(String::from).collect();
        (cells, self.reader.read_record(&mut row).unwrap_or(false))
    }
}

/// How many cells there are, up to the last that is not empty.
pub fn width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !trimmed(cell).is_empty()).map_or(0, |last| last + 1)
}

/// The separator that a line such as `sep=;` names.
pub fn declared_separator(text: &str) -> Option<u8> {
    let text = text.trim_start_matches(['"', ' ', '\u{feff}']).to_ascii_lowercase();
    let (&separator, rest) = text.strip_prefix("sep=")?.as_bytes().split_first()?;
    let is_alone = rest.iter().all(|byte| b"\" ".contains(byte) || *byte == separator);
    (is_alone && separator != b'"' && !separator.is_ascii_alphanumeric()).then_some(separator)
}
