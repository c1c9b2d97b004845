//! Why a checkpoint was not taken up.

use std::{fmt, io};

/// The version of the format that is written. Every earlier one is read.
pub const VERSION: u32 = 3;

/// Why a checkpoint was not taken up.
#[derive(Debug)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It is some other kind of file.
    NotACheckpoint,
    /// It is in this version of the format.
    Version(String),
    /// It is cut short or altered.
    Damaged,
    /// It is whole, but about something else.
    Foreign {
        /// The first line of the subject that differs, such as `position`.
        name: String,
        /// Its value in the file.
        found: String,
        /// Its value now.
        wanted: String,
    },
    /// The game's rules, keys or knowledge are not those that its entries rest on.
    Stale,
    /// Another run has it open.
    InUse,
    /// It could not be read or written.
    Io(io::Error),
}

impl fmt::Display for CheckpointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotACheckpoint => f.write_str("this is not a checkpoint"),
            Self::Version(version) => write!(
                f,
                "the checkpoint is in format version {version}, and this release reads up to version {VERSION}"
            ),
            Self::Damaged => f.write_str("the checkpoint is damaged: it is cut short or altered"),
            Self::Foreign { name, found, wanted } => {
                write!(f, "the checkpoint is for another {name}: {found:?}, not {wanted:?}")
            }
            Self::Stale => f.write_str(
                "the game's rules, keys or knowledge have changed since the checkpoint was saved",
            ),
            Self::InUse => f.write_str("the checkpoint is in use by another run"),
            Self::Io(cause) => write!(f, "cannot use the checkpoint: {cause}"),
        }
    }
}

impl std::error::Error for CheckpointError {}

impl From<io::Error> for CheckpointError {
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(cause) }
    }
}
