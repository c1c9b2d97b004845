//! The transposition table that a team shares: whole keys, in buckets that each have a lock.
//!
//! An entry is the key's words, the last of which has the value in its low bits if they fit:
//!
//! ```text
//!  | key … |  | rest of the key | mover 1 | work 5 | payload |
//! ```
//!
//! `work` is the logarithm of what the result cost. A payload is never zero, which marks an empty
//! entry. An entry does not depend on the table's size, so a checkpoint holds it as it is.
//!
//! Only the first buckets are in use until there are entries for more, so that a short search does
//! not pay for touching all of a large memory.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use memmap2::MmapRaw;
use plybound::{
    Player,
    sharing::{EntryBits, SharedTable},
};

use super::{
    bucket::{Bucket, PLANE, WAYS},
    chart::ByHash,
    span::{SCORED_BITS, forgets_a_proof},
};
use crate::{MemoryError, heap::map_table};

const WORK_BITS: u32 = 5;
pub const WORK_LEVELS: usize = 1 << WORK_BITS;
/// The bytes in use at first, and the ways that are then kept for each entry, so that few buckets overflow.
const FIRST_BYTES: usize = 2 << 20;
const WAYS_PER_ENTRY: u64 = 4;
/// Beyond so many buckets, a table of verdicts stays in the cache for as long as it can. It grows once it
/// has lost a result of this much work for every so many buckets.
const LOSSLESS_BUCKETS: u64 = 1 << 16;
const DEAR_WORK: u64 = 3;
const BUCKETS_PER_DEAR_LOSS: u64 = 16;
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Debug)]
pub struct Table {
    map: MmapRaw,
    buckets: usize,
    buckets_in_use: AtomicUsize,
    dear_losses: Box<Counter>,
    /// Entries that are kept apart from the buckets, so that none can push them out.
    pinned: OnceLock<ByHash<Pinned>>,
    /// Copies of the entries that cost `least_posted` nodes or more, for other machines.
    post: Mutex<Vec<u64>>,
    least_posted: AtomicU64,
    /// The words of an entry.
    pub width: usize,
    payload_bits: u32,
    /// The bits of the key's word `width - 1` that an entry has room for.
    last_key_mask: u64,
}

/// On a cache line of its own, since it is written while the rest is read.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Counter(AtomicU64);

#[derive(Debug)]
struct Pinned {
    identity: Box<[u64]>,
    /// Work and payload.
    value: AtomicU64,
}

/// Where a position's entry belongs.
enum Home<'t> {
    Pinned(&'t AtomicU64),
    Bucket(Bucket<'t, AtomicU64>),
}

/// Runs `body` with the entry width, as a constant if it is a usual one, so that loops unroll.
macro_rules! with_width {
    ($table:ident, |$width:ident| $body:expr) => {
        match $table.width {
            1 => with_width!(1, $width, $body),
            2 => with_width!(2, $width, $body),
            3 => with_width!(3, $width, $body),
            other => with_width!(other, $width, $body),
        }
    };
    ($value:expr, $width:ident, $body:expr) => {{
        let $width = $value;
        $body
    }};
}

/// A position's entry, less work and payload.
#[derive(Clone, Copy)]
struct Identity<'k> {
    key: &'k [u64],
    last: u64,
    width: usize,
}

impl Identity<'_> {
    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        if index + 1 == self.width {
            self.last
        } else {
            self.key.get(index).map_or(0, |&word| word)
        }
    }

    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        (0..self.width).map(move |index| self.word(index))
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        let mut hash = 0;
        for index in 0..self.width {
            let product = u128::from(hash ^ self.word(index)) * u128::from(SCRAMBLE);
            hash = product as u64 ^ (product >> 64) as u64;
        }
        hash
    }
}

impl Table {
    pub fn new(bytes: usize, bits: EntryBits) -> Result<Self, MemoryError> {
        let value_bits = bits.payload + WORK_BITS + 1;
        let width = (bits.key + value_bits).div_ceil(64) as usize;
        let bucket_bytes = width * size_of::<[u64; PLANE]>();
        let buckets = bytes / bucket_bytes;
        Ok(Self {
            map: map_table(buckets * bucket_bytes)?.into(),
            buckets,
            buckets_in_use: buckets.min(FIRST_BYTES.div_ceil(bucket_bytes)).into(),
            dear_losses: Box::default(),
            pinned: OnceLock::new(),
            post: Mutex::default(),
            least_posted: u64::MAX.into(),
            width,
            payload_bits: bits.payload,
            last_key_mask: u64::MAX >> value_bits,
        })
    }

