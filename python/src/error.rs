//! Errors as Python's exceptions.

use std::io;

use plybound_analysis::Error;
use plybound_check::{VerifyError, WriteError};
use pyo3::{PyErr, create_exception, exceptions::PyValueError};

create_exception!(plybound, GameError, PyValueError, "A game breaks the rules for a game's class.");
create_exception!(plybound, ProofError, PyValueError, "A proof file does not prove its claim.");
create_exception!(plybound, Repeats, GameError, "A search has come round, after so many moves.");

pub fn exception(error: Error) -> PyErr {
    exception_with(&error, error.to_string())
}

/// The exception for this kind of error, with another message.
pub fn exception_with(error: &Error, message: String) -> PyErr {
    match error {
        Error::FaultyGame(_) => GameError::new_err(message),
        Error::Verify(VerifyError::Rejected { .. }) | Error::Refuted(_) => {
            ProofError::new_err(message)
        }
        Error::Verify(VerifyError::Unreadable { cause, .. })
        | Error::Write { cause: WriteError::Io(cause), .. } => {
            io::Error::new(cause.kind(), message).into()
        }
        _ => PyValueError::new_err(message),
    }
}
