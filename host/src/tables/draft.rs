//! A table file while it is being written. Slices are appended in order, each with a checksum of
//! its own, so that after a kill those that are whole can be kept.

use std::{
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use memmap2::Mmap;
use plybound::endgame::{
    Numbered,
    format::{self, HEADER_BYTES, LISTING_BYTES, MAGIC, TRAILER_BYTES, VERSION, read},
};

use super::{
    TablesError,
    directory::{map, slices, table_path},
};

/// A slice's number, its length, its positions and its bytes.
const PREAMBLE_BYTES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub slice: u32,
    pub len: u32,
    /// Where its entries start in the file.
    pub start: usize,
}

pub(super) struct Draft {
    file: File,
    path: PathBuf,
    bytes: usize,
    pub listings: Vec<Listing>,
}

impl Draft {
    /// Opens the draft of a table, and drops whatever follows its last whole slice. Also returns
    /// what is left.
    pub fn open<G: Numbered>(directory: &Path, pieces: u8) -> Result<(Self, Mmap), TablesError> {
        let path = table_path::<G>(directory, pieces).with_extension("table.part");
        Self::resume::<G>(path.clone(), pieces).map_err(TablesError::io(&path))
    }

    fn resume<G: Numbered>(path: PathBuf, pieces: u8) -> io::Result<(Self, Mmap)> {
        let mut header = [&MAGIC[..], &VERSION.to_le_bytes(), &[pieces, 0, 0, 0]].concat();
        header.extend(G::TABLE_NAME.bytes());
        header.resize(HEADER_BYTES, 0);

        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        let mut draft = Self { file, path, bytes: HEADER_BYTES, listings: Vec::new() };
        let older = map(&draft.file)?;
        if older.starts_with(&header) {
            for (slice, len) in slices::<G>(pieces) {
                let Some(bytes) = whole_record(&older[draft.bytes..], slice, len) else { break };
                draft.list(slice, len, bytes);
            }
        }
        drop(older);
        draft.file.set_len(draft.bytes as u64)?;
        draft.file.write_all(&header)?;
        draft.file.seek(SeekFrom::End(0))?;
        let kept = map(&draft.file)?;
        Ok((draft, kept))
    }

    fn list(&mut self, slice: u32, len: u32, bytes: usize) {
        self.listings.push(Listing { slice, len, start: self.bytes + PREAMBLE_BYTES });
        self.bytes += bytes;
    }

    /// Appends what [`record`] made.
    pub fn append(&mut self, slice: u32, len: u32, record: &[u8]) -> Result<(), TablesError> {
        self.list(slice, len, record.len());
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
            let checksum = format::checksum(&map(&self.file)?);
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

/// The length of the record that starts `bytes`, if it is that of this slice and is undamaged.
fn whole_record(bytes: &[u8], slice: u32, len: u32) -> Option<usize> {
    let field = |number: usize| read(bytes, 4 * number).map(u32::from_le_bytes);
    let end = PREAMBLE_BYTES + field(3)? as usize;
    let checksum = u64::from_le_bytes(read(bytes, end)?);
    let is_whole =
        (field(0)?, field(1)?) == (slice, len) && checksum == format::checksum(&bytes[..end]);
    is_whole.then_some(end + size_of_val(&checksum))
}

/// The positions, which are the indices less the gaps, in the table or draft `file`.
pub(super) fn positions(file: &[u8], slices: usize) -> u64 {
    let (mut at, mut positions) = (HEADER_BYTES, 0);
    for _ in 0..slices {
        let field = |number: usize| read(file, at + 4 * number).map_or(0, u32::from_le_bytes);
        positions += u64::from(field(2));
        at += PREAMBLE_BYTES + field(3) as usize + size_of::<u64>();
    }
    positions
}
