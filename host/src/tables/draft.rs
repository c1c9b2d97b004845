//! A table file while it is being written. Slices are appended in order, each with a checksum of
//! its own, so that after a kill those that are whole can be kept.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use plybound::{
    Score,
    endgame::{
        Numbered, Place,
        format::{self, HEADER_BYTES, LISTING_BYTES, MAGIC, TRAILER_BYTES, VERSION, read},
    },
};

use super::{
    TablesError,
    mapping::Mapping,
    names::{draft_path, slices},
};

/// A slice's number, its length, its positions and its bytes.
const PREAMBLE_BYTES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub slice: u32,
    pub len: u32,
    /// Where its entries start in the file.
    pub start: usize,
    /// The indices less the gaps.
    pub positions: u32,
    /// The indices of the slices before it.
    before: u64,
}

/// The whole slices at the start of a table or of its draft.
pub(super) struct Stored {
    pub bytes: Arc<Mapping>,
    pub listings: Vec<Listing>,
    pieces: u8,
    /// Where the slices end.
    end: usize,
}

impl Stored {
    pub fn read<G: Numbered>(bytes: Arc<Mapping>, pieces: u8) -> Self {
        let (file, mut listings) = ((*bytes).as_ref(), Vec::new());
        let (mut end, mut before) = (HEADER_BYTES, 0);
        if file.starts_with(&header::<G>(pieces)) {
            for (slice, len) in slices::<G>(pieces) {
                let Some((listing, size)) = whole_record(file, end) else { break };
                if (listing.slice, listing.len) != (slice, len) {
                    break;
                }
                listings.push(Listing { before, ..listing });
                (end, before) = (end + size, before + u64::from(len));
            }
        }
        Self { bytes, listings, pieces, end }
    }

    pub fn indices(&self) -> u64 {
        self.listings.last().map_or(0, |last| last.before + u64::from(last.len))
    }

    /// The place of an index, counted through all the slices.
    pub fn place(&self, number: u64) -> Place {
        let listing = self.listings[self.listings.partition_point(|it| it.before <= number) - 1];
        Place { pieces: self.pieces, slice: listing.slice, index: (number - listing.before) as u32 }
    }

    #[inline(always)]
    pub fn listing(&self, slice: u32) -> Option<Listing> {
        let at = self.listings.binary_search_by_key(&slice, |listing| listing.slice).ok()?;
        Some(self.listings[at])
    }

    #[inline(always)]
    pub fn entry(&self, place: Place) -> Option<Score> {
        let Listing { start, len, .. } = self.listing(place.slice)?;
        format::entry(&(*self.bytes).as_ref()[start..], len, place.index)
    }
}

pub(super) struct Draft {
    file: File,
    path: PathBuf,
    bytes: usize,
    listings: Vec<Listing>,
}

impl Draft {
    /// Opens the draft of a table, and drops whatever follows its last whole slice. Also returns
    /// what is left.
    pub fn open<G: Numbered>(directory: &Path, pieces: u8) -> Result<(Self, Stored), TablesError> {
        let path = draft_path::<G>(directory, pieces);
        Self::resume::<G>(path.clone(), pieces).map_err(TablesError::io(&path))
    }

    fn resume<G: Numbered>(path: PathBuf, pieces: u8) -> io::Result<(Self, Stored)> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        let read = || Mapping::open(&path).map(|bytes| Stored::read::<G>(bytes.into(), pieces));
        let bytes = read()?.end;
        file.set_len(bytes as u64)?;
        file.write_all(&header::<G>(pieces))?;
        file.seek(SeekFrom::End(0))?;
        let kept = read()?;
        Ok((Self { file, path, bytes, listings: kept.listings.clone() }, kept))
    }

    /// Appends what [`record`] made.
    pub fn append(&mut self, record: &[u8]) -> Result<(), TablesError> {
        let start = self.bytes + PREAMBLE_BYTES;
        self.listings.extend(whole_record(record, 0).map(|(found, _)| Listing { start, ..found }));
        self.bytes += record.len();
        self.file.write_all(record).map_err(TablesError::io(&self.path))
    }

    /// Ends the file, and gives it the name of a table.
    pub fn publish(mut self) -> Result<(), TablesError> {
        let mut end = Vec::new();
        for listing in &self.listings {
            end.extend([listing.slice, listing.len].map(u32::to_le_bytes).as_flattened());
            end.extend((listing.start as u64).to_le_bytes());
        }
        let count = self.listings.len();
        let sizes = [count, self.bytes + count * LISTING_BYTES + TRAILER_BYTES];
        end.extend(sizes.map(|size| (size as u64).to_le_bytes()).as_flattened());
        let mut finish = || {
            self.file.write_all(&end)?;
            let checksum = format::checksum(Mapping::open(&self.path)?.as_ref());
            self.file.write_all(&checksum.to_le_bytes())?;
            self.file.sync_all()?;
            fs::rename(&self.path, self.path.with_extension(""))
        };
        finish().map_err(TablesError::io(&self.path))
    }
}

/// A slice's encoded `entries` as they stand in the file.
pub(super) fn record(slice: u32, len: u32, positions: u32, entries: &[u8]) -> Vec<u8> {
    let preamble = [slice, len, positions, entries.len() as u32].map(u32::to_le_bytes);
    let mut record = [preamble.as_flattened(), entries].concat();
    record.extend(format::checksum(&record).to_le_bytes());
    record
}

pub(super) fn header<G: Numbered>(pieces: u8) -> Vec<u8> {
    let mut header = [&MAGIC[..], &VERSION.to_le_bytes(), &[pieces, 0, 0, 0]].concat();
    header.extend(G::TABLE_NAME.bytes());
    header.resize(HEADER_BYTES, 0);
    header
}

/// The record `at` some place in a file, and its size, if it is undamaged.
fn whole_record(file: &[u8], at: usize) -> Option<(Listing, usize)> {
    let field = |number: usize| read(file, at + 4 * number).map(u32::from_le_bytes);
    let start = at + PREAMBLE_BYTES;
    let listing =
        Listing { slice: field(0)?, len: field(1)?, start, positions: field(2)?, before: 0 };
    let end = start.checked_add(field(3)? as usize)?;
    let checksum = u64::from_le_bytes(read(file, end)?);
    let size = end + size_of_val(&checksum) - at;
    (checksum == format::checksum(&file[at..end])).then_some((listing, size))
}
