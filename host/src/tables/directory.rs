//! A directory of tables: `NAME-N.table` for each number of pieces, and `NAME.tables`, which says
//! how many there should be.

use std::{
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use plybound::{
    Score, Verdict,
    endgame::{Numbered, Place, Probe, Table, TableError},
};

use super::{
    TablesError,
    draft::{Stored, header},
    freshness::{Effort, Files},
    mapping::{Mapping, open_file},
    names::{draft_path, slices, table_path},
};
use crate::{accelerated, files};

const LIST_MAGIC: &str = "plybound-tables";
const LIST_VERSION: u32 = 1;

/// A game's endgame tables, mapped from their files. Clones share the mappings.
///
/// The operating system reads pages as they are probed, shares them between processes and drops
/// them when it needs the room, so they are no part of a search's memory.
pub struct Tables<G>(Arc<Opened<G>>);

struct Opened<G> {
    tables: Vec<Table<G, Shared>>,
    /// The same files, by their pieces.
    stored: Vec<Option<Stored>>,
    is_tested_in_full: bool,
    directory: PathBuf,
    pieces: u8,
    numbering: Numbering<G>,
}

/// All that takes a [`Numbered`] game, so that code for any game can hold its tables.
struct Numbering<G> {
    probe: Lookup<G, Score>,
    verdict: Lookup<G, Verdict>,
    place: fn(&G) -> Option<Place>,
    test_from: fn(Files, Place) -> Result<(), TablesError>,
}

type Lookup<G, T> = fn(&[Table<G, Shared>], &G) -> Option<T>;

impl<G: Numbered> Numbering<G> {
    const OF: Self = Self {
        probe: |tables, game| {
            accelerated(
                game,
                #[inline(always)]
                |game| tables.probe(game),
            )
        },
        verdict: |tables, game| {
            accelerated(
                game,
                #[inline(always)]
                |game| tables.verdict(game),
            )
        },
        place: G::place,
        test_from: |files, place| files.test_from::<G>(place),
    };
}

struct Shared(Arc<Mapping>);

impl AsRef<[u8]> for Shared {
    #[inline(always)]
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl<G: Numbered> Tables<G> {
    /// Maps the tables that a [`TableBuilder`](crate::TableBuilder) left in `directory`, checks every
    /// checksum, and tests the entries against the rules: all of small tables, and a sample of large.
    ///
    /// # Errors
    /// If a file is missing, cut short, damaged, of another game or built under other rules. The
    /// error names it.
    pub fn open(directory: impl AsRef<Path>) -> Result<Self, TablesError> {
        let directory = directory.as_ref();
        let (pieces, mut tables, mut stored) = (read_list::<G>(directory)?, Vec::new(), Vec::new());
        for pieces in 0..=pieces {
            let has_table = slices::<G>(pieces).next().is_some();
            let opened = has_table.then(|| map_table(directory, pieces)).transpose()?;
            let (table, slices) = opened.unzip();
            tables.extend(table);
            stored.push(slices);
        }
        let is_tested_in_full = Files(&stored).test::<G>(Effort::OPENING)?;
        let (directory, numbering) = (directory.into(), Numbering::OF);
        let opened = Opened { tables, stored, is_tested_in_full, directory, pieces, numbering };
        Ok(Self(Arc::new(opened)))
    }
}

impl<G> Tables<G> {
    /// Adds the entries nearest to `game` to the sample that was tested against the rules.
    ///
    /// # Errors
    /// If one is wrong, or as [`check_files`](Self::check_files).
    pub fn test_near(&self, game: &G) -> Result<(), TablesError> {
        self.check_files()?;
        let Numbering { place, test_from, .. } = self.0.numbering;
        let place = place(game).filter(|_| !self.0.is_tested_in_full);
        place.map_or(Ok(()), |place| test_from(Files(&self.0.stored), place))
    }

    /// They hold every position of up to this many pieces.
    pub fn pieces(&self) -> u8 {
        self.0.pieces
    }

    /// Where they were opened.
    pub fn directory(&self) -> &Path {
        &self.0.directory
    }

    /// Once a file has been cut, or another copied over it, every probe finds nothing. This says why.
    ///
    /// # Errors
    /// If a file has been written to since it was opened. The error names it.
    pub fn check_files(&self) -> Result<(), TablesError> {
        self.0.stored.iter().flatten().try_for_each(|table| table.bytes.check())
    }

    #[inline(always)]
    fn are_whole(&self) -> bool {
        self.0.stored.iter().flatten().all(|table| table.bytes.is_whole())
    }
}

impl<G> Probe<G> for Tables<G> {
    #[inline(never)]
    fn probe(&self, game: &G) -> Option<Score> {
        (self.0.numbering.probe)(&self.0.tables, game).filter(|_| self.are_whole())
    }

    #[inline(never)]
    fn verdict(&self, game: &G) -> Option<Verdict> {
        (self.0.numbering.verdict)(&self.0.tables, game).filter(|_| self.are_whole())
    }
}

impl<G> Clone for Tables<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G> fmt::Debug for Tables<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("pieces", &self.pieces()).finish_non_exhaustive()
    }
}

pub(super) fn read_table<G: Numbered>(directory: &Path, pieces: u8) -> Result<Stored, TablesError> {
    map_table::<G>(directory, pieces).map(|(_, stored)| stored)
}

fn map_table<G: Numbered>(
    directory: &Path,
    pieces: u8,
) -> Result<(Table<G, Shared>, Stored), TablesError> {
    let path = table_path::<G>(directory, pieces);
    let bytes = Arc::new(Mapping::open(&path).map_err(TablesError::io(&path))?);
    match Table::new(Shared(bytes.clone())) {
        Ok(table) if table.pieces() == pieces => {
            // A draft that was cut under its builder ends in a checksum of the hole.
            let stored = Stored::read::<G>(bytes, pieces);
            let is_whole = stored.listings.len() == slices::<G>(pieces).count();
            is_whole
                .then_some((table, stored))
                .ok_or_else(|| TablesError::invalid(&path, TableError::Damaged))
        }
        Ok(_) => Err(TablesError::invalid(&path, TableError::Foreign)),
        // It is this game's table, and the game now has other positions.
        Err(TableError::Foreign) if (*bytes).as_ref().starts_with(&header::<G>(pieces)) => {
            Err(TablesError::Stale { path })
        }
        Err(cause) => Err(TablesError::invalid(&path, cause)),
    }
}

/// Removes the game's tables and drafts. The list goes first and the lowest table last, so that what
/// a kill leaves is never taken for more than it is.
pub(super) fn remove_tables<G: Numbered>(directory: &Path) -> Result<(), TablesError> {
    let files = |pieces| [draft_path::<G>(directory, pieces), table_path::<G>(directory, pieces)];
    let mut paths =
        [list_path::<G>(directory)].into_iter().chain((0..=u8::MAX).rev().flat_map(files));
    paths.try_for_each(|path| match fs::remove_file(&path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(TablesError::io(&path)(cause)),
        _ => Ok(()),
    })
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
    // The tables' names must be on the disk before a list that promises them.
    files::sync_names(&directory.join("."));
    let list = format!("{LIST_MAGIC} {LIST_VERSION}\npieces {pieces}\nend\n");
    files::replace(&path, list.as_bytes()).map_err(TablesError::io(&path))
}