    pub fn bytes(&self) -> usize {
        self.map.len()
    }

    /// As [`make_room`](Self::make_room), for a search that has made so many `entries`, most of them cheap.
    pub fn keep_up_with(&self, entries: u64) {
        let (buckets, losses) = (self.buckets_in_use.load(Relaxed) as u64, &self.dear_losses.0);
        if buckets < LOSSLESS_BUCKETS || self.payload_bits == SCORED_BITS {
            self.make_room(entries);
        } else if losses.load(Relaxed) > buckets / BUCKETS_PER_DEAR_LOSS {
            losses.store(0, Relaxed);
            self.make_room(2 * buckets * WAYS.len() as u64 / WAYS_PER_ENTRY);
        }
    }

    /// Takes enough buckets into use for so many `entries`, as far as there are any. Whoever probes
    /// meanwhile may miss an entry. It must not run beside itself or a [`scan`](Self::scan).
    pub fn make_room(&self, entries: u64) {
        let (old, mut copy) = (self.buckets_in_use.load(Relaxed), Vec::new());
        let wanted = entries.saturating_mul(WAYS_PER_ENTRY) / WAYS.len() as u64;
        if wanted <= old as u64 || old == self.buckets {
            return;
        }
        let new = wanted.max(2 * old as u64).min(self.buckets as u64);
        self.buckets_in_use.store(new as usize, Relaxed);
        // An entry only ever moves to a later bucket.
        for bucket in self.planes().chunks_exact(self.width).take(old).rev().map(Bucket) {
            self.copy(&bucket, &mut copy);
            for way in WAYS.rev().filter(|&way| bucket.word(way, self.width - 1) != 0) {
                bucket.write(|_| 0, |_| Some((way, 0)));
            }
            copy.chunks_exact(self.width).for_each(|entry| self.restore(entry));
        }
    }

    /// Keeps these positions' entries for good. Due once, while the table is empty.
    pub fn pin(&self, positions: &[(Vec<u64>, Player)]) {
        let identities = positions.iter().flat_map(|(key, it)| self.identify(key, *it, self.width));
        let pinned = |it: Identity| Pinned { identity: it.words().collect(), value: 0.into() };
        self.pinned.get_or_init(|| identities.map(|it| (it.hash(), pinned(it))).collect());
    }

    /// Hands `each` every entry with its worth: its work, or for a pinned one the most that there
    /// is. One that is being written may be missed.
    pub fn scan<E>(&self, mut each: impl FnMut(&[u64], usize) -> Result<(), E>) -> Result<(), E> {
        let mut copy = Vec::new();
        for Pinned { identity, value } in self.pinned.get().into_iter().flat_map(ByHash::values) {
            if let value @ 1.. = value.load(Relaxed) {
                identity[..].clone_into(&mut copy);
                copy[self.width - 1] |= value;
                each(&copy, WORK_LEVELS - 1)?;
            }
        }
        let buckets = self.planes().chunks_exact(self.width).map(Bucket);
        for bucket in buckets.take(self.buckets_in_use.load(Relaxed)) {
            self.copy(&bucket, &mut copy);
            copy.chunks_exact(self.width).try_for_each(|entry| each(entry, self.work_of(entry)))?;
        }
        Ok(())
    }

    /// Takes an entry from [`scan`](Self::scan), unless all in its bucket cost more.
    pub fn restore(&self, entry: &[u64]) {
        let (width, last, identity) = (self.width, entry[self.width - 1], self.identity_of(entry));
        match self.home(identity) {
            Some(Home::Pinned(value)) => drop(value.fetch_max(last & self.value_mask(), Relaxed)),
            Some(Home::Bucket(bucket)) => {
                let value = |way| bucket.word(way, width - 1) & self.value_mask();
                let cheapest = || WAYS.min_by_key(|&way| value(way));
                let way = self.find(&bucket, identity).or_else(cheapest);
                let way = way.filter(|&way| self.work(value(way)) <= self.work(last));
                bucket.write(|index| entry[index], |_| Some((way?, last)));
            }
            None => {}
        }
    }

