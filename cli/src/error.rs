//! What can go wrong, and the exit statuses.

use std::{fmt, io};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    /// Names the cause.
    Message(String),
    /// Nobody reads the output any more, so there is nothing to say.
    ClosedPipe,
}

impl Error {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::Message(cause.to_string())
    }

    pub fn of_output(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(format!("cannot write the output: {cause}")),
        }
    }
}

impl From<plybound_analysis::Error> for Error {
    fn from(cause: plybound_analysis::Error) -> Self {
        let plybound_analysis::Error::Options(reason) = cause else { return Self::new(cause) };
        Self::Message(crate::prose::with_dashes(reason))
    }
}

/// Fails with `reason` if `nonsense` holds.
pub fn refuse_if(nonsense: bool, reason: &str) -> Result<()> {
    if nonsense { Err(Error::new(reason)) } else { Ok(()) }
}

/// How a run ends. Over a file, the greatest stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered,
    Unfinished,
    Rejected,
    BadInput,
}

impl Exit {
    pub fn status(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Rejected => 1,
            Self::BadInput => 2,
            Self::Unfinished => 3,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(message) => f.write_str(message),
            Self::ClosedPipe => f.write_str("the output is closed"),
        }
    }
}

impl From<crate::input::Error> for Error {
    fn from(cause: crate::input::Error) -> Self {
        Self::new(cause)
    }
}
