//! Where a key goes, and which bits of an entry hold what.
//!
//! An entry is `width` words. The first key word is scrambled by a bijection and multiplied by the
//! number of buckets: the product's high half is the bucket and the top of its low half is the
//! *tag*. Bucket and tag give the word back, so a match is exact at any table size. Further key
//! words are stored as they are. The last word ends in the mover, the work and the payload.
//!
//! ```text
//!  width 1   | tag       | mover | work | payload |
//!  width 2   | tag |  | rest of the key, if any   | mover | work | payload |
//!  width 3   | tag |  | key |  | rest of the key  | mover | work | payload |
//! ```
//!
//! `work` is the logarithm of what the result cost, in 3 to 5 bits as room allows. A payload is
//! never zero, which marks an empty entry.

use crate::{Key, Player};

/// Entries in a bucket. Their first words fill one 64-byte cache line, their second words the next.
pub(crate) const WAYS: usize = 8;
/// A large table starts with this many buckets, or under twice as many. The fuzzer's games are too
/// small to outgrow them.
const FIRST_BUCKETS: u32 = if cfg!(fuzzing) { 1 } else { 256 };
const LEAST_WORK_BITS: u32 = 3;
const MOST_WORK_BITS: u32 = 5;
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
const SCRAMBLE_AGAIN: u64 = 0xD6E8_FEB8_6659_FD93;

// The bytes come first, since a Cortex-M0 has short instructions only for the first 32.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Layout {
    pub doublings_left: u8,
    /// Takes the last key word to the top of a word.
    top_word_shift: u8,
    pub payload_bits: u8,
    work_bits: u8,
    pub width: u16,
    key_words: u16,
    pub buckets: u32,
    /// The key bits of the last key word.
    top_word_mask: u64,
    /// `SCRAMBLE`, shifted to leave the product at the top of the word.
    multiplier: u64,
    pub tag_mask: u64,
    /// Work and payload.
    pub value_mask: u64,
}

/// A key's bucket, and the first and last words of its entry, less work and payload.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub bucket: usize,
    pub tag: u64,
    pub last: u64,
}

impl Spot {
    /// Of a position in a shared table.
    pub const ELSEWHERE: Self = Self { bucket: 0, tag: 0, last: 0 };

    /// Word `index` of the entry, if that is not the last.
    #[inline(always)]
    pub fn word<K: Key>(&self, key: &K, index: usize) -> u64 {
        if index == 0 { self.tag } else { key.word(index) }
    }
}

impl Layout {
    pub const NONE: Self = Self {
        top_word_mask: 0,
        multiplier: 0,
        tag_mask: 0,
        value_mask: 0,
        buckets: 0,
        doublings_left: 0,
        width: 0,
        key_words: 0,
        top_word_shift: 0,
        payload_bits: 0,
        work_bits: 0,
    };

    /// The narrowest entries that keep `key_bits` exact in a table of `words`.
    pub fn new<K: Key>(words: usize, key_bits: u32, payload_bits: u32) -> Self {
        let key_bits = key_bits.min(K::BITS).max(1);
        let key_words = key_bits.div_ceil(64);
        let top_word_bits = key_bits - 64 * (key_words - 1);
        let hashed_bits = key_bits.min(64);
        let tag_bits = |buckets: u32| hashed_bits.saturating_sub(buckets.max(1).ilog2());

        let (narrow_buckets, _) = first_size(words, key_words);
        let shared = if key_words == 1 { tag_bits(narrow_buckets) } else { top_word_bits };
        let spare = (64 - shared).saturating_sub(1 + payload_bits);
        let (width, work_bits) = if spare >= LEAST_WORK_BITS {
            (key_words, spare.min(MOST_WORK_BITS))
        } else {
            (key_words + 1, MOST_WORK_BITS)
        };
        let (buckets, doublings_left) = first_size(words, width);
        Self {
            top_word_mask: u64::MAX >> (64 - top_word_bits),
            multiplier: SCRAMBLE << (64 - hashed_bits),
            tag_mask: !u64::MAX.checked_shr(tag_bits(buckets)).unwrap_or(0),
            value_mask: (1 << (payload_bits + work_bits)) - 1,
            buckets,
            doublings_left,
            width: width as u16,
            key_words: key_words as u16,
            top_word_shift: (64 - top_word_bits) as u8,
            payload_bits: payload_bits as u8,
            work_bits: work_bits as u8,
        }
    }

