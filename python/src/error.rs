//! Errors as Python's exceptions.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
};

use plybound_analysis::{BookFault, Error};
use plybound_check::{VerifyError, WriteError};
use plybound_train::{FileFault, TrainError};
use pyo3::{create_exception, exceptions::PyValueError, prelude::*};

create_exception!(plybound, GameError, PyValueError, "A game breaks the rules for a game's class.");
create_exception!(plybound, ProofError, PyValueError, "A proof file does not prove its claim.");
create_exception!(plybound, Repeats, GameError, "A search has come round, after so many moves.");

pub fn exception(error: Error) -> PyErr {
    exception_with(&error, error.to_string())
}

/// The exception for this kind of error, with another message.
pub fn exception_with(error: &Error, message: String) -> PyErr {
    match error {
        Error::FaultyGame(_) | Error::Train(TrainError::NoMove) => GameError::new_err(message),
        Error::Verify(VerifyError::Rejected { .. }) | Error::Refuted(_) => {
            ProofError::new_err(message)
        }
        Error::Verify(VerifyError::Unreadable { cause, .. })
        | Error::Write { cause: WriteError::Io(cause), .. }
        | Error::Book { cause: BookFault::Io(cause), .. }
        | Error::Train(TrainError::File(
            _,
            FileFault::Unreadable(cause) | FileFault::Unwritable(cause),
        )) => io::Error::new(cause.kind(), message).into(),
        _ => PyValueError::new_err(message),
    }
}

/// A game's `method` has returned a `value` that it may not.
pub fn unexpected(method: &str, value: &Bound<PyAny>, expected: &str) -> PyErr {
    GameError::new_err(format!("{method}() returned {value:?}, but it must return {expected}"))
}

/// Ends the work in hand, as [`caught`]'s error.
pub fn raise(exception: PyErr) -> ! {
    resume_unwind(Box::new(exception))
}

/// Does `work`, in which a game's method may [`raise`] an exception.
pub fn caught<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|thrown| match thrown.downcast::<PyErr>() {
        Ok(exception) => Err(*exception),
        Err(panic) => resume_unwind(panic),
    })
}
