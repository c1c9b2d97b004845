//! What a kind of file does with its lines.

use std::collections::VecDeque;

use super::lines::{Line, MAX_LINE};
use crate::error::{Error, Result};

/// The most text that a format holds while it waits for a later line to explain it.
const MAX_HELD: usize = 1 << 20;

/// One position of a file, not yet parsed, or what is wrong with its line.
pub struct Entry {
    pub line: u64,
    pub text: Result<String>,
    /// The score that the line gives its position.
    pub score: Option<i32>,
    /// Whether the input had nothing more to give when this was read.
    pub is_last_at_hand: bool,
}

impl Entry {
    pub fn new(line: u64, text: Result<String>) -> Self {
        Self { line, text, score: None, is_last_at_hand: false }
    }
}

pub type Found = VecDeque<Entry>;

/// It sees lines and the end of the input, and never how they arrived.
pub trait Format: Send {
    fn read(&mut self, number: u64, line: Line, found: &mut Found);

    /// Gives the entries that waited because a later line could have changed their meaning.
    fn finish(&mut self, found: &mut Found);
}

/// What a format has made of the lines that it is holding, in bounded memory.
pub struct Held<T> {
    pub items: Vec<T>,
    bytes: usize,
}

impl<T> Held<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), bytes: 0 }
    }

    /// `length` is that of the item's line.
    pub fn push(&mut self, item: T, length: usize) {
        self.items.push(item);
        self.bytes += size_of::<T>() + length;
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_HELD
    }
}

pub fn too_long() -> Error {
    Error::new(format_args!("line too long: the limit is {MAX_LINE} bytes"))
}