    /// `None` for a key with more bits than the game declared: cutting it short could confuse two
    /// positions.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn locate<K: Key>(&self, key: &K, mover: Player) -> Option<Spot> {
        let mut rest = 0u64;
        let mut excess = 0;
        for index in 0..K::WORDS {
            let word = key.word(index);
            if K::WORDS == 1 || index + 1 == usize::from(self.key_words) {
                excess |= word & !self.top_word_mask;
            } else if index >= usize::from(self.key_words) {
                excess |= word;
            }
            if index > 0 {
                rest = (rest ^ word).wrapping_mul(SCRAMBLE_AGAIN).rotate_left(32);
            }
        }
        if excess != 0 {
            return None;
        }

        // Each step is a bijection on the top bits, and leaves the bits below them zero.
        let hashed_mask = self.multiplier | self.multiplier.wrapping_neg();
        let mut hash = (key.word(0) ^ rest).wrapping_mul(self.multiplier);
        hash ^= (hash >> 32) & hashed_mask;
        hash = hash.wrapping_mul(SCRAMBLE_AGAIN);

        let tag = hash.wrapping_mul(self.buckets.into()) & self.tag_mask;
        let last = match usize::from(self.width).wrapping_sub(1) {
            0 => tag,
            index if K::WORDS > 1 => key.word(index) << (self.top_word_shift & 63),
            _ => 0,
        };
        let mover_bit = (self.value_mask + 1) & (mover as u64).wrapping_neg();
        Some(Spot { bucket: high_product(hash, self.buckets), tag, last: last | mover_bit })
    }

    /// The work field for a result that took `nodes` positions.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn work(&self, nodes: u32) -> u32 {
        let level = (nodes | 1).ilog2();
        let level = if u32::from(self.work_bits) == LEAST_WORK_BITS { level / 2 } else { level };
        level.min((1 << self.work_bits) - 1)
    }

    /// That of an entry's last word.
    #[inline(always)]
    pub fn work_in(&self, last: &u64) -> u32 {
        ((last & self.value_mask) >> self.payload_bits) as u32
    }

    #[inline(always)]
    pub fn payload_mask(&self) -> u64 {
        (1 << self.payload_bits) - 1
    }

    /// From now on only a key of zero fits.
    pub fn refuse_keys(&mut self) {
        (self.top_word_mask, self.key_words, self.doublings_left) = (0, 0, 0);
    }

    /// After a split, the top bit of each tag has moved into the bucket's number.
    pub fn double(&mut self) {
        self.buckets *= 2;
        self.doublings_left -= 1;
        self.tag_mask <<= 1;
    }
}

/// Whether a table in `words` might ever double. Where their number is fixed and small, the code for
/// that is left out.
#[inline(always)]
pub(super) fn can_grow(words: &[u64]) -> bool {
    words.len() >= 2 * FIRST_BUCKETS as usize * WAYS
}

/// The buckets to start with, and how many times they can double within `words`.
#[inline(always)]
fn first_size(words: usize, width: u32) -> (u32, u8) {
    // As many as fit, by long division: a Cortex-M0's routine for `/` takes 400 bytes.
    let (mut planes, mut buckets) = (words / WAYS, 0u32);
    for bit in (0..u32::BITS).rev() {
        if planes >> bit >= width as usize {
            (planes, buckets) = (planes - ((width as usize) << bit), buckets | 1 << bit);
        }
    }
    let doublings = (buckets / FIRST_BUCKETS).max(1).ilog2();
    (buckets >> doublings, doublings as u8)
}

/// The high half of a product.
#[inline(always)]
fn high_product(hash: u64, buckets: u32) -> usize {
    if cfg!(target_pointer_width = "64") {
        ((u128::from(hash) * u128::from(buckets)) >> 64) as usize
    } else {
        // In halves, since a small core would call a large routine for 128 bits.
        let carry = ((hash & 0xFFFF_FFFF) * u64::from(buckets)) >> 32;
        (((hash >> 32) * u64::from(buckets) + carry) >> 32) as usize
    }
}
