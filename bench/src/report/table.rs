//! A table for people and for CSV.

use std::{fmt, io, iter};

use indicatif::HumanCount;
use plybound_cli::printable;

/// The cells of a row, from anything that converts to a [`Cell`](crate::report::Cell).
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { [$($crate::report::Cell::from($cell)),*] };
}

/// One value of a [`Table`]. Thousands are marked, except in CSV.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// No value: a dash, and empty in CSV.
    Missing,
    /// Words.
    Text(String),
    /// A count.
    Count(u64),
    /// A number, and how many decimals to show.
    Real(f64, usize),
}

impl Cell {
    /// `part / whole` to `decimals` places, or missing if `whole` is zero.
    pub fn ratio(part: f64, whole: f64, decimals: usize) -> Self {
        if whole == 0.0 { Self::Missing } else { Self::Real(part / whole, decimals) }
    }

    /// `part` as a percentage of `whole`.
    pub fn percent(part: f64, whole: f64) -> Self {
        Self::ratio(100.0 * part, whole, 2)
    }

    /// The value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Real(value, _) => Some(value),
            Self::Missing | Self::Text(_) => None,
        }
    }

    fn for_csv(&self) -> String {
        match self {
            Self::Missing => String::new(),
            Self::Count(count) => count.to_string(),
            Self::Text(text) => inert(text),
            Self::Real(value, decimals) => format!("{value:.decimals$}"),
        }
    }
}

/// `text` for a CSV file, after an apostrophe if a spreadsheet would run it as a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str("-"),
            Self::Text(text) => f.write_str(&printable(text)),
            Self::Count(count) => write!(f, "{}", HumanCount(*count)),
            Self::Real(..) => {
                let digits = self.for_csv();
                let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
                match whole.parse() {
                    Ok(whole) => write!(f, "{}{fraction}", HumanCount(whole)),
                    Err(_) => f.write_str(&digits),
                }
            }
        }
    }
}

macro_rules! cells_from {
    ($($source:ty),* => |$value:ident| $cell:expr) => {$(
        impl From<$source> for Cell {
            fn from($value: $source) -> Self {
                $cell
            }
        }
    )*};
}

cells_from!(u8, u16, u32 => |count| Self::Count(count.into()));
cells_from!(u64 => |count| Self::Count(count));
cells_from!(usize => |count| Self::Count(count as u64));
cells_from!(&str, &String => |text| Self::Text(text.into()));
cells_from!(String => |text| Self::Text(text));

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

/// Rows under a title and column names.
///
/// ```
/// use plybound_bench::{report::Table, row};
///
/// let mut table = Table::new("Cost", ["method", "positions"]);
/// table.push(row!["exact", 96_337u64]);
/// assert_eq!(table.to_string(), "Cost\nmethod  positions\nexact      96,337\n");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(title: impl Into<String>, columns: impl IntoIterator<Item: Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { title: title.into(), columns, rows: Vec::new() }
    }

    /// Adds further columns, before any row.
    #[must_use]
    pub fn with_columns(mut self, columns: impl IntoIterator<Item: Into<String>>) -> Self {
        self.columns.extend(columns.into_iter().map(Into::into));
        self
    }

    /// Adds a row.
    ///
    /// # Panics
    /// If it has not one cell for each column.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let row: Vec<_> = cells.into_iter().collect();
        assert_eq!(row.len(), self.columns.len(), "cells in a row of {:?}", self.title);
        self.rows.push(row);
    }

    /// The cells of the column called `name`: none if there is no such column.
    pub fn column(&self, name: &str) -> impl Iterator<Item = &Cell> {
        let index = self.columns.iter().position(|column| column == name);
        self.rows.iter().filter_map(move |row| row.get(index?))
    }

    /// The numbers of two columns as points for a [`Plot`](super::Plot), from those of the
    /// last `rows` rows that have both.
    pub fn points(&self, x: &str, y: &str, rows: usize) -> Vec<(f64, f64)> {
        let pairs = self.column(x).zip(self.column(y)).skip(self.rows.len().saturating_sub(rows));
        pairs.filter_map(|(x, y)| x.number().zip(y.number())).collect()
    }

    /// Writes the column names and the rows as CSV. Text that a spreadsheet would take for a
    /// formula gets an apostrophe before it.
    ///
    /// # Errors
    /// Only those of `out`.
    pub fn write_csv(&self, out: impl io::Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.columns.iter().map(|name| inert(name)))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(Cell::for_csv))?;
        }
        writer.flush()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::to_string).collect());
        let names = self.columns.iter().map(|name| printable(name).into()).collect();
        let lines: Vec<Vec<String>> = iter::once(names).chain(rows).collect();
        let layout: Vec<_> = (0..self.columns.len())
            .map(|column| {
                let width = lines.iter().map(|line| line[column].chars().count()).max();
                let is_text = self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)));
                (width.unwrap_or(0), is_text)
            })
            .collect();
        writeln!(f, "{}", printable(&self.title))?;
        for line in &lines {
            let padded = line.iter().zip(&layout).map(|(text, &(width, is_text))| {
                if is_text { format!("{text:width$}") } else { format!("{text:>width$}") }
            });
            writeln!(f, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