    pub fn post_from(&self, nodes: u64) {
        self.least_posted.store(nodes, Relaxed);
    }

    /// Entries for another table to [`restore`](Self::restore).
    pub fn take_post(&self) -> Vec<u64> {
        std::mem::take(&mut self.post.lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[cold]
    fn post(&self, entry: Identity) {
        self.post.lock().unwrap_or_else(PoisonError::into_inner).extend(entry.words());
    }

    /// Whether the table has an entry for the same position, which cost no less.
    pub fn supersedes(&self, entry: &[u64]) -> bool {
        self.work_for(Some(self.identity_of(entry))) >= Some(self.work_of(entry))
    }

    pub fn work_of(&self, entry: &[u64]) -> usize {
        (self.work(entry[self.width - 1]) >> self.payload_bits) as usize
    }

    pub fn work_of_key(&self, key: &[u64], mover: Player) -> Option<usize> {
        self.work_for(self.identify(key, mover, self.width))
    }

    pub fn payload_of(&self, entry: &[u64]) -> u64 {
        entry[self.width - 1] & self.payload_mask()
    }

    pub fn hash_of(&self, entry: &[u64]) -> u64 {
        self.identity_of(entry).hash()
    }

    /// The [hash of](Self::hash_of) a position's entry, if it could have one.
    pub fn hash_of_key(&self, key: &[u64], mover: Player) -> u64 {
        self.identify(key, mover, self.width).map_or(u64::MAX, Identity::hash)
    }

    fn work_for(&self, identity: Option<Identity>) -> Option<usize> {
        let last = self.probe_for(identity).filter(|last| last & self.payload_mask() != 0)?;
        Some((self.work(last) >> self.payload_bits) as usize)
    }

    fn identity_of<'k>(&self, entry: &'k [u64]) -> Identity<'k> {
        Identity { key: entry, last: entry[self.width - 1] & !self.value_mask(), width: self.width }
    }

    /// Its entries, or none if a writer is at work.
    fn copy(&self, bucket: &Bucket<AtomicU64>, entries: &mut Vec<u64>) {
        entries.clear();
        let is_whole = bucket.read(|| {
            for way in WAYS.filter(|&way| bucket.word(way, self.width - 1) != 0) {
                entries.extend((0..self.width).map(|index| bucket.word(way, index)));
            }
            Some(())
        });
        if is_whole.is_none() {
            entries.clear();
        }
    }

    #[inline(always)]
    fn planes(&self) -> &[[AtomicU64; PLANE]] {
        // SAFETY: the map is aligned to a page, holds this many planes, and lives as long as `self`.
        // Any bits are a valid atomic, and its bytes are never reached but through this slice.
        #[allow(unsafe_code)]
        unsafe {
            std::slice::from_raw_parts(self.map.as_ptr().cast(), self.buckets * self.width)
        }
    }

    /// Work and payload.
    #[inline(always)]
    fn value_mask(&self) -> u64 {
        (1 << (self.payload_bits + WORK_BITS)) - 1
    }

    #[inline(always)]
    fn payload_mask(&self) -> u64 {
        (1 << self.payload_bits) - 1
    }

    /// The work field of a last word, in place.
    #[inline(always)]
    fn work(&self, last: u64) -> u64 {
        last & self.value_mask() & !self.payload_mask()
    }

