//! Exact 64-bit keys for positions that Python describes by any value.
//!
//! A small integer is its own key. Any other value is written as bytes, and gets the next number
//! the first time that it is seen. When memory runs short the oldest are forgotten, but no number
//! is used twice: a position may come to have two keys, and two positions never have one.

use std::{hash::BuildHasher, mem, ops::Range};

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use pyo3::{prelude::*, types::PyInt};

use super::encoding::{self, Tag, Types};

/// Above every integer that is its own key.
const FIRST_NUMBER: u64 = 1 << 63;
/// So that a small `memory` still leaves the keys near the line in hand.
const LEAST_BYTES: usize = 64 << 10;

pub struct Keys {
    recent: Generation,
    older: Generation,
    generation_bytes: usize,
    next_number: u64,
    hasher: DefaultHashBuilder,
    encoding: Vec<u8>,
    /// Whether numbers can be turned back into encodings that any process understands.
    is_portable: bool,
    pub types: Types,
    pub has_forgotten: bool,
}

impl Keys {
    pub fn new(bytes: usize, is_portable: bool) -> Self {
        Self {
            recent: Generation::default(),
            older: Generation::default(),
            generation_bytes: bytes.max(LEAST_BYTES) / 2,
            next_number: FIRST_NUMBER + 1,
            hasher: DefaultHashBuilder::default(),
            encoding: Vec::new(),
            is_portable,
            types: Types::Matter,
            has_forgotten: false,
        }
    }

    pub fn of_value(&mut self, value: &Bound<PyAny>) -> PyResult<u64> {
        if value.is_exact_instance_of::<PyInt>()
            && let Ok(small @ 0..) = value.extract::<i64>()
        {
            return Ok(small.cast_unsigned());
        }
        self.encoding.clear();
        let encode = if self.is_portable { encoding::encode_portably } else { encoding::encode };
        encode(value, self.types, &mut self.encoding).map(|()| self.of_encoded())
    }

    /// The key of what another process has [encoded](Self::encoding_of).
    pub fn of_encoding(&mut self, encoding: &[u8]) -> u64 {
        encoding.clone_into(&mut self.encoding);
        self.of_encoded()
    }

    /// `None` once it is forgotten.
    pub fn encoding_of(&self, key: u64) -> Option<Vec<u8>> {
        let kept = |it: &Generation| Some(it.encodings[it.spans.get(&key)?.clone()].to_vec());
        let small = i64::try_from(key).ok().map(encoding::of_integer);
        small.or_else(|| kept(&self.recent)).or_else(|| kept(&self.older))
    }

    fn of_encoded(&mut self) -> u64 {
        match encoding::integer(&self.encoding) {
            Some(small @ 0..) => small.cast_unsigned(),
            _ => self.number(),
        }
    }

    /// The key of a line of play: the root, or a shorter line's key and one move more.
    pub fn of_line(&mut self, step: Option<(u64, u32)>) -> u64 {
        let Some((before, mv)) = step else { return FIRST_NUMBER };
        self.encoding.clear();
        self.encoding.push(Tag::Line as u8);
        self.encoding.extend(before.to_le_bytes());
        self.encoding.extend(mv.to_le_bytes());
        self.number()
    }

    fn number(&mut self) -> u64 {
        let hash = self.hasher.hash_one(&self.encoding[..]) as u32;
        if let Some(number) = self.recent.find(hash, &self.encoding) {
            return number;
        }
        let number = self.older.find(hash, &self.encoding).unwrap_or_else(|| {
            self.next_number += 1;
            self.next_number - 1
        });
        if self.recent.bytes() >= self.generation_bytes {
            self.has_forgotten |= !self.older.entries.is_empty();
            self.older = mem::take(&mut self.recent);
        }
        if self.is_portable {
            let start = self.recent.encodings.len();
            self.recent.spans.insert(number, start..start + self.encoding.len());
        }
        self.recent.insert(hash, &self.encoding, number);
        number
    }
}

#[derive(Default)]
struct Generation {
    entries: HashTable<Entry>,
    /// Every entry's encoding. None is the start of another, so they need no lengths.
    encodings: Vec<u8>,
    /// Where each number's is, if the keys are portable.
    spans: HashMap<u64, Range<usize>>,
}

struct Entry {
    hash: u32,
    start: usize,
    number: u64,
}

impl Generation {
    fn find(&self, hash: u32, encoding: &[u8]) -> Option<u64> {
        let is_it = |entry: &Entry| {
            entry.hash == hash && self.encodings[entry.start..].starts_with(encoding)
        };
        self.entries.find(widened(hash), is_it).map(|entry| entry.number)
    }

    fn insert(&mut self, hash: u32, encoding: &[u8], number: u64) {
        let entry = Entry { hash, start: self.encodings.len(), number };
        self.entries.insert_unique(widened(hash), entry, |entry| widened(entry.hash));
        self.encodings.extend(encoding);
    }

    /// With one more entry, for which the table may have to double.
    fn bytes(&self) -> usize {
        let doubles = self.entries.len() == self.entries.capacity();
        let tables = self.entries.allocation_size() + self.spans.allocation_size();
        (tables << u8::from(doubles)) + self.encodings.len()
    }
}

fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
