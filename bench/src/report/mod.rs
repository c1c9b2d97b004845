//! What a study returns: tables that print or become CSV, and a plot that becomes SVG.

mod plot;
mod table;

use std::fmt;

pub use plot::{Axis, Plot};
pub use table::{Cell, Table};

/// A study's results. It prints as its tables, one after another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The main table, and the one that `--csv` writes.
    pub table: Table,
    /// Further tables.
    pub details: Vec<Table>,
    /// What `--svg` draws.
    pub plot: Plot,
}

impl Report {
    /// A report with no further tables.
    pub fn new(table: Table, plot: Plot) -> Self {
        Self { table, details: Vec::new(), plot }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.table)?;
        self.details.iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}