    /// `None` for a key with more bits than an entry has: cutting it short could confuse two positions.
    #[inline(always)]
    fn identify<'k>(&self, key: &'k [u64], mover: Player, width: usize) -> Option<Identity<'k>> {
        let top = key.get(width - 1).map_or(0, |&word| word);
        let fits = top <= self.last_key_mask && key.iter().skip(width).all(|&word| word == 0);
        let last = (top << 1 | mover as u64) << (self.payload_bits + WORK_BITS);
        fits.then_some(Identity { key, last, width })
    }

    #[inline(always)]
    fn home(&self, identity: Identity) -> Option<Home<'_>> {
        match self.pinned.get().and_then(|pinned| pinned.get(&identity.hash())) {
            Some(it) if identity.words().eq(it.identity.iter().copied()) => {
                Some(Home::Pinned(&it.value))
            }
            _ => self.bucket(identity).map(Home::Bucket),
        }
    }

    #[inline(always)]
    fn bucket(&self, identity: Identity) -> Option<Bucket<'_, AtomicU64>> {
        let (hash, buckets) = (identity.hash(), self.buckets_in_use.load(Relaxed));
        let number = ((u128::from(hash.wrapping_mul(SCRAMBLE)) * buckets as u128) >> 64) as usize;
        self.planes().get(number * identity.width..)?.get(..identity.width).map(Bucket)
    }

    /// The way that holds a position. May be an empty one if its identity is all zero bits.
    #[inline(always)]
    fn find(&self, bucket: &Bucket<AtomicU64>, identity: Identity) -> Option<usize> {
        let holds = |way, index| {
            let ignored = if index + 1 == identity.width { self.value_mask() } else { 0 };
            bucket.word(way, index) & !ignored == identity.word(index)
        };
        // Without a branch for each way, which could not be predicted.
        let mut ways = 0u32;
        for way in WAYS {
            ways |= u32::from(holds(way, 0)) << way;
        }
        while ways != 0 {
            let way = ways.trailing_zeros() as usize % PLANE;
            if (1..identity.width).all(|index| holds(way, index)) {
                return Some(way);
            }
            ways &= ways - 1;
        }
        None
    }

    #[inline(always)]
    fn probe_for(&self, identity: Option<Identity>) -> Option<u64> {
        let identity = identity?;
        match self.home(identity)? {
            Home::Pinned(value) => Some(value.load(Relaxed)),
            Home::Bucket(bucket) => bucket.read(
                #[inline(always)]
                || Some(bucket.word(self.find(&bucket, identity)?, identity.width - 1)),
            ),
        }
    }

    #[inline(always)]
    fn store_for(&self, identity: Option<Identity>, payload: u64, nodes: u32) -> Option<bool> {
        let identity = identity?;
        let (work, mut evicts) = (u64::from((nodes | 1).ilog2()) << self.payload_bits, false);
        if u64::from(nodes) >= self.least_posted.load(Relaxed) {
            self.post(Identity {
                last: identity.last | work | payload & self.payload_mask(),
                ..identity
            });
        }
        let bucket = match self.home(identity)? {
            Home::Bucket(bucket) => bucket,
            Home::Pinned(value) => {
                let (old, payload) = (value.load(Relaxed), payload & self.payload_mask());
                // A search for a margin begins with shallow guesses, which must not cost a proof.
                if self.payload_bits != SCORED_BITS || !forgets_a_proof(old, payload) {
                    value.store(work.max(self.work(old)) | payload, Relaxed);
                }
                return Some(false);
            }
        };
        let value = |way| bucket.word(way, identity.width - 1) & self.value_mask();
        let is_written = bucket.write(
            |index| identity.word(index),
            #[inline(always)]
            |turn| {
                let (way, work) = if let Some(way) = self.find(&bucket, identity) {
                    (way, work.max(self.work(value(way))))
                } else if value(WAYS.end - 1) == 0 {
                    // Ways fill in order.
                    (WAYS.fold(WAYS.start, |way, other| way + usize::from(value(other) != 0)), work)
                } else if nodes <= 1 {
                    return None;
                } else {
                    // The cheapest of four that move on with every write. Always taking the cheapest of
                    // all would leave one place for everything recent.
                    let some =
                        (0..4).map(|offset| WAYS.start + (turn as usize + offset) % WAYS.len());
                    let least = some.map(|way| self.work(value(way)) << 3 | way as u64).min()?;
                    evicts = true;
                    if least >> 3 >= DEAR_WORK << self.payload_bits {
                        self.dear_losses.0.fetch_add(1, Relaxed);
                    }
                    (least as usize, work)
                };
                // Only a choice that another writer has spoilt can be out of range, and it is not used.
                Some((way % PLANE, identity.last | work | payload & self.payload_mask()))
            },
        );
        Some(is_written && evicts)
    }
}

impl SharedTable for Table {
    fn prefetch(&self, key: &[u64], mover: Player) {
        with_width!(self, |width| {
            if let Some(bucket) = self.identify(key, mover, width).and_then(|it| self.bucket(it)) {
                bucket.0.iter().take(3).for_each(prefetch);
            }
        });
    }

