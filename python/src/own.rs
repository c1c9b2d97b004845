//! Questions about a game that is written in Python.

use std::path::PathBuf;

use plybound_analysis::{Analyst, Position, Rules, SolveMethod, Stop};
use plybound_check::Conformance;
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};

use crate::{
    error::{GameError, exception},
    foreign::{Foreign, Settings},
    proof,
    question::{Question, Reply, reply},
    watch::Interruptible,
};

/// Also returns the moves that are not numbers, by their names in the reply.
#[pyfunction]
pub fn ask_own<'py>(
    question: &str,
    game: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
    progress: Option<Py<PyAny>>,
) -> PyResult<(Reply, Bound<'py, PyDict>)> {
    let question = Question::read(question, options)?;
    let key_bytes = match &question {
        // A key's number means nothing to another run, and the object cannot be shared.
        Question::Solve(solve, _)
            if solve.checkpoint.is_some() || solve.threads > 1 || solve.parts.is_some() =>
        {
            let reason = "`threads`, `checkpoint` and `parts` need a game that is written in Rust";
            return Err(PyValueError::new_err(reason));
        }
        // These must know every position again, and already hold something for each.
        Question::Solve(solve, _)
            if solve.proof.is_some() || solve.method == Some(SolveMethod::Retrograde) =>
        {
            usize::MAX
        }
        Question::Solve(_, budget) | Question::Best(_, budget) => budget.bytes(),
        Question::Perft(_) => 0,
    };
    Foreign::with(game, Settings { key_bytes, checks_undo: false }, |root| {
        let position = Position::new(root.clone());
        let answer = |observer: &mut Interruptible| {
            question.answer(&mut Analyst::new(), &position, observer)
        };
        let mut analysis = Interruptible::run(progress, answer)?.map_err(exception)?;
        // Retrograde analysis cannot name a move once the keys that it listed are forgotten.
        let lacks_move = analysis.root.is_proved() && analysis.root.best_move.is_none();
        if lacks_move && position.outcome().is_none() && root.has_forgotten_keys() {
            analysis.stopped.get_or_insert(Stop::Memory);
        }
        Ok((reply(&analysis), root.named_moves(game.py())?))
    })
}

#[pyfunction]
pub fn verify_own(path: PathBuf, game: &Bound<PyAny>) -> PyResult<String> {
    let settings = Settings { key_bytes: usize::MAX, checks_undo: false };
    Foreign::with(game, settings, |_| proof::replay(&[Rules::of::<Foreign>()], &path))
}

/// Returns the positions reached, those solved, and whether they are all that there are.
#[pyfunction]
pub fn check_own(
    game: &Bound<PyAny>,
    positions: usize,
    seed: u64,
) -> PyResult<(usize, usize, bool)> {
    Foreign::with(game, Settings { key_bytes: usize::MAX, checks_undo: true }, |root| {
        let coverage = Conformance::new(root.clone()).positions(positions).seed(seed).run();
        let coverage = coverage.map_err(|violation| GameError::new_err(violation.to_string()))?;
        Ok((coverage.positions, coverage.solved, coverage.is_exhaustive))
    })
}
