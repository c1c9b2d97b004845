//! Choosing a move.

use std::{fmt, ops::ControlFlow, time::Duration};

use plybound::{Clock, Driver, EngineOptions, Level, Stability};
use plybound_host::Pages;

use crate::{
    Analysis, Assessment, Budget, Error, Observer, Position, Result, Stop,
    budget::Meter,
    erased::{AnySearch, SearchKind, Setup},
};

/// The budget when none is given: about a second, and unlike a second the same on every machine.
const DEFAULT_NODES: u64 = 5_000_000;

/// The search that chooses a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayingSearch {
    /// Monte Carlo for a game with no evaluation, and otherwise the engine.
    #[default]
    Automatic,
    /// Alpha-beta, by the [`Engine`](plybound::Engine).
    Engine,
    /// Random playouts, by [`MonteCarlo`](plybound::MonteCarlo).
    MonteCarlo,
}

/// The question "which move?". Start from the default, and set what differs.
///
/// With no `depth` or `clock`, and neither nodes nor time in the budget, it gets 5,000,000 nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The search that plays.
    pub search: PlayingSearch,
    /// The windows that the engine searches with.
    pub driver: Driver,
    /// Stops after the iteration at this depth.
    pub depth: Option<u8>,
    /// The strength, which is full by default.
    pub level: Level,
    /// Errs by this much, in place of the level's [`noise`](Level::noise).
    pub noise: Option<u16>,
    /// Chooses the errors that a level makes, and among equally good moves.
    pub seed: Option<u64>,
    /// Also finds the [best so many moves](Analysis::ranking), each with its score.
    pub top: Option<usize>,
    /// The time left for the rest of the game, of which each move takes a [share](Clock).
    pub clock: Option<Duration>,
    /// What each move adds to the `clock`.
    pub increment: Duration,
    /// Whether it may [spend less](EngineOptions::pruning) on moves that look poor, as by default.
    pub pruning: bool,
}

impl Default for Best {
    fn default() -> Self {
        Self {
            search: PlayingSearch::default(),
            driver: Driver::default(),
            depth: None,
            level: Level::FULL,
            noise: None,
            seed: None,
            top: None,
            clock: None,
            increment: Duration::ZERO,
            pruning: true,
        }
    }
}

impl Best {
    fn check(&self) -> Result<()> {
        let scores_all = matches!(self.driver, Driver::Full | Driver::Aspiration | Driver::Mtdf);
        match self.top {
            Some(_) if !scores_all => {
                Err(Error::Options("`top` needs a `driver` that scores every position"))
            }
            Some(0) => Err(Error::Options("`top` must be at least 1")),
            _ => Ok(()),
        }
    }

    fn engine_options(&self) -> EngineOptions {
        let options = EngineOptions::new(self.driver).level(self.level).pruning(self.pruning);
        let options = self.noise.map_or(options, |noise| options.noise(noise));
        self.seed.map_or(options, |seed| options.seed(seed))
    }

    /// Takes a move's time off the clock, and adds the increment.
    fn charge(&mut self, spent: Duration) {
        self.clock =
            self.clock.map(|left| left.saturating_sub(spent).saturating_add(self.increment));
    }

    /// How long a search whose choice has settled so far should go on, if that is not for the budget to say.
    fn thinking_time(&self, budget: &Budget, stability: Stability) -> Option<Duration> {
        let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        // The best move may be final long before the others have their scores.
        let stability = if self.top.is_some() { Stability::Changing } else { stability };
        let Some(left) = self.clock else {
            // An engine with no budget of its own would go on with a forced move.
            let is_done = stability == Stability::Final && budget.nodes.is_none();
            return (is_done && self.depth.is_none()).then_some(Duration::ZERO);
        };
        let clock = Clock::new(milliseconds(left), milliseconds(self.increment));
        Some(Duration::from_millis(clock.thinking_time(stability).into()))
    }
}

