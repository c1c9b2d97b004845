//! The game that a question is about, be it bundled or written in Python.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use plybound::weights::Weights;
use plybound_analysis::Rules;
use plybound_host::SharedWeights;
use pyo3::prelude::*;

use crate::{
    bundled,
    error::{Repeats, exception},
    foreign::{Foreign, Settings, Work},
};

/// The test of a game's keys may outlast the time that was given by one part in so many.
pub const OVERTIME_SHARE: u32 = 20;

/// The endgame tables and the weights.
pub type Files = (Option<PathBuf>, Option<PathBuf>);

pub fn bundled(game: &str, (tables, weights): Files) -> PyResult<(Rules, Option<SharedWeights>)> {
    let rules = bundled::find(game, tables.as_deref())?;
    let weights = weights.map(|path| rules.read_weights(&path)).transpose().map_err(exception)?;
    Ok((rules, weights))
}

/// Does `work` on a game that is written in Python, and again if the game turns out to be endless.
pub fn own<T>(
    game: &Bound<PyAny>,
    key_bytes: usize,
    work: impl Fn(&Foreign) -> PyResult<T>,
) -> PyResult<T> {
    let settings = || Settings { key_bytes, work: Work::Search };
    match Foreign::with(game, settings(), &work) {
        Err(cause) if cause.is_instance_of::<Repeats>(game.py()) => {
            Foreign::with(&as_endless(game)?, settings(), &work)
        }
        done => done,
    }
}

pub fn as_endless<'py>(game: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let game = game.call_method0("anew")?;
    game.setattr("endless", true).map(|()| game)
}

/// The `weights` of such a game, and whether it has an evaluation of its own.
pub fn evaluation(
    game: &Bound<PyAny>,
    weights: Option<&[u8]>,
) -> PyResult<(Option<SharedWeights>, Option<bool>)> {
    let weights = weights.map(|bytes| Weights::read(bytes.into())).transpose();
    let weights = weights.map_err(|cause| exception(cause.into()))?;
    Ok((weights, Some(!game.getattr("evaluate")?.is_none())))
}

/// When the test of its keys must end, after work that was given so much `time`.
pub fn overtime(time: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(time? / OVERTIME_SHARE)
}

pub fn copy_of(py: Python, progress: &Option<Py<PyAny>>) -> Option<Py<PyAny>> {
    progress.as_ref().map(|show| show.clone_ref(py))
}
