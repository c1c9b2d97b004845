//! Reviewing a game.

use std::slice;

use plybound::{Game, Notation};
use plybound_analysis::{Analyst, Budget, GameReview, Position, Review};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};

use crate::{
    bundled::{self, Place},
    error::exception,
    foreign::{Foreign, Part},
    own::{position_of, positions_to_test},
    question::Options,
    subject::{self, Files},
    watch::Interruptible,
};

/// For each position of a game that is written in Python, which is too slow for the usual budget.
const OWN_NODES: u64 = 100_000;

#[pyfunction]
pub fn review_bundled(
    game: &str,
    place: Place,
    options: &Bound<PyDict>,
    files: Files,
    progress: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (mut question, budget) = (Review::default(), read(options)?);
    let rules;
    (rules, question.weights) = subject::bundled(game, files)?;
    options.py().detach(|| {
        let end = bundled::reach(&rules, &place).map_err(exception)?;
        let text = place.0.as_ref().filter(|_| place.1.is_empty());
        let end = text.and_then(|text| rules.with_spelled_moves(&end, text)).unwrap_or(end);
        run(&end, &question, &budget, progress).map(|review| json(&review))
    })
}

/// Also returns the game's own object for the best move in each position.
#[pyfunction]
pub fn review_own(
    game: &Bound<PyAny>,
    moves: Vec<Bound<PyAny>>,
    options: &Bound<PyDict>,
    weights: Option<&[u8]>,
    progress: Option<Py<PyAny>>,
) -> PyResult<(String, Vec<Option<Py<PyAny>>>)> {
    let (py, mut question, mut budget) = (game.py(), Review::default(), read(options)?);
    (question.weights, question.has_evaluation) = subject::evaluation(game, weights)?;
    if budget.time.is_none() {
        budget.nodes.get_or_insert(OWN_NODES);
    }
    subject::own(game, budget.bytes(), |root| {
        let (mut end, mut positions) = (position_of(root.clone()), vec![root.clone()]);
        for (index, object) in moves.iter().enumerate() {
            let mut position = positions[index].clone();
            let illegal =
                || PyValueError::new_err(format!("moves[{index}]: {object:?} is not a legal move"));
            let name = name_of(object, &position, end.moves())?.ok_or_else(illegal)?;
            position.play(position.read_move(&name).map_err(|_| illegal())?);
            end.play(&name).map_err(exception)?;
            positions.push(position);
        }
        let review = run(&end, &question, &budget, subject::copy_of(py, &progress))?;

        let tested = positions_to_test(review.cost.nodes);
        root.test(subject::overtime(
            budget.time.map(|time| time.saturating_mul(moves.len() as u32)),
        ))?;
        root.test_loose_keys(tested)?;
        Part::test(root, tested, 0)?;
        let best = review.moves.iter().zip(&positions).map(|(reviewed, position)| {
            Ok(position.objects(py, reviewed.best.best_move.as_slice())?.pop())
        });
        Ok((json(&review), best.collect::<PyResult<_>>()?))
    })
}

/// The one of the `legal` names that stands for `object`.
fn name_of(
    object: &Bound<PyAny>,
    position: &Foreign,
    legal: Vec<String>,
) -> PyResult<Option<String>> {
    for name in legal {
        if object.eq(position.objects(object.py(), slice::from_ref(&name))?.pop())? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn run(
    end: &Position,
    question: &Review,
    budget: &Budget,
    progress: Option<Py<PyAny>>,
) -> PyResult<GameReview> {
    let review = |watch: &mut Interruptible| Analyst::new().review(end, question, budget, watch);
    Interruptible::run(progress, review)?.map_err(exception)
}

fn json(review: &GameReview) -> String {
    serde_json::to_string(review).expect("every key is a string")
}

fn read(options: &Bound<PyDict>) -> PyResult<Budget> {
    let options = Options(options.copy()?);
    let budget = options.budget(Budget::default().memory)?;
    options.finish("review").map(|()| budget)
}
