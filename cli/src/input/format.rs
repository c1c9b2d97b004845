//! What a kind of file does with its lines.

use std::{collections::VecDeque, sync::Arc};

use super::{error::Result, lines::Line, syntax::Syntax};

/// The most text that a format holds while it waits for a later line to explain it.
const MAX_HELD: usize = 1 << 20;

/// One position of a file, not yet parsed, or what is wrong with its line.
#[derive(Debug)]
pub struct Entry {
    pub(crate) line: u64,
    pub(crate) text: Result<String>,
    /// The score that the line gives its position.
    pub(crate) score: Option<i32>,
    /// Whether the input had nothing more to give when this was read.
    pub(crate) is_last_at_hand: bool,
}

impl Entry {
    /// The `text` of the position that starts on this `line`, or why there is none.
    pub fn new(line: u64, text: Result<String>) -> Self {
        Self { line, text, score: None, is_last_at_hand: false }
    }
}

/// The entries that are ready to be answered, in order.
pub type Found = VecDeque<Entry>;

/// Makes a reader for one file of a game.
pub type NewFormat = fn(Arc<dyn Syntax>) -> Box<dyn Format>;

/// A reader of one kind of file. It sees lines and the end of the input, and never how they arrived.
pub trait Format: Send {
    /// Takes the line of this `number`, from 1, and adds any entries that it completes.
    fn read(&mut self, number: u64, line: Line, found: &mut Found);

    /// Adds the entries that waited because a later line could have changed their meaning.
    fn finish(&mut self, found: &mut Found) {
        let _ = found;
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
