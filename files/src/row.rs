//! What a spreadsheet holds beside its positions.

use std::{ops::Range, sync::Arc};

/// The cells of the row that a position was read from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// What all the rows share.
    pub heading: Arc<Heading>,
    /// One for each of its names. The last also holds any that there was no column for.
    pub cells: Vec<String>,
}

/// The columns of a spreadsheet.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// The cells of the header, or else `column 1` and so on.
    pub names: Vec<String>,
    /// The last line of the header, or 0 if there is none.
    pub line: u64,
    /// The columns that hold the position, from 0. A board may have one for each of its cells.
    pub position: Range<usize>,
    /// What stands between the cells.
    pub separator: u8,
    /// Whether a `sep=` line says so.
    pub declares_separator: bool,
}

/// The column that holds the positions, as a person names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its header, whatever the case, spaces and punctuation.
    Named(String),
    /// By its place, from 1.
    Number(std::num::NonZero<usize>),
}
