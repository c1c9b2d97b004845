//! Choosing a move.

use std::fmt;

use plybound::{Driver, EngineOptions, Level};
use plybound_host::Pages;

use crate::{
    Analysis, Assessment, Budget, Observer, Position, Result,
    budget::Meter,
    erased::{AnySearch, SearchKind, Setup},
};

/// The budget when none is given: about a second, and unlike a second the same on every machine.
const DEFAULT_NODES: u64 = 5_000_000;

/// The question "which move?". Start from the default, and set what differs.
///
/// With no `depth`, and neither nodes nor time in the budget, it gets 5,000,000 nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The windows to search with.
    pub driver: Driver,
    /// Stops after the iteration at this depth.
    pub depth: Option<u8>,
    /// The strength, which is full by default.
    pub level: Level,
    /// Chooses the errors that a level makes.
    pub seed: u64,
}

impl Default for Best {
    fn default() -> Self {
        Self { driver: Driver::default(), depth: None, level: Level::FULL, seed: 0 }
    }
}

/// An engine that follows one game, and keeps its table from move to move.
pub struct Opponent<'m> {
    position: Position,
    search: Box<dyn AnySearch + 'm>,
    depth: Option<u8>,
    budget: Budget,
    /// The moves that can be taken back.
    played: usize,
}

impl<'m> Opponent<'m> {
    /// The positions that an engine remembers as a game goes on.
    pub(crate) const HISTORY: u16 = 16;

    /// It remembers the position's history, or the last `least_history` positions if that is more.
    pub(crate) fn new(
        position: &Position,
        question: &Best,
        budget: &Budget,
        least_history: u16,
        pages: &'m mut Pages,
    ) -> Result<Self> {
        let history = position.0.relevant_history();
        let options = EngineOptions::new(question.driver).level(question.level).seed(question.seed);
        let kind = SearchKind::Scored(options.history(history.max(least_history)));
        let setup = Setup { kind, plain: false, size: budget.memory, history };
        let search = position.0.search(setup, pages)?;

        let mut budget = *budget;
        if budget.time.is_none() && question.depth.is_none() {
            budget.nodes.get_or_insert(DEFAULT_NODES);
        }
        Ok(Self { position: position.clone(), search, depth: question.depth, budget, played: 0 })
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Chooses a move for whoever is to move, and does not play it.
    ///
    /// # Errors
    /// If the game is faulty.
    pub fn think(&mut self, observer: &mut dyn Observer) -> Result<Analysis> {
        let (search, mut meter) = (&mut *self.search, Meter::new(&self.budget, observer));
        let progress = |found: &Assessment| (found.depth, found.score);

        search.start(meter.limit(self.depth));
        let (mut seen, mut line) = (progress(&search.assessment()), Vec::new());
        let stopped = meter.watch(search, |search, observer| {
            let found = search.assessment();
            if seen != progress(&found) {
                (seen, line) = (progress(&found), search.variation());
                observer.iteration(&found, search.stats().nodes, &line);
            }
        })?;

        // An unfinished iteration may have overwritten the line in the table.
        let root = search.assessment();
        if stopped.is_none() || line.first() != root.best_move.as_ref() {
            line = search.variation();
        }
        if line.is_empty() {
            line.extend(root.best_move.clone());
        }
        Ok(Analysis { root, variation: Some(line), ..meter.analysis(&self.position, stopped) })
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
