//! Questions about a game in Python that has dice, hidden cards or up to eight players.

mod position;
mod scale;

use std::{
    mem,
    time::{Duration, Instant},
};

use plybound::{
    Advice, Clock, Level, MonteCarloOptions, SampledMove, Stability, Status, Tabletop,
    TabletopSearch,
};
use plybound_analysis::{Error, Observer};
use plybound_host::HeapTabletopSearch;
use pyo3::{prelude::*, types::PyDict};

use crate::{
    error::{GameError, caught, exception},
    question::TabletopQuestion,
    watch::Interruptible,
};
use position::{Calls, Move, NAMES, Position, Table, View};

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
    let table = Table::new(py, calls, false)?;
    let real = Position::new(table.clone(), position.unbind());
    let own = |mv: Move| {
        let stray = || GameError::new_err("deal() gives a position with a move that is not legal");
        real.listed(mv).map(|object| object.clone_ref(py)).ok_or_else(stray)
    };
    caught(|| {
        let think = |observer: &mut _| question.think(real.view(), &table, started, observer);
        let Thought { mut search, nodes, stopped } = Interruptible::run(progress, think)??;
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
            moves: question.best.top.map(ranked).transpose()?,
            playouts: advice.playouts,
            nodes,
            evictions: advice.stats.evictions,
            memory_bytes: search.into_parts().1.bytes(),
            seconds: started.elapsed().as_secs_f64(),
            stopped,
        })
    })
}

/// A search that has stopped, and the nodes of any before it too.
struct Thought {
    search: HeapTabletopSearch<Position>,
    nodes: u64,
    stopped: Option<&'static str>,
}

impl TabletopQuestion {
    /// Searches until the budget is spent, and starts again whenever the rewards outgrow their scale.
    fn think(
        &self,
        view: View,
        table: &Table,
        started: Instant,
        observer: &mut Interruptible,
    ) -> PyResult<Thought> {
        let mut search = plybound_host::tabletop_search(view, self.budget.memory, self.options(0))
            .map_err(|cause| exception(cause.into()))?;
        let (mut spent, mut nodes) = (0, 0);
        // Beside a call to Python, a pause after every visit costs little.
        let stopped = loop {
            let (status, Advice { stats, stability, playouts, .. }) =
                (search.step(1), search.advice());
            observer.searched(spent + stats.nodes - nodes);
            nodes = spent + stats.nodes;
            let is_late = self.time(stability).is_some_and(|time| started.elapsed() >= time);
            match status {
                _ if mem::take(&mut table.scale.borrow_mut().has_changed) => {
                    let (view, heap) = search.into_parts();
                    (search, spent) = (TabletopSearch::new(view, heap, self.options(nodes)), nodes);
                }
                Status::Running if stability == Stability::Final && playouts > 0 => break None,
                Status::Running if is_late => break Some("time"),
                Status::Running if !observer.is_cancelled() => {}
                Status::Running | Status::Finished => break None,
                Status::OutOfNodes => break Some("nodes"),
                Status::OutOfPlies | Status::OutOfMemory => break Some("memory"),
                fault => return Err(exception(Error::FaultyGame(fault))),
            }
        };
        Ok(Thought { search, nodes, stopped })
    }

    /// How long a search whose choice has settled so far may take.
    fn time(&self, stability: Stability) -> Option<Duration> {
        let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        let share = self.best.clock.map(|left| {
            let clock = Clock::new(milliseconds(left), milliseconds(self.best.increment));
            Duration::from_millis(clock.thinking_time(stability).into())
        });
        self.budget.time.into_iter().chain(share).min()
    }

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
