//! Making an opening book, and opening one for a game that is written in Python.

use std::path::PathBuf;

use plybound_analysis::{Analyst, BookPlan, Budget, Observer, OpeningBook, Position};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    bundled::{self, Place},
    error::{exception, raise},
    foreign::{Foreign, Settings},
    own::positions_to_test,
    question,
    subject::{self, Files},
    watch::Interruptible,
};

#[pyfunction]
pub fn book_bundled(
    game: &str,
    place: Place,
    options: &Bound<PyDict>,
    files: Files,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (rules, weights) = subject::bundled(game, files)?;
    let start = || bundled::reach(&rules, &place).map_err(exception);
    let (mut plan, budget) = question::book(options, &start()?)?;
    plan.weights = weights;
    options.py().detach(|| {
        let start = start()?;
        Interruptible::run(progress, |observer| build(&start, &plan, &budget, observer))?
    })
}

#[pyfunction]
pub fn book_own(
    game: &Bound<PyAny>,
    options: &Bound<PyDict>,
    weights: Option<&[u8]>,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    subject::own(game, question::memory(options)?, |root| {
        let start = root.in_a_book_from(root)?;
        let (mut plan, budget) = question::book(options, &start)?;
        (plan.weights, plan.has_evaluation) = subject::evaluation(game, weights)?;
        plan.threads = Some(1);
        Interruptible::run(subject::copy_of(game.py(), &progress), |observer| {
            build(&start, &plan, &budget, &mut Examiner { observer, root })
        })?
    })
}

/// A book whose file has been read.
#[pyclass(frozen)]
pub struct BookFile(pub OpeningBook);

/// Reads a book, if it was made from `start`.
#[pyfunction]
pub fn open_book(path: PathBuf, start: &Bound<PyAny>) -> PyResult<BookFile> {
    let book = OpeningBook::read(&path).map_err(exception)?;
    Foreign::with(start, Settings::FOR_A_LOOK_UP, |start| {
        book.check(&start.in_a_book_from(start)?).map_err(exception)
    })?;
    Ok(BookFile(book))
}

fn build(
    start: &Position,
    plan: &BookPlan,
    budget: &Budget,
    observer: &mut dyn Observer,
) -> PyResult<String> {
    let summary = Analyst::new().book(start, plan, budget, observer).map_err(exception)?;
    Ok(serde_json::to_string(&summary).expect("every key is a string"))
}

/// Tests the game before a file says that anything is proved.
struct Examiner<'e> {
    observer: &'e mut Interruptible,
    root: &'e Foreign,
}

impl Observer for Examiner<'_> {
    fn is_cancelled(&mut self) -> bool {
        self.observer.is_cancelled()
    }

    fn searched(&mut self, nodes: u64) {
        self.observer.searched(nodes);
    }

    fn awaiting_book(&mut self, nodes: u64) {
        let loose_keys = |()| self.root.test_loose_keys(positions_to_test(nodes));
        self.root.test(None).and_then(loose_keys).unwrap_or_else(|fault| raise(fault));
    }
}
