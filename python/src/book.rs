//! Making an opening book, and opening one for a game that is written in Python.

use std::path::PathBuf;

use plybound::weights::Weights;
use plybound_analysis::{Analyst, BookPlan, Budget, Observer, OpeningBook, Position};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    bundled::{self, Place},
    error::{Repeats, exception, raise},
    foreign::{Foreign, Settings, Work},
    own::positions_to_test,
    question,
    watch::Interruptible,
};

#[pyfunction]
pub fn book_bundled(
    game: &str,
    place: Place,
    options: &Bound<PyDict>,
    files: (Option<PathBuf>, Option<PathBuf>),
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (tables, weights) = files;
    let rules = bundled::find(game, tables.as_deref())?;
    let start = || bundled::reach(&rules, &place).map_err(exception);
    let (mut plan, budget) = question::book(options, &start()?)?;
    plan.weights = weights.map(|path| rules.read_weights(&path)).transpose().map_err(exception)?;
    options.py().detach(|| {
        let start = start()?;
        Interruptible::run(progress, |observer| build(&start, &plan, &budget, observer))?
    })
}

/// If the game turns out to be endless, the work starts again as for one that is.
#[pyfunction]
pub fn book_own(
    game: &Bound<PyAny>,
    options: &Bound<PyDict>,
    weights: Option<&[u8]>,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let py = game.py();
    let key_bytes = question::memory(options)?;
    let built = Foreign::with(game, Settings { key_bytes, work: Work::Search }, |root| {
        let start = root.in_a_book_from(root)?;
        let (mut plan, budget) = question::book(options, &start)?;
        let weights = weights.map(|bytes| Weights::read(bytes.into())).transpose();
        plan.weights = weights.map_err(|cause| exception(cause.into()))?;
        plan.has_evaluation = Some(!game.getattr("evaluate")?.is_none());
        plan.threads = Some(1);
        Interruptible::run(progress.as_ref().map(|show| show.clone_ref(py)), |observer| {
            build(&start, &plan, &budget, &mut Examiner { observer, root })
        })?
    });
    match built {
        Err(cause) if cause.is_instance_of::<Repeats>(py) => {
            let game = game.call_method0("anew")?;
            game.setattr("endless", true)?;
            book_own(&game, options, weights, progress)
        }
        built => built,
    }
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
