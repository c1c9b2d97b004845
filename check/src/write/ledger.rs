//! What the writer notes about each position, in bounded memory. When that is full the notes go to a
//! file, and it starts again: most questions are about recent positions.
//!
//! A position is known by a hash of 112 bits. Should two ever meet, the checker would reject the proof.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use hashbrown::HashMap;
use plybound::Notation;

use crate::{
    digest::digest,
    verify::{allowance::has_room, identity::Identity},
};

const PRINT_BYTES: usize = 14;
/// A fingerprint and its note.
const SLOT_BYTES: usize = PRINT_BYTES + size_of::<u16>();
const BUCKET_SLOTS: u8 = 64;
const BUCKET_BYTES: usize = BUCKET_SLOTS as usize * SLOT_BYTES;

type Slot = [u8; SLOT_BYTES];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint([u8; PRINT_BYTES]);

impl Fingerprint {
    pub fn of<K: std::hash::Hash>(identity: &Identity<K>) -> Self {
        let both = u128::from(digest(1, identity)) << 64 | u128::from(digest(2, identity));
        let [print @ .., _, _] = both.to_le_bytes();
        Self(print)
    }

    pub fn of_game(game: &impl Notation) -> Self {
        Self::of(&Identity::of(game))
    }
}

pub(super) struct Ledger {
    held: HashMap<Fingerprint, u16>,
    /// For `held`, and as much again for the filter.
    room: usize,
    folder: PathBuf,
    spilled: Option<Spill>,
}

impl Ledger {
    /// Takes up to `bytes` of memory, and then makes a nameless file in `folder`.
    pub fn new(bytes: usize, folder: &Path) -> Self {
        Self { held: HashMap::new(), room: bytes / 2, folder: folder.into(), spilled: None }
    }

    pub fn get(&mut self, print: Fingerprint) -> io::Result<Option<u16>> {
        match (self.held.get(&print), &mut self.spilled) {
            (None, Some(spill)) => spill.get(print),
            (held, _) => Ok(held.copied()),
        }
    }

    /// Takes note of a position that has no note yet.
    pub fn insert(&mut self, print: Fingerprint, note: u16) -> io::Result<()> {
        // While it doubles, the old table and the new one are both there.
        let bytes = self.held.allocation_size();
        let may_grow = || 3 * bytes <= self.room && has_room(2 * bytes);
        if self.held.len() == self.held.capacity() && !may_grow() {
            let spill = match &mut self.spilled {
                Some(spill) => spill,
                none => none.insert(Spill::new(self.room.min(3 * bytes), &self.folder)?),
            };
            let mut notes = self.held.drain();
            notes.try_for_each(|(print, note)| spill.insert(print, note, &self.folder))?;
        }
        self.held.insert(print, note);
        Ok(())
    }
}

/// A hash table in a file, behind a Bloom filter that answers most questions about what is not there.
struct Spill {
    file: File,
    /// The slots that each bucket uses. The number of buckets is a power of two.
    used: Vec<u8>,
    filter: Vec<u8>,
}

impl Spill {
    fn new(filter_bytes: usize, folder: &Path) -> io::Result<Self> {
        let file = tempfile::tempfile_in(folder)?;
        file.set_len(BUCKET_BYTES as u64)?;
        let filter_bytes = if has_room(filter_bytes) { filter_bytes.max(1) } else { 1 };
        Ok(Self { file, used: vec![0], filter: vec![0; filter_bytes] })
    }

    fn get(&mut self, Fingerprint(print): Fingerprint) -> io::Result<Option<u16>> {
        if self.marks(&print).iter().any(|&(byte, bit)| self.filter[byte] & bit == 0) {
            return Ok(None);
        }
        let (home, mut bucket) = (home(&print, self.used.len()), [0; BUCKET_BYTES]);
        let bucket = &mut bucket[..usize::from(self.used[home]) * SLOT_BYTES];
        self.file.seek(SeekFrom::Start(home as u64 * BUCKET_BYTES as u64))?;
        self.file.read_exact(bucket)?;
        let note = |&[ref held @ .., low, high]: &Slot| {
            (*held == print).then_some(u16::from_le_bytes([low, high]))
        };
        Ok(bucket.as_chunks().0.iter().find_map(note))
    }

    fn insert(
        &mut self,
        Fingerprint(print): Fingerprint,
        note: u16,
        folder: &Path,
    ) -> io::Result<()> {
        self.marks(&print).into_iter().for_each(|(byte, bit)| self.filter[byte] |= bit);
        while self.used[home(&print, self.used.len())] == BUCKET_SLOTS {
            self.double(folder)?;
        }
        let home = home(&print, self.used.len());
        let slot = home as u64 * u64::from(BUCKET_SLOTS) + u64::from(self.used[home]);
        self.used[home] += 1;
        self.file.seek(SeekFrom::Start(slot * SLOT_BYTES as u64))?;
        self.file.write_all(&[&print[..], &note.to_le_bytes()].concat())
    }

    /// Splits each bucket in two.
    fn double(&mut self, folder: &Path) -> io::Result<()> {
        self.file.rewind()?;
        let (mut old, mut used) = (BufReader::new(&self.file), vec![0; 2 * self.used.len()]);
        let mut new = BufWriter::new(tempfile::tempfile_in(folder)?);
        for &count in &self.used {
            let (mut bucket, mut halves) = ([0; BUCKET_BYTES], [[0; BUCKET_BYTES]; 2]);
            old.read_exact(&mut bucket)?;
            for slot in &bucket.as_chunks::<SLOT_BYTES>().0[..count.into()] {
                let home = home(slot, used.len());
                halves[home % 2].as_chunks_mut().0[usize::from(used[home])] = *slot;
                used[home] += 1;
            }
            new.write_all(halves.as_flattened())?;
        }
        (self.file, self.used) = (new.into_inner()?, used);
        Ok(())
    }

    fn marks(&self, print: &[u8]) -> [(usize, u8); 2] {
        [word(print, 4), word(print, 8)]
            .map(|word| ((word >> 3) as usize % self.filter.len(), 1 << (word % 8)))
    }
}

fn home(print: &[u8], buckets: usize) -> usize {
    ((word(print, 0) * buckets as u64) >> 32) as usize
}

/// The four bytes from `start`.
fn word(print: &[u8], start: usize) -> u64 {
    print[start..start + 4].iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use plybound::Player;

    use super::*;

    #[test]
    fn every_note_is_kept_in_any_memory() {
        let print = |key: u16| Fingerprint::of(&Identity::Key(key, Player::First));
        for bytes in [0, 4096, 1 << 20] {
            let mut ledger = Ledger::new(bytes, &std::env::temp_dir());
            (0..5000).for_each(|key| ledger.insert(print(key), !key).unwrap());
            assert_eq!(ledger.spilled.is_some(), bytes < 1 << 20);
            for key in 0..10_000 {
                assert_eq!(ledger.get(print(key)).unwrap(), (key < 5000).then_some(!key));
            }
        }
    }
}
