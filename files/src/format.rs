//! What a kind of file does with its lines.

use std::{collections::VecDeque, sync::Arc};

use super::{
    error::Result,
    lines::Line,
    record::GameRecord,
    row::{Column, Row},
    syntax::Syntax,
};

/// The most text that a format holds while it waits for a later line to explain it.
const MAX_HELD: usize = 1 << 20;

/// One position of a file, not yet parsed, or what is wrong with its line.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Where it starts, from 1.
    pub line: u64,
    /// Where it ends.
    pub last_line: u64,
    /// The text of the position, or why there is none.
    pub text: Result<String>,
    /// The game that the position comes from: its end, or its start if the file sets a problem.
    pub record: Option<GameRecord>,
    /// The cells of its row, in a spreadsheet.
    pub row: Option<Row>,
    /// The score that the line gives its position.
    pub score: Option<i32>,
    /// Whether the input had nothing more to give when this was read.
    pub is_last_at_hand: bool,
}

impl Entry {
    /// The `text` of the position that starts on this `line`, or why there is none.
    pub fn new(line: u64, text: Result<String>) -> Self {
        Self {
            line,
            last_line: line,
            text,
            record: None,
            row: None,
            score: None,
            is_last_at_hand: false,
        }
    }

    /// The same entry, with the game that its position comes from.
    #[must_use]
    pub fn with_record(self, record: GameRecord) -> Self {
        Self { record: Some(record), ..self }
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

    /// Says, before the first line, which column holds the positions, and returns whether the format
    /// knows of columns. If not, the file is read as a spreadsheet whose cells are in this format.
    fn choose_column(&mut self, column: &Column) -> bool {
        let _ = column;
        false
    }

    /// Says, before the first line, that the [records](Entry::record) are wanted. A format that
    /// knows a position before its game's moves have ended must then wait for them.
    fn keep_records(&mut self) {}

    /// The game that the text of a position spells, if it is written as moves. It stands for the
    /// record of an entry that has none, such as a cell of a spreadsheet.
    fn record_in(&self, position: &str) -> Option<GameRecord> {
        let _ = position;
        None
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
