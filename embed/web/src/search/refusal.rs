//! Why a call did nothing.

use core::fmt;

pub enum Refusal {
    NotAPosition,
    NotAMove,
    NoSearch,
    NoSuchLevel,
    NothingToUndo,
    MemoryTooSmall,
    MemoryUnavailable,
    AnswerTooLong,
}

impl From<fmt::Error> for Refusal {
    fn from(_: fmt::Error) -> Self {
        Self::AnswerTooLong
    }
}

impl Refusal {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NotAPosition => "that is not a position",
            Self::NotAMove => "that is not a legal move",
            Self::NoSearch => "no search is open",
            Self::NoSuchLevel => "levels run from 1 to 10",
            Self::NothingToUndo => "there is no move to take back",
            Self::MemoryTooSmall => "that is too little memory for this position",
            Self::MemoryUnavailable => "the browser cannot supply that much memory",
            Self::AnswerTooLong => "the answer is too long",
        }
    }
}
