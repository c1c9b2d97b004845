//! Files of positions and of games.

use std::{
    io,
    num::NonZero,
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use plybound::MoveError;
use plybound_files::{BUILT_IN, Column, Entries, Entry, Error, Syntax, format_named, reader};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::bundled;

#[derive(FromPyObject)]
pub enum Game {
    Bundled(String),
    /// Gives the usual spelling of a position, or raises `ValueError`.
    Own(Py<PyAny>),
}

#[derive(FromPyObject)]
pub enum Place {
    Number(NonZero<usize>),
    Named(String),
}

#[derive(IntoPyObject)]
pub struct Found {
    line: u64,
    text: Option<String>,
    error: Option<String>,
    /// The start and the moves.
    record: Option<(String, Vec<String>)>,
    /// Each with the name of its column.
    cells: Vec<(String, String)>,
}

/// A game whose positions a Python function reads. The formats that play moves are not for it.
struct OwnSyntax {
    spell: Py<PyAny>,
    /// The first exception that was not a refusal of the text.
    fault: Arc<OnceLock<PyErr>>,
}

impl Syntax for OwnSyntax {
    fn start_text(&self) -> &'static str {
        ""
    }

    fn canonical(&self, text: &str) -> Result<String, Error> {
        Python::attach(|py| {
            self.spell.call1(py, (text,)).and_then(|name| name.extract(py)).map_err(|raised| {
                let refusal = Error::new(raised.value(py));
                if !raised.is_instance_of::<PyValueError>(py) {
                    self.fault.get_or_init(|| raised);
                }
                refusal
            })
        })
    }

    fn moves(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn after(&self, _: &str, _: &str) -> Result<String, MoveError> {
        Err(MoveError::Illegal)
    }
}

#[pyfunction]
pub fn read_file(
    py: Python,
    path: PathBuf,
    game: Game,
    column: Option<Place>,
    records: bool,
) -> PyResult<Vec<Found>> {
    let fault = Arc::new(OnceLock::new());
    let (format, game): (_, Arc<dyn Syntax>) = match game {
        Game::Bundled(name) => {
            let rules = bundled::find(&name, None)?;
            (rules.file_format(), Arc::new(rules))
        }
        Game::Own(spell) => ("", Arc::new(OwnSyntax { spell, fault: Arc::clone(&fault) })),
    };
    let column = column.map(|column| match column {
        Place::Number(number) => Column::Number(number),
        Place::Named(name) => Column::Named(name),
    });
    let unreadable = |cause: Error| io::Error::new(cause.kind(), cause);
    let format = reader(format_named(&BUILT_IN, format), Arc::clone(&game), column);
    let entries = Entries::open(&path, format).map_err(unreadable)?;
    let mut entries = if records { entries.with_records() } else { entries };
    let mut found = Vec::new();
    while let Some(entry) = py.detach(|| entries.next()) {
        found.push(checked(entry.map_err(unreadable)?, &*game));
        if fault.get().is_some() {
            break;
        }
        py.check_signals()?;
    }
    fault.get().map_or(Ok(found), |raised: &PyErr| Err(raised.clone_ref(py)))
}

fn checked(entry: Entry, game: &dyn Syntax) -> Found {
    let text = entry.text.and_then(|text| game.canonical(&text).map(|_| text));
    let cells = entry.row.map(|row| row.heading.names.iter().cloned().zip(row.cells).collect());
    Found {
        line: entry.line,
        error: text.as_ref().err().map(Error::to_string),
        text: text.ok(),
        record: entry.record.map(|record| (record.start, record.moves)),
        cells: cells.unwrap_or_default(),
    }
}
