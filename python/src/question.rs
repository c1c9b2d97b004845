//! From keyword arguments to a question, and from its answer to JSON.

use std::{fmt::Display, num::NonZeroUsize, path::PathBuf, time::Duration};

use plybound::{Level, Limits, Player};
use plybound_analysis::{
    Analysis, Analyst, Best, BookPlan, Budget, Error, Named, Observer, OpeningBook, PlayingSearch,
    Position, Solve,
    limits::{MAX_DEPTH, MAX_FRAMES, MAX_MOVE_SLOTS, MAX_SAMPLE, MAX_THREADS},
    units::{parse_count, parse_duration, parse_size},
};
use plybound_check::Audit;
use plybound_host::{SharedWeights, Size};
use plybound_train::Trainer;
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};

/// What `audit=True` draws.
const USUAL_SAMPLE: u64 = 100;
/// One move takes about one part in so many of a clock.
const CLOCK_SHARE: u32 = 30;
/// A tree is cleared for every move, and Python takes seconds to fill one of this size.
const TABLETOP_MEMORY: Size = Size::Memory(4 << 20);

pub enum Question {
    Solve(Solve, Budget),
    Best(Best, Budget),
    Perft(u8),
}

/// The command's JSON, and why a proof or a checkpoint was not written.
pub type Reply = (String, Option<String>);

impl Question {
    /// The question of the function `name`.
    pub fn read(name: &str, options: &Bound<PyDict>) -> PyResult<Self> {
        let options = Options(options.copy()?);
        let depth = options.take("depth", |value| within(value, 0, MAX_DEPTH))?;
        let budget = || options.budget(Budget::default().memory);
        let question = match name {
            "solve" => Self::Solve(options.solve(depth)?, budget()?),
            "best" => Self::Best(options.best(depth)?, budget()?),
            _ => Self::Perft(depth.ok_or_else(|| PyTypeError::new_err("perft needs a depth"))?),
        };
        options.finish(name).map(|()| question)
    }

    /// Has `best` play by the `weights`, if there are any.
    pub fn weigh(&mut self, weights: Option<SharedWeights>) {
        if let Self::Best(best, _) = self {
            best.weights = weights;
        }
    }

    /// Has `best` play from the `book`, if there is one.
    pub fn open_with(&mut self, book: Option<OpeningBook>) {
        if let Self::Best(best, _) = self {
            best.book = book;
        }
    }

    /// How long it may take.
    pub fn time(&self) -> Option<Duration> {
        match self {
            Self::Solve(_, budget) => budget.time,
            Self::Best(best, budget) => {
                budget.time.into_iter().chain(best.clock.map(|clock| clock / CLOCK_SHARE)).min()
            }
            Self::Perft(_) => None,
        }
    }

    /// Takes what an earlier attempt has used from the budget.
    pub fn spend(&mut self, nodes: u64, time: Duration) {
        if let Self::Solve(_, budget) | Self::Best(_, budget) = self {
            budget.nodes = budget.nodes.map(|given| given.saturating_sub(nodes));
            budget.time = budget.time.map(|given| given.saturating_sub(time));
        }
    }

    pub fn answer(
        &self,
        analyst: &mut Analyst,
        position: &Position,
        observer: &mut dyn Observer,
    ) -> Result<Analysis, Error> {
        match self {
            Self::Solve(solve, budget) => analyst.solve(position, solve, budget, observer),
            Self::Best(best, budget) => analyst.best(position, best, budget, observer),
            Self::Perft(depth) => analyst.perft(position, *depth, observer),
        }
    }
}

/// What `best` asks of a game with dice, cards or more players.
pub struct TabletopQuestion {
    pub best: Best,
    pub budget: Budget,
    pub playout_plies: Option<u16>,
}

impl TabletopQuestion {
    pub fn read(options: &Bound<PyDict>) -> PyResult<Self> {
        let options = Options(options.copy()?);
        let question = Self {
            best: options.best(options.take("depth", |value| within(value, 0, MAX_DEPTH))?)?,
            budget: options.budget(TABLETOP_MEMORY)?,
            playout_plies: options
                .take("playout_plies", |value| within(value, 0, Limits::MAX_PLIES))?,
        };
        options.finish("best")?;
        let Self { best, budget, .. } = &question;
        let unfit = [
            ("this `driver`", best.search == PlayingSearch::Engine),
            ("`depth`", best.depth.is_some()),
            ("`noise`", best.noise.is_some()),
            ("`pruning`", !best.pruning),
            ("`frames`", budget.frames.is_some()),
            ("`move_slots`", budget.move_slots.is_some()),
        ];
        match unfit.into_iter().find(|&(_, is_given)| is_given) {
            Some((option, _)) => Err(PyValueError::new_err(format!(
                "{option} is not for a game with dice, hidden cards or more players"
            ))),
            None => Ok(question),
        }
    }
}

