//! Verifying a proof file.

use std::{
    fs::File,
    io::{self, BufReader},
    path::{Path, PathBuf},
    thread,
};

use plybound::Notation;
use plybound_analysis::{Error, Rules, verify_parts};
use plybound_check::Proof;
use pyo3::prelude::*;
use serde_json::json;

use crate::{
    bundled,
    error::{ProofError, exception},
    foreign::Foreign,
    watch::Interruptible,
};

/// Checks a proof about a bundled game. Returns its claim and its size as JSON.
#[pyfunction]
pub fn verify(py: Python, path: PathBuf, tables: Option<PathBuf>) -> PyResult<String> {
    let mut games = bundled::all();
    for (rules, directory) in games.iter_mut().zip(tables.iter().cycle()) {
        match rules.with_tables(directory) {
            Err(Error::NoTables(_)) => {}
            opened => *rules = opened.map_err(exception)?,
        }
    }
    py.detach(|| replay(&games, &path)).map_err(|error| match game_of(&path) {
        Some(game) if game == Foreign::NAME => ProofError::new_err(format!(
            "{} is about a game that is written in Python, so pass the game: verify(path, game)",
            path.display()
        )),
        _ => error,
    })
}

/// The game that a proof file names.
fn game_of(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    Some(Proof::read(BufReader::new(file)).ok()?.claim().game.clone())
}

pub fn replay(games: &[Rules], path: &Path) -> PyResult<String> {
    let verified = if path.is_dir() {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        Interruptible::run(None, |observer| verify_parts(games, path, threads, None, observer))?
    } else {
        let named =
            |cause: io::Error| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()));
        let file = File::open(path).map_err(named)?;
        Interruptible::run(None, |observer| plybound_analysis::verify(games, file, None, observer))?
    };
    let mut record = json!(verified.map_err(exception)?);
    // A proof that fails raises an exception instead.
    record.as_object_mut().expect("a record is an object").remove("verified");
    Ok(record.to_string())
}
