//! A directory of tables: `NAME-N.table` for each number of pieces, and `NAME.tables`, which says
//! how many there should be.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use memmap2::Mmap;
use plybound::{
    Score, Verdict,
    endgame::{Numbered, Probe, Table, TableError},
};

use super::TablesError;

const LIST_MAGIC: &str = "plybound-tables";
const LIST_VERSION: u32 = 1;

/// A game's endgame tables, mapped from their files. Clones share the mappings.
///
/// The operating system reads pages as they are probed, shares them between processes and drops
/// them when it needs the room, so they are no part of a search's memory.
pub struct Tables<G> {
    tables: Arc<[Table<G, Mmap>]>,
    directory: Arc<Path>,
    pieces: u8,
}

impl<G: Numbered> Tables<G> {
    /// Maps the tables that a [`TableBuilder`](crate::TableBuilder) left in `directory`, and checks
    /// every checksum. The files must not be changed in place while they are open.
    ///
    /// # Errors
    /// If a file is missing, cut short, damaged or of another game. The error names it.
    pub fn open(directory: impl AsRef<Path>) -> Result<Self, TablesError> {
        let directory = directory.as_ref();
        let pieces = read_list::<G>(directory)?;
        let tables = (0..=pieces).filter(|&pieces| slices::<G>(pieces).next().is_some());
        let tables =
            tables.map(|pieces| open_table(directory, pieces)).collect::<Result<_, _>>()?;
        Ok(Self { tables, directory: directory.into(), pieces })
    }
}

impl<G> Tables<G> {
    /// They hold every position of up to this many pieces.
    pub fn pieces(&self) -> u8 {
        self.pieces
    }

    /// Where they were opened.
    pub fn directory(&self) -> &Path {
        &self.directory
    }
}

impl<G: Numbered> Probe<G> for Tables<G> {
    #[inline(always)]
    fn probe(&self, game: &G) -> Option<Score> {
        self.tables.probe(game)
    }

    #[inline(always)]
    fn verdict(&self, game: &G) -> Option<Verdict> {
        self.tables.verdict(game)
    }
}

impl<G> Clone for Tables<G> {
    fn clone(&self) -> Self {
        Self { tables: self.tables.clone(), directory: self.directory.clone(), pieces: self.pieces }
    }
}

impl<G> fmt::Debug for Tables<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}

/// The number and the length of each slice that is not empty.
pub(super) fn slices<G: Numbered>(pieces: u8) -> impl Iterator<Item = (u32, u32)> {
    let slices = (0..G::slices(pieces)).map(move |slice| (slice, G::slice_len(pieces, slice)));
    slices.filter(|&(_, len)| len > 0)
}

pub(super) fn table_path<G: Numbered>(directory: &Path, pieces: u8) -> PathBuf {
    directory.join(format!("{}-{pieces}.table", G::TABLE_NAME))
}

pub(super) fn open_table<G: Numbered>(
    directory: &Path,
    pieces: u8,
) -> Result<Table<G, Mmap>, TablesError> {
    let path = table_path::<G>(directory, pieces);
    let bytes = open_file(&path).and_then(|file| map(&file)).map_err(TablesError::io(&path))?;
    match Table::new(bytes) {
        Ok(table) if table.pieces() == pieces => Ok(table),
        Ok(_) => Err(TablesError::invalid(&path, TableError::Foreign)),
        Err(cause) => Err(TablesError::invalid(&path, cause)),
    }
}

/// Opening a pipe would wait for ever.
fn open_file(path: &Path) -> io::Result<File> {
    match fs::metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a regular file")),
    }
}

pub(super) fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the builder never changes bytes that it has mapped or published, and `Tables::open`
    // asks the same of others.
    #[allow(unsafe_code)]
    unsafe {
        Mmap::map(file)
    }
}

fn list_path<G: Numbered>(directory: &Path) -> PathBuf {
    directory.join(format!("{}.tables", G::TABLE_NAME))
}

/// The most pieces that the directory's tables should have.
pub(super) fn read_list<G: Numbered>(directory: &Path) -> Result<u8, TablesError> {
    let (path, mut bytes) = (list_path::<G>(directory), Vec::new());
    let read = open_file(&path).and_then(|file| file.take(256).read_to_end(&mut bytes));
    read.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => TablesError::Absent { path: path.clone() },
        _ => TablesError::io(&path)(cause),
    })?;
    let text = String::from_utf8_lossy(&bytes);
    let words: Vec<_> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
    let pieces = match words[..] {
        [LIST_MAGIC, version, ref rest @ ..] => match (version.parse(), rest) {
            (Ok(LIST_VERSION), ["pieces", pieces, "end"]) => {
                pieces.parse().ok().filter(|&n| n <= G::MAX_PIECES).ok_or(TableError::Foreign)
            }
            (Ok(LIST_VERSION), _) => Err(TableError::Cut),
            (Ok(version), _) => Err(TableError::Version(version)),
            _ => Err(TableError::NotATable),
        },
        _ => Err(TableError::NotATable),
    };
    pieces.map_err(|cause| TablesError::invalid(&path, cause))
}

pub(super) fn write_list<G: Numbered>(directory: &Path, pieces: u8) -> Result<(), TablesError> {
    let path = list_path::<G>(directory);
    let draft = path.with_extension("tables.part");
    fs::write(&draft, format!("{LIST_MAGIC} {LIST_VERSION}\npieces {pieces}\nend\n"))
        .and_then(|()| fs::rename(&draft, &path))
        .map_err(TablesError::io(&path))
}