    fn probe(&self, key: &[u64], mover: Player) -> u64 {
        let last = with_width!(self, |width| self.probe_for(self.identify(key, mover, width)));
        last.unwrap_or(0) & self.payload_mask()
    }

    fn store(&self, key: &[u64], mover: Player, payload: u64, nodes: u32) -> bool {
        with_width!(self, |width| self.store_for(self.identify(key, mover, width), payload, nodes))
            .unwrap_or(false)
    }
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn prefetch(plane: &[AtomicU64; PLANE]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on the cache.
    #[allow(unsafe_code)]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(plane.as_ptr().cast());
    }
}

#[cfg(test)]
mod tests {
    use plybound::Random;

    use super::*;

    /// Keys that differ in one word only, so that a torn or partly compared entry would be found.
    fn position(number: u64, key_bits: u32) -> (Vec<u64>, Player) {
        let mut key = vec![0; key_bits.div_ceil(64) as usize];
        let bit = (number / 8 * 21) as u32 % (key_bits - 1);
        key[bit as usize / 64] = (number / 2 % 4) << (bit % 64).min(62);
        (key, if number.is_multiple_of(2) { Player::First } else { Player::Second })
    }

    fn payload_of((key, mover): &(Vec<u64>, Player), bits: u32) -> u64 {
        let mix = |hash: u64, word: &u64| (hash ^ word ^ word >> 31).wrapping_mul(SCRAMBLE);
        key.iter().fold(*mover as u64 + 1, mix) >> (64 - bits) | 1
    }

    #[test]
    fn many_threads_on_one_bucket_find_only_what_was_stored_for_a_key() {
        for (key, payload) in [(49, 3), (43, 15), (64, 3), (70, 48), (128, 48), (320, 15)] {
            let bits = EntryBits::new(key, payload);
            let table = Table::new(64 * (key + payload + 6).div_ceil(64) as usize, bits).unwrap();
            let hammer = |seed| {
                let (mut random, mut hits) = (Random::new(seed), 0);
                for _ in 0..5_000 {
                    let it = position(random.below(64).into(), key);
                    let (found, right) = (table.probe(&it.0, it.1), payload_of(&it, payload));
                    assert!(found == 0 || found == right, "{it:?} in {bits:?}");
                    hits += u32::from(found != 0);
                    table.store(&it.0, it.1, right, 2 + random.below(100));
                }
                hits
            };
            std::thread::scope(|scope| {
                let threads = Vec::from_iter((0..16).map(|seed| scope.spawn(move || hammer(seed))));
                assert!(threads.into_iter().map(|it| it.join().unwrap()).sum::<u32>() > 0);
            });
        }
    }

    #[test]
    fn a_table_that_grows_keeps_its_entries_and_touches_no_more_than_they_need() {
        let table = Table::new(1 << 30, EntryBits::new(64, 15)).unwrap();
        let mut random = Random::new(0);
        let keys = Vec::from_iter((0..10_000).map(|_| [random.next_u64()]));
        keys.iter().for_each(|key| _ = table.store(key, Player::First, key[0] >> 50 | 1, 2));
        for entries in [30_000, 40_000, 400_000] {
            table.make_room(entries);
            assert!(keys.iter().all(|key| table.probe(key, Player::First) == key[0] >> 50 | 1));
            let mut found = 0;
            let count = |_: &[u64], _| {
                found += 1;
                Ok::<_, ()>(())
            };
            table.scan(count).unwrap();
            assert_eq!(found, keys.len());
            assert!(table.buckets_in_use.load(Relaxed) as u64 <= 2 * entries);
        }
    }

    #[test]
    fn a_key_too_wide_for_an_entry_is_not_taken_for_its_low_bits() {
        let table = Table::new(4096, EntryBits::new(20, 3)).unwrap();
        table.store(&[5, 0], Player::First, 7, 9);
        for wide in [[5 | 1 << 60, 0], [5, 1]] {
            table.store(&wide, Player::First, 1, 9);
            assert_eq!(table.probe(&wide, Player::First), 0);
        }
        assert_eq!(table.probe(&[5, 0], Player::First), 7);
    }
}
