//! Weights on disk.

use std::{fs::File, io::Read, path::Path};

use plybound::weights::Weights;
use plybound_host::{SharedWeights, files};

use crate::{FileFault, Origin, TrainError};

/// Far more than any weights take. A larger file is not read to its end.
const MOST_BYTES: u64 = 4 << 20;

/// Reads a file of weights. It does not know the game, so [`check`](Weights::check) them next. If
/// both the file and the caller have a `name` for the game, those must agree.
///
/// # Errors
/// If the file cannot be read, is not whole and undamaged, or names another game.
pub fn read_weights(path: &Path, name: &str) -> Result<SharedWeights, TrainError> {
    let (mut bytes, fault) = (Vec::new(), |fault| TrainError::File(path.into(), fault));
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map_err(|cause| fault(FileFault::Unreadable(cause)))?;
    let weights = Weights::read(bytes.into()).map_err(|cause| fault(FileFault::Refused(cause)))?;
    match Origin::of(&weights).game {
        its if its == name || its.is_empty() || name.is_empty() => Ok(weights),
        its => Err(fault(FileFault::OtherGame(its, name.into()))),
    }
}

/// An empty file, such as `mktemp` makes, may be written over. A device may not.
pub fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() || found.len() > 0)
}

/// Replaces the file in one step, so that a run that is killed leaves the last weights whole. With
/// no `weights`, it only finds out whether it could.
pub fn save(path: &Path, weights: Option<&SharedWeights>) -> Result<(), TrainError> {
    let saved = match weights {
        Some(weights) => files::replace(path, weights.bytes()),
        None => files::Draft::create(path, ".draft-").map(drop),
    };
    saved.map_err(|cause| TrainError::File(path.into(), FileFault::Unwritable(cause)))
}