/// The audit that `verify` is asked for, beyond the brief one that every proof gets.
pub fn audit(options: &Bound<PyDict>) -> PyResult<Option<Audit>> {
    let options = Options(options.copy()?);
    let positions = options.take("audit", |value| match value.extract::<bool>() {
        Ok(is_wanted) => Ok(is_wanted.then_some(USUAL_SAMPLE)),
        Err(_) => match spelt(parse_count)(value)? {
            positions @ 1..=MAX_SAMPLE => Ok(Some(positions)),
            _ => Err(PyValueError::new_err(format!("expected from 1 to {MAX_SAMPLE} positions"))),
        },
    })?;
    let seed = options.take("seed", spelt(parse_count))?;
    let nodes = options.take("nodes", spelt(parse_count))?;
    let memory = options.take("memory", spelt(parse_size))?;
    match positions.flatten() {
        Some(positions) => {
            let audit = Audit::new(positions as usize, seed.unwrap_or(0));
            let audit = nodes.into_iter().fold(audit, Audit::nodes);
            Ok(Some(memory.map(Size::Memory).into_iter().fold(audit, Audit::memory)))
        }
        None if seed.or(nodes).is_none() && memory.is_none() => Ok(None),
        None => Err(PyValueError::new_err("`seed`, `nodes` and `memory` need `audit`")),
    }
}

/// The `trainer`, with the options of `train`.
pub fn training<'g>(trainer: Trainer<'g>, options: &Bound<PyDict>) -> PyResult<Trainer<'g>> {
    let options = Options(options.copy()?);
    let out = options.take("out", |value| value.extract::<PathBuf>())?;
    let trainer = trainer.file(out.ok_or_else(|| PyTypeError::new_err("train needs `out`"))?);
    let count = |name| options.take(name, spelt(parse_count));
    let trainer = count("games")?.into_iter().fold(trainer, Trainer::games);
    let trainer = count("seed")?.into_iter().fold(trainer, Trainer::seed);
    let duration = |name| options.take(name, spelt(parse_duration));
    let trainer = duration("time")?.into_iter().fold(trainer, Trainer::time);
    let trainer = duration("match_time")?.into_iter().fold(trainer, Trainer::match_time);
    let trainer =
        options.take("bytes", spelt(parse_size))?.into_iter().fold(trainer, Trainer::bytes);
    let threads = options.take("threads", |value| within(value, 1, MAX_THREADS))?;
    let threads = threads.and_then(|count| NonZeroUsize::new(count.into()));
    options.finish("train").map(|()| threads.into_iter().fold(trainer, Trainer::threads))
}

/// The options of `book`, which begins at `start`.
pub fn book(options: &Bound<PyDict>, start: &Position) -> PyResult<(BookPlan, Budget)> {
    let options = Options(options.copy()?);
    let plies = options.take("plies", |value| within(value, 1, u8::MAX))?;
    let out = options.take("out", |value| value.extract::<PathBuf>())?;
    let missing = || PyTypeError::new_err("book needs `plies` and `out`");
    let mut plan =
        plies.zip(out).map(|(plies, out)| BookPlan::new(plies, out)).ok_or_else(missing)?;
    let side = |value: &Bound<PyAny>| match value.str()?.to_str()? {
        "0" => Ok(Some(Player::First)),
        "1" => Ok(Some(Player::Second)),
        name => start
            .side_named(name)
            .map_err(|sides| PyValueError::new_err(format!("expected {sides}"))),
    };
    plan.side = options.take("side", side)?.flatten();
    plan.bytes = options.take("bytes", spelt(parse_size))?;
    plan.solver_nodes = options.take("solver_nodes", spelt(parse_count))?;
    plan.threads = options.take("threads", |value| within(value, 1, MAX_THREADS))?;
    let budget = options.budget(Budget::default().memory)?;
    options.finish("book").map(|()| (plan, budget))
}

/// The bytes that the options give to one search.
pub fn memory(options: &Bound<PyDict>) -> PyResult<usize> {
    Ok(Options(options.copy()?).budget(Budget::default().memory)?.bytes())
}

pub fn reply(analysis: &Analysis) -> Reply {
    let json = serde_json::to_string(analysis).expect("every key is a string");
    let failure = analysis.proof.as_ref().and_then(|written| written.as_ref().err());
    (json, failure.map(Error::to_string))
}

/// The keyword arguments that have yet to be read.
pub struct Options<'py>(pub Bound<'py, PyDict>);

