//! Exact 64-bit keys for positions that Python describes by any value.
//!
//! A small integer is its own key. Any other value is written as bytes, and gets the next number
//! the first time that it is seen. When memory runs short the oldest are forgotten, but no number
//! is used twice: a position may come to have two keys, and two positions never have one.

use std::{hash::BuildHasher, mem};

use hashbrown::{DefaultHashBuilder, HashTable};
use pyo3::{
    intern,
    prelude::*,
    types::{PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple},
};

use crate::error::GameError;

/// Above every integer that is its own key.
const FIRST_NUMBER: u64 = 1 << 63;
/// So that a small `memory` still leaves the keys near the line in hand.
const LEAST_BYTES: usize = 64 << 10;
const MAX_NESTING: u32 = 32;

/// What follows in an encoding. A lower byte is an integer in itself.
#[repr(u8)]
enum Tag {
    Integer = 240,
    LargeInteger,
    Text,
    Bytes,
    Nothing,
    Sequence,
    Set,
    Member,
    Line,
}

pub struct Keys {
    recent: Generation,
    older: Generation,
    generation_bytes: usize,
    next_number: u64,
    hasher: DefaultHashBuilder,
    encoding: Vec<u8>,
    pub has_forgotten: bool,
}

impl Keys {
    pub fn new(bytes: usize) -> Self {
        Self {
            recent: Generation::default(),
            older: Generation::default(),
            generation_bytes: bytes.max(LEAST_BYTES) / 2,
            next_number: FIRST_NUMBER + 1,
            hasher: DefaultHashBuilder::default(),
            encoding: Vec::new(),
            has_forgotten: false,
        }
    }

    pub fn of_value(&mut self, value: &Bound<PyAny>) -> PyResult<u64> {
        if value.is_instance_of::<PyInt>()
            && let Ok(small @ 0..) = value.extract::<i64>()
        {
            return Ok(small.cast_unsigned());
        }
        self.encoding.clear();
        encode(value, MAX_NESTING, &mut self.encoding)?;
        Ok(self.number())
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
        self.recent.insert(hash, &self.encoding, number);
        number
    }
}

#[derive(Default)]
struct Generation {
    entries: HashTable<Entry>,
    /// Every entry's encoding. None is the start of another, so they need no lengths.
    encodings: Vec<u8>,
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
        (self.entries.allocation_size() << u8::from(doubles)) + self.encodings.len()
    }
}

fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

pub fn encoded(value: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    let mut encoding = Vec::new();
    encode(value, MAX_NESTING, &mut encoding).map(|()| encoding)
}

/// Appends bytes from which `value` could be read back, and that say where they end.
fn encode(value: &Bound<PyAny>, nesting: u32, out: &mut Vec<u8>) -> PyResult<()> {
    let py = value.py();
    let Some(nesting) = nesting.checked_sub(1) else {
        return Err(GameError::new_err(format!("a key is nested more than {MAX_NESTING} deep")));
    };
    if value.is_instance_of::<PyInt>() {
        match value.extract::<i64>() {
            Ok(small) if (-16..224).contains(&small) => out.push((small + 16) as u8),
            Ok(integer) => tagged(Tag::Integer, &integer.to_le_bytes(), out),
            Err(_) => {
                let digits =
                    py.get_type::<PyInt>().call_method1(intern!(py, "__format__"), (value, "x"))?;
                tagged(Tag::LargeInteger, digits.extract::<&str>()?.as_bytes(), out);
            }
        }
    } else if let Ok(text) = value.cast::<PyString>() {
        tagged(Tag::Text, text.to_str()?.as_bytes(), out);
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        header(Tag::Sequence, tuple.len(), out);
        tuple.iter_borrowed().try_for_each(|item| encode(&item, nesting, out))?;
    } else if let Ok(list) = value.cast::<PyList>() {
        header(Tag::Sequence, list.len(), out);
        list.iter().try_for_each(|item| encode(&item, nesting, out))?;
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        tagged(Tag::Bytes, bytes.as_bytes(), out);
    } else if value.is_none() {
        out.push(Tag::Nothing as u8);
    } else if let Ok(bytes) = value.cast::<PyByteArray>() {
        tagged(Tag::Bytes, &bytes.to_vec(), out);
    } else if value.is_instance_of::<PyFrozenSet>() || value.is_instance_of::<PySet>() {
        encode_set(value, nesting, out)?;
    } else if let Ok(dict) = value.cast::<PyDict>() {
        encode_set(&dict.items(), nesting, out)?;
    } else if value.is_instance(&py.import(intern!(py, "enum"))?.getattr(intern!(py, "Enum"))?)? {
        // A member lives as long as its class, so no other value can take its address.
        tagged(Tag::Member, &value.as_ptr().addr().to_le_bytes(), out);
    } else {
        return Err(GameError::new_err(format!(
            "a key cannot hold a {}: make it of int, str, bytes, None and enums, alone or in tuples, \
             lists, sets and dicts. For an array, use its tobytes().",
            value.get_type().name()?
        )));
    }
    Ok(())
}

fn encode_set(members: &Bound<PyAny>, nesting: u32, out: &mut Vec<u8>) -> PyResult<()> {
    let mut encodings = Vec::new();
    for member in members.try_iter()? {
        let mut encoding = Vec::new();
        encode(&member?, nesting, &mut encoding)?;
        encodings.push(encoding);
    }
    encodings.sort_unstable();
    header(Tag::Set, encodings.len(), out);
    out.extend(encodings.concat());
    Ok(())
}

fn tagged(tag: Tag, bytes: &[u8], out: &mut Vec<u8>) {
    header(tag, bytes.len(), out);
    out.extend(bytes);
}

fn header(tag: Tag, length: usize, out: &mut Vec<u8>) {
    out.extend([tag as u8, length.min(255) as u8]);
    if length >= 255 {
        out.extend(length.to_le_bytes());
    }
}
