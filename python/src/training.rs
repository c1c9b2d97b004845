//! Learning an evaluation, and checking its file.

use std::{num::NonZeroUsize, path::PathBuf};

use plybound::Notation;
use plybound_analysis::{Error, training_record};
use plybound_train::{FileFault, TrainError, Trainer, read_weights};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    bundled::{self, Place},
    error::exception,
    foreign::{Foreign, Settings, Work},
    question,
    watch::Watch,
};

/// The trainer's searches are short, and so need few keys at a time.
const SETTINGS: Settings = Settings { key_bytes: 16 << 20, work: Work::Train };

#[pyfunction]
pub fn train_bundled(
    game: &str,
    place: Place,
    options: &Bound<PyDict>,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let start = bundled::reach(&bundled::find(game, None)?, &place).map_err(exception)?;
    let trainer = question::training(start.trainer(), options)?;
    options.py().detach(|| run(&trainer, progress))
}

/// The file names no game, so that the same game in Rust or C can use it.
#[pyfunction]
pub fn train_own(
    game: &Bound<PyAny>,
    options: &Bound<PyDict>,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let trainer = Trainer::from_fn(|| Foreign::parse(Foreign::START).ok());
    let trainer = question::training(trainer, options)?.threads(NonZeroUsize::MIN);
    Foreign::with(game, SETTINGS, |_| run(&trainer, progress))
}

/// An interruption is raised once the best weights so far are in their file.
fn run(trainer: &Trainer, progress: Option<Py<PyAny>>) -> PyResult<String> {
    let (mut watch, mut interruption) = (Watch::new(progress), None);
    let trained = trainer.run(|progress| {
        interruption = watch.poll(progress.games, 0).err();
        interruption.is_none()
    });
    interruption.map_or(Ok(()), Err)?;
    let trained = trained.map_err(|cause| exception(cause.into()))?;
    watch.report(trained.progress.games, 1)?;
    Ok(serde_json::to_string(&training_record(&trained)).expect("every key is a string"))
}

/// Returns the bytes of the file, if it was trained from `start`.
#[pyfunction]
pub fn check_weights(path: PathBuf, start: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    let failure = |cause| exception(Error::Train(cause));
    let weights = read_weights(&path, "").map_err(failure)?;
    let checked = Foreign::with(start, SETTINGS, |start| Ok(weights.check(start.clone())))?;
    checked.map_err(|cause| failure(TrainError::File(path, FileFault::Refused(cause))))?;
    Ok(weights.bytes().into())
}
