//! Why tables could not be opened or built.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use plybound::endgame::TableError;

/// Why tables could not be opened or built.
#[derive(Debug)]
#[non_exhaustive]
pub enum TablesError {
    /// The directory has no list of this game's tables.
    Absent {
        /// Where the list should be.
        path: PathBuf,
    },
    /// A table is missing, or a file could not be read or written.
    Io {
        /// The file.
        path: PathBuf,
        /// The operating system's reason.
        cause: io::Error,
    },
    /// A file is not what its name says.
    Invalid {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: TableError,
    },
    /// A table does not agree with the game as it is now. A build replaces it.
    Stale {
        /// The table.
        path: PathBuf,
    },
    /// A file was cut or overwritten while it was open.
    Changed {
        /// The file.
        path: PathBuf,
    },
    /// The game's [`Numbered`](plybound::endgame::Numbered) breaks its contract.
    Numbering(String),
    /// The tables would be past a limit.
    TooLarge(String),
    /// The [watcher](crate::TableBuilder::watch) said stop. What was finished is kept.
    Interrupted,
}

impl TablesError {
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    pub(super) fn invalid(path: &Path, cause: TableError) -> Self {
        Self::Invalid { path: path.into(), cause }
    }
}

impl fmt::Display for TablesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent { path } => write!(f, "no tables there: {} is missing", path.display()),
            Self::Io { path, cause } if cause.kind() == io::ErrorKind::NotFound => {
                write!(f, "{} is missing", path.display())
            }
            Self::Io { path, cause } => write!(f, "cannot use {}: {cause}", path.display()),
            Self::Invalid { path, cause } => write!(f, "cannot use {}: {cause}", path.display()),
            Self::Stale { path } => write!(
                f,
                "cannot use {}: the game's rules have changed since it was built; build the tables again",
                path.display()
            ),
            Self::Changed { path } => {
                write!(f, "cannot use {}: it was cut or overwritten while in use", path.display())
            }
            Self::Numbering(fault) => write!(f, "the game's numbering is faulty: {fault}"),
            Self::TooLarge(limit) => write!(f, "the tables are too large: {limit}"),
            Self::Interrupted => f.write_str("interrupted while building tables"),
        }
    }
}

impl std::error::Error for TablesError {}
