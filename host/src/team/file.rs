//! The file of a checkpoint, which one run at a time may have.

use std::{
    fs::File,
    io::{self, ErrorKind::NotFound},
    path::Path,
};

use same_file::Handle;

use super::CheckpointError;
use crate::files::Lock;

/// The lock is on the file itself, so it holds under every spelling of the path, and leaves nothing
/// behind. A save locks its draft before that takes the file's place.
#[derive(Debug)]
#[doc(hidden)]
pub struct CheckpointFile {
    /// The file's lock.
    pub lock: Lock,
    /// Whether there was no file, and an empty one has been made.
    pub is_new: bool,
}

impl CheckpointFile {
    /// Opens or makes the file at `path`, and locks it.
    ///
    /// # Errors
    /// If another run has it, or it cannot be opened.
    pub fn claim(path: &Path) -> Result<Self, CheckpointError> {
        loop {
            let (file, may_be_new) = match File::open(path) {
                Err(cause) if cause.kind() == NotFound => (create(path)?, true),
                file => (file?, false),
            };
            // Taking this lock could keep it from a run that has only just made the file.
            if !may_be_new && file.metadata()?.len() == 0 {
                return Err(CheckpointError::NotACheckpoint);
            }
            let lock = Lock::take(file).ok_or(CheckpointError::InUse)?;
            // Otherwise the run that had it has saved since it was opened.
            if Handle::from_file(lock.file().try_clone()?)? == Handle::from_path(path)? {
                return Ok(Self { is_new: lock.file().metadata()?.len() == 0, lock });
            }
        }
    }
}

fn create(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}
