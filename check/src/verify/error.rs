//! Why a proof did not pass.

use std::io;

/// Why a proof did not pass. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The text does not prove its claim: it is wrong, malformed, cut short, empty, or of a format
    /// version that this release does not know.
    #[error("line {line}: {reason}")]
    Rejected {
        /// Where the fault shows.
        line: u64,
        /// What it is.
        reason: String,
    },
    /// A line or the whole proof is past a limit, so it may be right or wrong.
    #[error("line {line}: {reason}")]
    TooLarge {
        /// Where the limit was reached.
        line: u64,
        /// Which limit.
        reason: String,
    },
    /// The proof rests on endgame tables that were not given, so it may be right or wrong.
    #[error("line {line}: the proof rests on endgame tables of up to {pieces} pieces")]
    NeedsTables {
        /// Where it says so.
        line: u64,
        /// The most pieces that they must have.
        pieces: u8,
    },
    /// The reader failed.
    #[error("line {line}: cannot read the proof: {cause}")]
    Unreadable {
        /// The line being read.
        line: u64,
        /// The reader's error.
        cause: io::Error,
    },
}

impl VerifyError {
    /// The line at which verifying stopped.
    pub fn line(&self) -> u64 {
        let (Self::Rejected { line, .. }
        | Self::TooLarge { line, .. }
        | Self::NeedsTables { line, .. }
        | Self::Unreadable { line, .. }) = self;
        *line
    }

    /// The same error, saying which file of a proof in parts it is in.
    pub(crate) fn in_part(mut self, name: &str) -> Self {
        match &mut self {
            Self::Rejected { reason, .. } | Self::TooLarge { reason, .. } => {
                *reason = format!("in {name}: {reason}");
            }
            Self::Unreadable { cause, .. } => {
                *cause = io::Error::new(cause.kind(), format!("{name}: {cause}"));
            }
            Self::NeedsTables { .. } => {}
        }
        self
    }

    pub(crate) fn rejected(line: u64, reason: impl Into<String>) -> Self {
        Self::Rejected { line, reason: reason.into() }
    }
}
