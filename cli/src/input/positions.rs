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
    BUILT_IN, EntryReader, NewFormat, decode, format_named, scores::Scores, syntax::Typed,
};

/// The positions of a file, read as `--file` reads them: as they are asked for, in any of its
/// encodings, and without comments. A failure to read ends them; a bad line does not.
///
/// ```
/// use plybound::games::connect4::Connect4;
/// use plybound_cli::Positions;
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
    game: PhantomData<fn() -> G>,
}

/// One position of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<G> {
    /// The line of the position or the fault, from 1.
    pub line: u64,
    /// The position, or else a message that says why there is none.
    pub position: Result<G, String>,
    /// The score after the position, in a file like Pascal Pons's Connect Four test sets.
    pub score: Option<i32>,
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

    /// Reads by a [format](crate::formats) of your own. Call it before reading.
    #[must_use]
    pub fn format(mut self, format: NewFormat) -> Self {
        self.reader.format = format(Arc::new(Typed::<G>(PhantomData)));
        self
    }

    fn of(text: decode::Reader) -> Self {
        let format = format_named(&BUILT_IN, G::FILE_FORMAT)(Arc::new(Typed::<G>(PhantomData)));
        let reader = EntryReader::new(text, format);
        Self { reader, game: PhantomData }
    }
}

impl<G: Notation> Iterator for Positions<G> {
    type Item = io::Result<Record<G>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.reader.next()?.map(|entry| {
            let text = entry.text.map_err(|cause| cause.to_string());
            let position = text.and_then(|text| G::parse(&text).map_err(|cause| cause.to_string()));
            Record { line: entry.line, position, score: entry.score }
        }))
    }
}

impl<G> fmt::Debug for Positions<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").finish_non_exhaustive()
    }
}
