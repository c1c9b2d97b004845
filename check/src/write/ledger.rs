//! What the writer notes about each position, in bounded memory. What does not fit goes to a file.
//!
//! A position is known by a hash of 111 bits. Should two ever meet, the checker would reject the proof.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use hashbrown::HashMap;
use plybound::Notation;

use crate::{allowance::has_room, digest::digest, verify::Identity};

const PRINT_BYTES: usize = 14;
/// A fingerprint and its note. An empty one is all zeros.
const SLOT_BYTES: usize = PRINT_BYTES + size_of::<u16>();
const BUCKET_BYTES: usize = 64 * SLOT_BYTES;

type Bucket = [u8; BUCKET_BYTES];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint([u8; PRINT_BYTES]);

impl Fingerprint {
    pub fn of<K: std::hash::Hash>(identity: &Identity<K>) -> Self {
        let both = u128::from(digest(1, identity)) << 64 | u128::from(digest(2, identity));
        let [print @ .., _, _] = (both | 1).to_le_bytes();
        Self(print)
    }

    pub fn of_game(game: &impl Notation) -> Self {
        Self::of(&Identity::of(game))
    }

    fn word(self, start: usize) -> u64 {
        self.0[start..start + 4].iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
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
        if let Some(spill) = &mut self.spilled {
            return spill.insert(print, note, &self.folder);
        }
        // While it doubles, the old table and the new one are both there.
        let bytes = self.held.allocation_size();
        if self.held.len() < self.held.capacity() || (3 * bytes <= self.room && has_room(2 * bytes))
        {
            self.held.insert(print, note);
            return Ok(());
        }
        self.spilled = Some(Spill::new(self.room.min(3 * bytes), &self.folder)?);
        self.insert(print, note)
    }
}

/// A hash table in a file, behind a Bloom filter that answers most questions about what is not there.
struct Spill {
    file: File,
    /// There are two to this power of buckets.
    bits: u32,
    filter: Vec<u8>,
}

impl Spill {
    fn new(filter_bytes: usize, folder: &Path) -> io::Result<Self> {
        let file = tempfile::tempfile_in(folder)?;
        file.set_len(BUCKET_BYTES as u64)?;
        let filter_bytes = if has_room(filter_bytes) { filter_bytes.max(1) } else { 1 };
        Ok(Self { file, bits: 0, filter: vec![0; filter_bytes] })
    }

    fn get(&mut self, print: Fingerprint) -> io::Result<Option<u16>> {
        if self.marks(print).iter().any(|&(byte, bit)| self.filter[byte] & bit == 0) {
            return Ok(None);
        }
        let (_, bucket) = self.bucket(print)?;
        Ok(slots(&bucket).find(|&(held, _)| held == print).map(|(_, note)| note))
    }

    fn insert(&mut self, print: Fingerprint, note: u16, folder: &Path) -> io::Result<()> {
        self.marks(print).into_iter().for_each(|(byte, bit)| self.filter[byte] |= bit);
        loop {
            let (start, bucket) = self.bucket(print)?;
            let used = slots(&bucket).count() * SLOT_BYTES;
            if used < BUCKET_BYTES {
                self.file.seek(SeekFrom::Start(start + used as u64))?;
                return self.file.write_all(&slot(print, note));
            }
            self.double(folder)?;
        }
    }

    /// Splits each bucket in two, by the next bit.
    fn double(&mut self, folder: &Path) -> io::Result<()> {
        self.file.rewind()?;
        let mut old = BufReader::new(&self.file);
        let mut new = BufWriter::new(tempfile::tempfile_in(folder)?);
        for _ in 0..1u64 << self.bits {
            let mut bucket = [0; BUCKET_BYTES];
            old.read_exact(&mut bucket)?;
            for side in 0..2 {
                let mut half = [0; BUCKET_BYTES];
                let kept =
                    slots(&bucket).filter(|&(held, _)| home(held, self.bits + 1) % 2 == side);
                for (place, (held, note)) in half.as_chunks_mut().0.iter_mut().zip(kept) {
                    *place = slot(held, note);
                }
                new.write_all(&half)?;
            }
        }
        (self.file, self.bits) = (new.into_inner()?, self.bits + 1);
        Ok(())
    }

    /// Where it starts, and what it holds.
    fn bucket(&mut self, print: Fingerprint) -> io::Result<(u64, Bucket)> {
        let (start, mut bucket) = (home(print, self.bits) * BUCKET_BYTES as u64, [0; BUCKET_BYTES]);
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(&mut bucket)?;
        Ok((start, bucket))
    }

    fn marks(&self, print: Fingerprint) -> [(usize, u8); 2] {
        [print.word(6), print.word(10)]
            .map(|word| ((word >> 3) as usize % self.filter.len(), 1 << (word % 8)))
    }
}

fn home(print: Fingerprint, bits: u32) -> u64 {
    print.word(2) << bits >> 32
}

fn slot(Fingerprint(print): Fingerprint, note: u16) -> [u8; SLOT_BYTES] {
    let mut slot = [0; SLOT_BYTES];
    slot[..PRINT_BYTES].copy_from_slice(&print);
    slot[PRINT_BYTES..].copy_from_slice(&note.to_le_bytes());
    slot
}

fn slots(bucket: &Bucket) -> impl Iterator<Item = (Fingerprint, u16)> {
    let read = |&[ref print @ .., low, high]: &[u8; SLOT_BYTES]| {
        (Fingerprint(*print), u16::from_le_bytes([low, high]))
    };
    bucket.as_chunks().0.iter().map(read).take_while(|(print, _)| print.0[0] != 0)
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
