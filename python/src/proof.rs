//! Verifying a proof file.

use std::{
    fs::File,
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use plybound::Notation;
use plybound_analysis::{Error, Rules, verify_parts};
use plybound_check::{Audit, Proof};
use pyo3::{prelude::*, types::PyDict};
use serde_json::json;

use crate::{
    bundled,
    error::{ProofError, exception},
    foreign::Foreign,
    question,
    watch::Interruptible,
};

/// Checks a proof about a bundled game. Returns its claim and its size as JSON.
#[pyfunction]
pub fn verify(path: PathBuf, tables: Option<PathBuf>, options: &Bound<PyDict>) -> PyResult<String> {
    let cores = plybound_host::cores();
    let audit = question::audit(options)?.map(|audit| audit.threads(cores));
    let mut games = bundled::all();
    for (rules, directory) in games.iter_mut().zip(tables.iter().cycle()) {
        match rules.with_tables(directory) {
            Err(Error::NoTables(_)) => {}
            opened => *rules = opened.map_err(exception)?,
        }
    }
    options.py().detach(|| replay(&games, &path, audit.as_ref(), cores)).map_err(|error| match game_of(&path) {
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

pub fn replay(
    games: &[Rules],
    path: &Path,
    audit: Option<&Audit>,
    threads: usize,
) -> PyResult<String> {
    let verified = if path.is_dir() {
        Interruptible::run(None, |observer| verify_parts(games, path, threads, audit, observer))?
    } else {
        let named =
            |cause: io::Error| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()));
        let file = File::open(path).map_err(named)?;
        Interruptible::run(None, |observer| {
            plybound_analysis::verify(games, file, audit, observer)
        })?
    };
    let verified = verified.map_err(exception)?;
    if let Some(refutation) = verified.audit.as_ref().and_then(|report| report.refuted.first()) {
        return Err(exception(Error::Refuted(refutation.clone())));
    }
    let mut record = json!(verified);
    // A proof that fails raises an exception instead.
    record.as_object_mut().expect("a record is an object").remove("verified");
    Ok(record.to_string())
}
