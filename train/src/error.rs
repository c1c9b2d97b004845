//! Why a game cannot be trained.

use std::{fmt, io, path::PathBuf};

use plybound::{FeatureLayout, weights::WeightsError};
use plybound_host::MemoryError;

/// Why training failed, or a file of weights cannot be used.
#[derive(Debug)]
#[non_exhaustive]
pub enum TrainError {
    /// The game lists no features.
    NoFeatures,
    /// It has so many, which is more than [`FeatureLayout::MAX_FEATURES`].
    TooManyFeatures(u32),
    /// It listed a feature that is not below this count, which is its layout's.
    StrayFeature(u32),
    /// Its layout is not the same in every position.
    LayoutChanges,
    /// It gave no start, as when it cannot read the text of its own position.
    NoStart,
    /// It is over at the start.
    GameOver,
    /// It offered no legal move though it was not over, or more than its limits allow.
    NoMove,
    /// The weights cannot be so small.
    TooFewBytes {
        /// The bytes offered.
        given: usize,
        /// The least that would do.
        least: usize,
    },
    /// Neither a time nor a number of games was set, or the number is 0.
    NoLimit,
    /// The run was cancelled before it had learned anything.
    Cancelled,
    /// A search could not have its memory.
    Memory(MemoryError),
    /// A file cannot be used. It is left as it is.
    File(PathBuf, FileFault),
}

/// What is wrong with a file of weights.
#[derive(Debug)]
#[non_exhaustive]
pub enum FileFault {
    /// It cannot be read.
    Unreadable(io::Error),
    /// It cannot be written.
    Unwritable(io::Error),
    /// The core refuses it.
    Refused(WeightsError),
    /// It is for the game of the first name, and not for that of the second.
    OtherGame(String, String),
    /// Its model takes so many bytes, which is more than the run may use.
    TooLarge(usize),
    /// Its model is not one that this release can fit.
    OtherModel,
}

impl fmt::Display for TrainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFeatures => f.write_str(
                "the game lists no features to learn from: it needs `feature_layout` and `features`",
            ),
            Self::TooManyFeatures(count) => {
                let most = FeatureLayout::MAX_FEATURES;
                write!(f, "the game has {count} features, and the most is {most}")
            }
            Self::StrayFeature(count) => {
                write!(f, "the game listed a feature beyond the {count} of its `feature_layout`")
            }
            Self::LayoutChanges => f.write_str("the game's `feature_layout` changes during play"),
            Self::NoStart => f.write_str("the game is faulty: it cannot make its start again"),
            Self::GameOver => f.write_str("the game is already over, so there is nothing to learn"),
            Self::NoMove => f.write_str(
                "the game is faulty: it gave no legal move before its end, or more than its limits allow",
            ),
            Self::TooFewBytes { given, least } => {
                write!(f, "weights for this game take at least {least} bytes, not {given}")
            }
            Self::NoLimit => f.write_str("training needs a time, or a number of games that is not 0"),
            Self::Cancelled => f.write_str("training was stopped before it had learned anything"),
            Self::Memory(cause) => cause.fmt(f),
            Self::File(path, FileFault::Unreadable(cause)) => {
                write!(f, "cannot read {}: {cause}", path.display())
            }
            Self::File(path, FileFault::Unwritable(cause)) => {
                write!(f, "cannot write {}: {cause}", path.display())
            }
            Self::File(path, fault) => write!(f, "cannot use {}: {fault}", path.display()),
        }
    }
}

impl fmt::Display for FileFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) | Self::Unwritable(cause) => cause.fmt(f),
            Self::Refused(cause) => cause.fmt(f),
            Self::OtherGame(its, ours) => write!(f, "it holds weights for {its}, not for {ours}"),
            Self::TooLarge(bytes) => {
                write!(f, "its weights take {bytes} bytes, which is more than this run may use")
            }
            Self::OtherModel => f.write_str("this release cannot go on training its kind of model"),
        }
    }
}

impl std::error::Error for TrainError {}

impl From<MemoryError> for TrainError {
    fn from(cause: MemoryError) -> Self {
        Self::Memory(cause)
    }
}
