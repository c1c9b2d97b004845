//! Weights on disk.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use plybound::weights::Weights;
use plybound_host::SharedWeights;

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
    let write = || -> io::Result<()> {
        // A link is followed, and not replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
        let Some(weights) = weights else { return Ok(()) };
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.write_all(weights.bytes())?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    };
    write().map_err(|cause| TrainError::File(path.into(), FileFault::Unwritable(cause)))
}
