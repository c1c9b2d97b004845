//! The transposition table: exact keys in buckets of eight, where the cheapest result makes way.
//!
//! It starts in the first 16 to 32 KiB (per entry word) of the caller's memory and doubles as it
//! fills. So a reset clears only that much and never reads what came before, and a short search
//! stays in the cache however much memory it was given. See `layout` for the bits and `upkeep` for
//! the work that is done in slices.

mod layout;
#[cfg(test)]
mod tests;
mod upkeep;

use crate::{Key, Player, Stats};
use layout::{Layout, Spot, WAYS};
use upkeep::Chore;

/// One word of each entry in a bucket.
type Plane = [u64; WAYS];

/// Below this many buckets the table grows rather than lose a single entry.
const LOSSLESS_BUCKETS: u32 = 1 << 16;

/// A result on its way into the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<K> {
    pub key: K,
    pub mover: Player,
    /// Not zero.
    pub payload: u64,
    /// The positions that it cost.
    pub nodes: u32,
}

/// The table's bookkeeping. Its words belong to the caller, who passes the same ones every time.
#[derive(Debug)]
pub(crate) struct Table<K> {
    layout: Layout,
    chore: Chore,
    /// The entry that found its bucket full, to be stored once the table has grown.
    waiting: Option<Entry<K>>,
    /// Since the table last grew or aged.
    recent_evictions: u32,
    pub evictions: u64,
}

impl<K: Key> Table<K> {
    /// An empty table in `words` words, whatever they hold now.
    pub fn new(words: usize, key_bits: u32, payload_bits: u32) -> Self {
        Self {
            layout: Layout::new::<K>(words, key_bits, payload_bits),
            chore: Chore::Clear { next: 0 },
            waiting: None,
            recent_evictions: 0,
            evictions: 0,
        }
    }

    /// The table's own figures, with those that the walk counts.
    pub fn stats(&self, nodes: u64, table_hits: u64) -> Stats {
        let entry_bytes = usize::from(self.layout.width) * size_of::<u64>();
        Stats { nodes, table_hits, evictions: self.evictions, entry_bytes }
    }

    /// The payload stored for a position, or zero. The table must not be busy.
    #[inline(always)]
    pub fn probe(&self, words: &[u64], key: &K, mover: Player) -> u64 {
        let found = self.layout.locate(key, mover).and_then(
            #[inline(always)]
            |spot| {
                let bucket = words.as_chunks().0.get(self.planes(spot.bucket))?;
                bucket.last()?.get(self.find(bucket, &spot, key)?).copied()
            },
        );
        found.unwrap_or(0) & self.layout.payload_mask()
    }

    /// Stores a result over any older one for its position. The table must not be busy, and may
    /// be afterwards.
    #[inline(always)]
    pub fn store(&mut self, words: &mut [u64], entry: &Entry<K>) {
        let layout = &self.layout;
        let Some(spot) = layout.locate(&entry.key, entry.mover) else { return };
        let Some(bucket) = words.as_chunks_mut().0.get_mut(self.planes(spot.bucket)) else {
            return;
        };
        let Some(values) = bucket.last() else { return };

        let mut work = layout.work(entry.nodes);
        let way = if let Some(way) = self.find(bucket, &spot, &entry.key) {
            work = work.max(values[way % WAYS] & layout.value_mask & !layout.payload_mask());
            way
        } else {
            let (way, occupied) = cheapest(values, layout.value_mask);
            if occupied {
                if self.should_grow() {
                    self.waiting = Some(*entry);
                    self.chore = Chore::Split { left: layout.buckets };
                    return;
                }
                self.recent_evictions = self.recent_evictions.saturating_add(1);
                self.evictions += 1;
            }
            way
        };

        let last = bucket.len() - 1;
        for (index, plane) in bucket.iter_mut().enumerate() {
            let value = if index == last { work | entry.payload } else { 0 };
            plane[way % WAYS] = layout.identity(&spot, &entry.key, index) | value;
        }
    }

    #[inline(always)]
    fn planes(&self, bucket: usize) -> core::ops::Range<usize> {
        let width = usize::from(self.layout.width);
        bucket * width..(bucket + 1) * width
    }

    /// The way that holds `key`. May be an empty one if the key's entry is all zero bits.
    #[inline(always)]
    fn find(&self, bucket: &[Plane], spot: &Spot, key: &K) -> Option<usize> {
        let layout = &self.layout;
        let (first, rest) = bucket.split_first()?;
        let compared = |is_last: bool| if is_last { !layout.value_mask } else { u64::MAX };

        let (wanted, mask) = (layout.identity(spot, key, 0), compared(rest.is_empty()));
        let mut ways = 0u32;
        for (way, word) in first.iter().enumerate() {
            ways |= u32::from(word & mask == wanted) << way;
        }
        'ways: while ways != 0 {
            let way = ways.trailing_zeros() as usize % WAYS;
            ways &= ways - 1;
            for (before, plane) in rest.iter().enumerate() {
                let index = before + 1;
                if plane[way] & compared(index == rest.len()) != layout.identity(spot, key, index) {
                    continue 'ways;
                }
            }
            return Some(way);
        }
        None
    }

    /// A big table puts up with a few evictions, because growing at the first would leave seven
    /// eighths of it empty and out of the cache.
    #[inline(always)]
    fn should_grow(&self) -> bool {
        let Layout { buckets, doublings_left, .. } = self.layout;
        doublings_left > 0 && (buckets < LOSSLESS_BUCKETS || self.recent_evictions > buckets / 16)
    }
}

/// The first empty way, else the one whose result cost least; and whether it is occupied.
#[inline(always)]
fn cheapest(values: &Plane, value_mask: u64) -> (usize, bool) {
    let mut least = u64::MAX;
    for (way, word) in values.iter().enumerate() {
        least = least.min((word & value_mask) * WAYS as u64 + way as u64);
    }
    (least as usize % WAYS, least >= WAYS as u64)
}
