//! Finding puzzles.

use plybound_analysis::{
    Budget, Position, Puzzle, Puzzles,
    limits::{MAX_DEPTH, MAX_THREADS},
    units::parse_count,
};
use pyo3::{
    prelude::*,
    types::{PyDict, PySet},
};

use crate::{
    bundled::{self, Place},
    error::{exception, raise},
    question::{Options, spelt, within},
    subject::{self, Files},
    watch::Interruptible,
};

/// For a game that is written in Python, which is too slow for the usual ones.
const OWN_NODES: u64 = 100_000;
const OWN_PATIENCE: u64 = 2_000;

/// The puzzles, and why there are too few.
type Found<P> = (Vec<P>, Option<String>);

#[pyfunction]
pub fn puzzles_bundled(
    game: &str,
    place: Place,
    options: &Bound<PyDict>,
    files: Files,
    progress: Option<Py<PyAny>>,
) -> PyResult<Found<String>> {
    let (mut question, budget) = read(options, Puzzles::PATIENCE)?;
    let rules;
    (rules, question.weights) = subject::bundled(game, files)?;
    options.py().detach(|| {
        let start = bundled::reach(&rules, &place).map_err(exception)?;
        find(&question, &start, &budget, progress, |puzzle| Some(json(puzzle)))
    })
}

/// Each puzzle comes with the game's own objects for its history and its solution. `identity` gives a
/// value for the position that such a history reaches, because the search's own keys can be forgotten.
#[pyfunction]
pub fn puzzles_own(
    game: &Bound<PyAny>,
    options: &Bound<PyDict>,
    weights: Option<&[u8]>,
    identity: &Bound<PyAny>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Found<(String, Vec<Py<PyAny>>)>> {
    let (py, (mut question, mut budget)) = (game.py(), read(options, OWN_PATIENCE)?);
    (question.weights, question.has_evaluation) = subject::evaluation(game, weights)?;
    budget.nodes.get_or_insert(OWN_NODES);
    subject::own(game, budget.bytes(), |root| {
        let seen = PySet::empty(py)?;
        let if_new = |puzzle: &Puzzle| {
            let line = root.objects(py, &[&puzzle.history[..], &puzzle.solution].concat())?;
            let before = seen.len();
            seen.add(identity.call1((&line[..puzzle.history.len()],))?)?;
            PyResult::Ok((seen.len() > before).then(|| (json(puzzle), line)))
        };
        let (start, progress) = (Position::new(root.clone()), subject::copy_of(py, &progress));
        let keep = |puzzle: &Puzzle| if_new(puzzle).unwrap_or_else(|cause| raise(cause));
        let found = find(&question, &start, &budget, progress, keep)?;
        root.test(subject::overtime(budget.time)).map(|()| found)
    })
}

fn find<P>(
    question: &Puzzles,
    start: &Position,
    budget: &Budget,
    progress: Option<Py<PyAny>>,
    keep: impl Fn(&Puzzle) -> Option<P>,
) -> PyResult<Found<P>> {
    let mut kept = Vec::new();
    let mut keep = |puzzle| keep(&puzzle).map(|it| kept.push(it)).is_some();
    let found =
        Interruptible::run(progress, |watch| question.find(start, budget, watch, &mut keep))?;
    Ok((kept, found.map_err(exception)?.shortfall()))
}

fn json(puzzle: &Puzzle) -> String {
    serde_json::to_string(puzzle).expect("every key is a string")
}

fn read(options: &Bound<PyDict>, usual_patience: u64) -> PyResult<(Puzzles, Budget)> {
    let options = Options(options.copy()?);
    let count = |name| options.take(name, spelt(parse_count));
    let depth = options.take("depth", |value| within(value, 1, MAX_DEPTH))?;
    let mut question = Puzzles::new(depth.unwrap_or(0), count("count")?.unwrap_or(0));
    question.seed = count("seed")?.unwrap_or(question.seed);
    question.patience = count("patience")?.unwrap_or(usual_patience);
    let min_difficulty = options.take("min_difficulty", |value| within(value, 1, 10))?;
    question.min_difficulty = min_difficulty.unwrap_or(question.min_difficulty);
    let threads = options.take("threads", |value| within(value, 1, MAX_THREADS))?;
    question.threads = threads.unwrap_or(question.threads);
    let budget = options.budget(Budget::default().memory)?;
    options.finish("puzzles").map(|()| (question, budget))
}
