//! Questions about a game in Python that has dice, hidden cards or up to eight players.

mod position;
mod scale;

use std::time::{Duration, Instant};

use plybound::{
    Clock, Level, MonteCarloOptions, SampledMove, Stability, Status, Tabletop, TabletopSearch,
};
use plybound_analysis::{Best, Error, Observer};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    error::{GameError, caught, exception},
    question::TabletopQuestion,
    watch::Interruptible,
};
use position::{Calls, Move, NAMES, Position, Table};

/// The budget when none is given: about a second of a simple class.
const DEFAULT_NODES: u64 = 200_000;

/// The fields of an `Analysis` that such a game has.
#[derive(IntoPyObject)]
pub struct Answer {
    #[pyo3(item("move"))]
    mv: Option<Py<PyAny>>,
    reward: Option<f64>,
    playouts: u32,
    nodes: u64,
    evictions: u64,
    memory_bytes: usize,
    seconds: f64,
    stopped: Option<&'static str>,
    moves: Option<Vec<RankedMove>>,
}

#[derive(IntoPyObject)]
struct RankedMove {
    #[pyo3(item("move"))]
    mv: Py<PyAny>,
    reward: Option<f64>,
    playouts: u32,
}

/// Chooses a move. The search is handed the view of `position`, and nothing else of it.
#[pyfunction]
pub fn best_tabletop(
    position: Bound<PyAny>,
    calls: Calls,
    options: &Bound<PyDict>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Answer> {
    let (py, started, question) = (position.py(), Instant::now(), TabletopQuestion::read(options)?);
    let (table, TabletopQuestion { best, budget, .. }) = (Table::new(py, calls, false)?, &question);
    let real = Position::new(table.clone(), position.unbind());
    let own = |mv: Move| {
        let stray = || GameError::new_err("deal() gives a position with a move that is not legal");
        real.listed(mv).map(|object| object.clone_ref(py)).ok_or_else(stray)
    };
    let answer = |observer: &mut Interruptible| {
        let mut search = plybound_host::tabletop_search::<Position>(
            real.view(),
            budget.memory,
            question.options(0),
        )
        .map_err(|cause| exception(cause.into()))?;
        let (mut changes, mut spent, mut shown) = (0, 0, 0);
        // Beside a call to Python, a pause after every visit costs little.
        let stopped = loop {
            let (status, advice) = (search.step(1), search.advice());
            let nodes = spent + advice.stats.nodes;
            observer.searched(nodes - std::mem::replace(&mut shown, nodes));
            if table.scale.borrow().changes > changes {
                (changes, spent) = (changes + 1, nodes);
                let (view, heap) = search.into_parts();
                search = TabletopSearch::new(view, heap, question.options(spent));
                continue;
            }
            let time = budget.time.into_iter().chain(thinking_time(best, advice.stability)).min();
            match status {
                Status::Running if advice.stability == Stability::Final && advice.playouts > 0 => {
                    break None;
                }
                Status::Running if time.is_some_and(|time| started.elapsed() >= time) => {
                    break Some("time");
                }
                Status::Running if !observer.is_cancelled() => {}
                Status::Running | Status::Finished => break None,
                Status::OutOfNodes => break Some("nodes"),
                Status::OutOfPlies | Status::OutOfMemory => break Some("memory"),
                fault => return Err(exception(Error::FaultyGame(fault))),
            }
        };
        let (advice, scale) = (search.advice(), *table.scale.borrow());
        let ranked = |count| {
            let mut list = vec![None; count];
            search.rank(&mut list);
            let tried = list.into_iter().flatten().filter(|sampled| sampled.playouts > 0);
            let ranked = tried.map(|SampledMove { mv, reward, playouts, .. }| {
                Ok(RankedMove { mv: own(mv)?, reward: scale.reward(reward), playouts })
            });
            ranked.collect::<PyResult<_>>()
        };
        Ok(Answer {
            mv: advice.best_move.map(own).transpose()?,
            reward: advice.reward.and_then(|mean| scale.reward(mean)),
            moves: best.top.map(ranked).transpose()?,
            playouts: advice.playouts,
            nodes: shown,
            evictions: advice.stats.evictions,
            memory_bytes: search.into_parts().1.bytes(),
            seconds: started.elapsed().as_secs_f64(),
            stopped,
        })
    };
    caught(|| Interruptible::run(progress, answer)?)
}

fn thinking_time(best: &Best, stability: Stability) -> Option<Duration> {
    let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
    let clock = Clock::new(milliseconds(best.clock?), milliseconds(best.increment));
    Some(Duration::from_millis(clock.thinking_time(stability).into()))
}

impl TabletopQuestion {
    /// The options of a search that starts when so many nodes are `spent`.
    fn options(&self, spent: u64) -> MonteCarloOptions {
        let Self { best, budget, playout_plies } = self;
        let is_limited = best.playouts.is_some()
            || best.level != Level::FULL
            || budget.time.or(best.clock).is_some();
        let nodes = budget.nodes.or((!is_limited).then_some(DEFAULT_NODES));
        let options = MonteCarloOptions::new().level(best.level).seed(best.seed.unwrap_or(0));
        let options = nodes.map_or(options, |nodes| options.nodes(nodes - spent));
        let options = best.playouts.map_or(options, |playouts| options.playouts(playouts));
        playout_plies.map_or(options, |plies| options.playout_plies(plies))
    }
}

/// Plays on `position` itself. Returns the number of random games that came to an end.
#[pyfunction]
pub fn check_tabletop(
    position: Bound<PyAny>,
    calls: Calls,
    positions: usize,
    seed: u64,
) -> PyResult<usize> {
    let game = Position::new(Table::new(position.py(), calls, true)?, position.unbind());
    let outer = NAMES.take();
    let games = caught(|| {
        plybound_check::check_tabletop(game, positions, seed)
            .map_err(|violation| GameError::new_err(violation.to_string()))
    });
    NAMES.set(outer);
    games
}