/// An engine that follows one game, and keeps its table from move to move.
pub struct Opponent<'m> {
    position: Position,
    search: Box<dyn AnySearch + 'm>,
    question: Best,
    budget: Budget,
    /// The moves that can be taken back.
    played: usize,
    /// Whether it answers one question. A game goes on with any win, however large the others are.
    is_asked_once: bool,
}

impl<'m> Opponent<'m> {
    /// The positions that an engine remembers as a game goes on.
    pub(crate) const HISTORY: u16 = 16;

    /// It remembers the position's history, or the last `least_history` positions if that is more.
    /// That is 0 where no game follows.
    /// With a device's frames, it remembers as many as a device does by default.
    pub(crate) fn new(
        position: &Position,
        question: &Best,
        budget: &Budget,
        least_history: u16,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        question.check()?;
        let history = position.0.relevant_history();
        let remembered =
            if budget.frames.is_some() { Self::HISTORY } else { history.max(least_history) };
        let kind = SearchKind::Scored(question.engine_options().history(remembered));
        let setup = Setup { history, ..Setup::new(kind, budget) };
        let search = position.0.search(setup, pages)?;

        let mut budget = *budget;
        if budget.time.is_none() && question.depth.is_none() && question.clock.is_none() {
            budget.nodes.get_or_insert(DEFAULT_NODES);
        }
        Ok(Self {
            position: position.clone(),
            search,
            question: question.clone(),
            budget,
            played: 0,
            is_asked_once: least_history == 0,
        })
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Chooses a move for whoever is to move, and does not play it. The time comes off the clock.
    ///
    /// # Errors
    /// If the game is faulty.
    pub fn think(&mut self, observer: &mut dyn Observer) -> Result<Analysis> {
        let mut meter = Meter::new(&self.budget, observer);
        let stopped = self.deepen(&mut meter)?;
        let (root, variation) = (self.search.assessment(), Some(self.search.variation()));
        let ranking = self.question.top.map(|_| self.search.ranking());
        self.question.charge(meter.elapsed());
        if self.is_asked_once {
            root.check_margin()?;
            ranking.iter().flatten().try_for_each(|line| line.found.check_margin())?;
        }
        Ok(Analysis { root, variation, ranking, ..meter.analysis(&self.position, stopped) })
    }

    /// Searches until the budget or the thinking time is spent, and reports each iteration.
    fn deepen(&mut self, meter: &mut Meter) -> Result<Option<Stop>> {
        let (search, question, budget) = (&mut *self.search, &self.question, &self.budget);
        let progress = |found: &Assessment| (found.depth, found.score);
        search.start(meter.limit(question.depth));
        question.top.inspect(|&count| search.rank(count));
        let mut seen = progress(&search.assessment());
        let stopped = meter.watch(search, |search, meter| {
            let found = search.assessment();
            if std::mem::replace(&mut seen, progress(&found)) != progress(&found) {
                meter.observer.iteration(&found, search.stats().nodes, &search.variation());
            }
            match question.thinking_time(budget, search.stability()) {
                Some(time) if found.score.is_some() && meter.elapsed() >= time => {
                    ControlFlow::Break(())
                }
                _ => ControlFlow::Continue(()),
            }
        })?;
        let is_cut_short = |search: &mut dyn AnySearch| {
            search.step(0).is_running() && search.stability() != Stability::Final
        };
        Ok(stopped.or_else(|| is_cut_short(search).then_some(Stop::Time)))
    }

    /// Plays either side's move, as [`Position::play`] does.
    ///
    /// # Errors
    /// If the text fits no legal move, or several.
    pub fn play(&mut self, text: &str) -> Result<()> {
        self.search.play(&self.position.play(text)?)?;
        self.played += 1;
        Ok(())
    }

    /// Takes back the last [`play`](Self::play), if there is one.
    pub fn undo(&mut self) {
        if self.played > 0 {
            self.played -= 1;
            self.position.0.undo();
            self.search.undo();
        }
    }
}

impl fmt::Debug for Opponent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent").field("position", &self.position).finish_non_exhaustive()
    }
}
