//! Why a line holds no position.

use std::{fmt, io, path::Path};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What is wrong with a line of a file, in words for the person who wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    kind: io::ErrorKind,
}

impl Error {
    /// The error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), kind: io::ErrorKind::InvalidData }
    }

    /// Why the file could not be read, or `InvalidData` for a fault in its text.
    pub fn kind(&self) -> io::ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The error for a file that cannot be opened, or read to its end.
pub fn unreadable(path: &Path, cause: &io::Error) -> Error {
    Error { message: format!("cannot read {}: {cause}", path.display()), kind: cause.kind() }
}
