//! The command's reader of files, for other programs.

use std::{
    fmt,
    io::{self, Read},
    marker::PhantomData,
    path::Path,
    sync::Arc,
};

use plybound::Notation;

use super::{
    BUILT_IN, Column, Entry, EntryReader, GameRecord, NewFormat, Row, connect4::Scores, decode,
    format_named, reader, syntax::Typed,
};

/// The positions of a file, read as `--file` reads them: as they are asked for, in any of its
/// encodings, and without comments. A failure to read ends them; a bad line does not.
///
/// ```
/// use plybound::games::connect4::Connect4;
/// use plybound_files::Positions;
///
/// let mut records = Positions::<Connect4>::new("# Two tests\n121212 18\n48\n".as_bytes());
/// let first = records.next().unwrap()?;
/// assert_eq!((first.line, first.score), (2, Some(18)));
/// assert_eq!(first.position.unwrap().to_string(), "121212");
/// assert!(records.next().unwrap()?.position.is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Positions<G> {
    reader: EntryReader,
    format: NewFormat,
    game: PhantomData<fn() -> G>,
}

/// One position of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<G> {
    /// The line of the position or the fault, from 1.
    pub line: u64,
    /// The last line that it takes.
    pub last_line: u64,
    /// The position, or else a message that says why there is none.
    pub position: Result<G, String>,
    /// The score after the position, in a file like Pascal Pons's Connect Four test sets.
    pub score: Option<i32>,
    /// The start and the moves, if the position comes from the record of a game.
    pub game: Option<GameRecord>,
    /// The cells of its row, in a spreadsheet.
    pub row: Option<Row>,
}

impl<G: Notation + 'static> Positions<G> {
    /// Reads a file, or standard input for `-`.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: &Path) -> io::Result<Self> {
        decode::open(path).map(Self::of)
    }

    /// Reads any source of bytes.
    pub fn new(source: impl Read + Send + 'static) -> Self {
        Self::of(decode::text_of(Box::new(source)))
    }

    /// Requires every line to be a position in one word and then a score. Call it before reading.
    #[must_use]
    pub fn scored(self) -> Self {
        self.format(|game| Box::new(Scores::required(game)))
    }

    /// Reads by a [format](crate::Format) of your own. Call it before reading.
    #[must_use]
    pub fn format(mut self, format: NewFormat) -> Self {
        self.reader.format = format(Arc::new(Typed::<G>(PhantomData)));
        Self { format, ..self }
    }

    /// Reads a spreadsheet's positions from this column. Call it before reading, and after
    /// [`format`](Self::format).
    #[must_use]
    pub fn column(mut self, column: Column) -> Self {
        self.reader.format = reader(self.format, Arc::new(Typed::<G>(PhantomData)), Some(column));
        self
    }

    /// Gives every game its [record](Record::game), and so also follows the solution under a PDN
    /// `FEN` tag. Call it before reading.
    #[must_use]
    pub fn with_records(mut self) -> Self {
        self.reader.keeps_records = true;
        self
    }

    fn of(text: decode::Reader) -> Self {
        let format = format_named(&BUILT_IN, G::FILE_FORMAT);
        let reader = EntryReader::new(text, format(Arc::new(Typed::<G>(PhantomData))));
        Self { reader, format, game: PhantomData }
    }
}

impl<G: Notation> Iterator for Positions<G> {
    type Item = io::Result<Record<G>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.reader.next()?.map(|entry| {
            let text = entry.text.as_ref().map_err(|cause| cause.to_string());
            let position = text.and_then(|text| G::parse(text).map_err(|cause| cause.to_string()));
            let Entry { line, last_line, score, record, row, .. } = entry;
            Record { line, last_line, position, score, game: record, row }
        }))
    }
}

impl<G> fmt::Debug for Positions<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").finish_non_exhaustive()
    }
}