impl<'py> Options<'py> {
    fn solve(&self, depth: Option<u8>) -> PyResult<Solve> {
        let flag = |name| self.take(name, |value| value.extract()).map(Option::unwrap_or_default);
        let mut solve = Solve::default();
        solve.depth = depth;
        solve.method = self.take("method", named)?;
        solve.guess = self.take("guess", named)?;
        solve.window = self.take("window", named)?;
        solve.keep = flag("keep")?;
        solve.plain = flag("plain")?;
        solve.distance = flag("distance")?;
        solve.margin = flag("margin")?;
        solve.nimber = flag("nimber")?;
        solve.all_moves = flag("all_moves")?;
        solve.proof = self.take("proof", |value| value.extract())?;
        solve.checkpoint = self.take("checkpoint", |value| value.extract())?;
        solve.threads = self.take("threads", |value| within(value, 1, MAX_THREADS))?.unwrap_or(1);
        solve.parts = self.take("parts", spelt(parse_count))?;
        if solve.parts.is_some() && solve.proof.is_none() {
            return Err(PyValueError::new_err("`parts` needs `proof`"));
        }
        Ok(solve)
    }

    fn best(&self, depth: Option<u8>) -> PyResult<Best> {
        let mut best = Best::default();
        best.depth = depth;
        (best.search, best.driver) = self.take("driver", named)?.unwrap_or_default();
        let level = self.take("level", |value| within(value, 1, 10))?;
        best.level = level.and_then(Level::new).unwrap_or(Level::FULL);
        best.seed = self.take("seed", spelt(parse_count))?;
        best.playouts = self.take("playouts", playouts)?;
        best.noise = self.take("noise", |value| within(value, 0, u16::MAX))?;
        best.top = self.take("top", |value| within(value, 1, u16::MAX))?.map(usize::from);
        best.pruning = self.take("pruning", |value| value.extract())?.unwrap_or(best.pruning);
        best.threads = self.take("threads", |value| within(value, 1, MAX_THREADS))?.unwrap_or(1);
        best.clock = self.take("clock", spelt(parse_duration))?;
        let increment = self.take("increment", spelt(parse_duration))?;
        if increment.is_some() && best.clock.is_none() {
            return Err(PyValueError::new_err("`increment` needs `clock`"));
        }
        best.increment = increment.unwrap_or_default();
        Ok(best)
    }

    pub fn budget(&self, usual: Size) -> PyResult<Budget> {
        let size = |name| self.take(name, spelt(parse_size));
        let mut budget = Budget::default();
        budget.memory = match (size("memory")?, size("table")?) {
            (Some(_), Some(_)) => Err(PyValueError::new_err("give `memory` or `table`, not both"))?,
            (memory, table) => memory.map(Size::Memory).or(table.map(Size::Table)).unwrap_or(usual),
        };
        budget.nodes = self.take("nodes", spelt(parse_count))?;
        budget.time = self.take("time", spelt(parse_duration))?;
        budget.frames = self.take("frames", |value| within(value, 0, MAX_FRAMES))?;
        budget.move_slots = self.take("move_slots", |value| within(value, 0, MAX_MOVE_SLOTS))?;
        Ok(budget)
    }

    /// Refuses whatever the function `name` has not read.
    pub fn finish(&self, name: &str) -> PyResult<()> {
        match self.0.keys().iter().next() {
            Some(left) => Err(PyTypeError::new_err(format!("{name} has no option {left:?}"))),
            None => Ok(()),
        }
    }

    /// Reads an option, unless it is absent or `None`. An error gains its name and its value.
    pub fn take<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        let py = self.0.py();
        let value = self.0.call_method1("pop", (name, py.None()))?;
        (!value.is_none()).then(|| read(&value)).transpose().map_err(|cause| {
            PyErr::from_type(cause.get_type(py), format!("{name}={value:?}: {}", cause.value(py)))
        })
    }
}

/// Reads a number as the command reads its text.
pub fn spelt<T>(parse: fn(&str) -> Result<T, String>) -> impl Fn(&Bound<PyAny>) -> PyResult<T> {
    move |value| parse(value.str()?.to_str()?).map_err(PyValueError::new_err)
}

fn playouts(value: &Bound<PyAny>) -> PyResult<u32> {
    let count = u32::try_from(spelt(parse_count)(value)?).ok().filter(|&count| count > 0);
    count.ok_or_else(|| PyValueError::new_err(format!("expected from 1 to {}", u32::MAX)))
}

pub fn within<T>(value: &Bound<PyAny>, least: T, most: T) -> PyResult<T>
where
    T: Copy + Display + PartialOrd + TryFrom<u32>,
{
    let number = value.extract::<u32>().ok().and_then(|number| number.try_into().ok());
    let number = number.filter(|number| (least..=most).contains(number));
    let refusal = || format!("expected a whole number from {least} to {most}");
    number.ok_or_else(|| PyValueError::new_err(refusal()))
}

fn named<T: Named>(value: &Bound<PyAny>) -> PyResult<T> {
    T::named(value.str()?.to_str()?).ok_or_else(|| {
        let names = Vec::from_iter(T::NAMES.iter().map(|(name, _)| *name));
        PyValueError::new_err(format!("expected one of {}", names.join(", ")))
    })
}
