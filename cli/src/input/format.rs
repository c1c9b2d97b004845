//! What a kind of file does with its lines, and the simplest kind.

use std::{collections::VecDeque, sync::Arc};

use super::{
    lines::{Line, MAX_LINE},
    syntax::Syntax,
    tidy,
};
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

pub trait Format: Send {
    fn read(&mut self, number: u64, line: Line, found: &mut Found);

    /// Whether an entry waits only because a later line could change its meaning.
    fn holds_back(&self) -> bool {
        false
    }

    /// Gives up all such entries, since whoever writes the input may be waiting for their answers.
    fn release(&mut self, _found: &mut Found) {}

    /// The input has ended.
    fn finish(&mut self, found: &mut Found) {
        self.release(found);
    }
}

pub struct OneALine(pub Arc<dyn Syntax>);

impl Format for OneALine {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        let text = match &line {
            Line::TooLong => Err(too_long()),
            Line::Text(line) => match tidy::position_on(line, &*self.0) {
                "" => return,
                text => Ok(text.into()),
            },
        };
        found.push_back(Entry::new(number, text));
    }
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
