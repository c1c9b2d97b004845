//! Keeping a second run away from the files of the first.

use std::fs::{File, TryLockError};

/// The lock of an open file, under whatever names it has. The system frees it when the process ends.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// `None` if another run has it. A file system that has no locks refuses nobody.
    pub fn take(file: File) -> Option<Self> {
        (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self(file))
    }

    /// Takes over the lock that `file` has already.
    pub fn adopt(file: File) -> Self {
        Self(file)
    }

    /// The file that is locked.
    pub fn file(&self) -> &File {
        &self.0
    }
}

impl Drop for Lock {
    /// Closing is not enough, while a child process that is just starting has a copy of the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
