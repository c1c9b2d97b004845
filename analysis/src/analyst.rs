//! The way in: one method for each question.

use plybound_host::Pages;

use crate::{
    Analysis, Best, BookPlan, BookSummary, Budget, GameReview, Observer, Opponent, Position,
    Result, Review, Solve, meter::Meter, solve,
};

/// Answers questions, one at a time. It keeps its memory from one to the next, but nothing that it
/// has learned, so no answer and no count depends on an earlier question.
#[derive(Debug, Default)]
pub struct Analyst {
    pages: Pages,
}

impl Analyst {
    /// An analyst that will ask for memory when it needs it.
    pub fn new() -> Self {
        Self::default()
    }

    /// An analyst that already has the table memory of `budget`.
    ///
    /// # Errors
    /// If the operating system refuses it.
    pub fn with_memory(budget: &Budget) -> Result<Self> {
        let mut pages = Pages::default();
        pages.reserve(budget.bytes())?;
        Ok(Self { pages })
    }

    /// Finds the verdict, and whatever else `question` asks. The position's history plays no part.
    ///
    /// # Errors
    /// If [`Solve::check`] fails, the memory is too small or cannot be had, the game is faulty, or a
    /// margin reaches [its limit](plybound::MarginBounds::LIMIT).
    /// A spent budget is no error, and nor is a [proof](Analysis::proof) that was not written.
    pub fn solve(
        &mut self,
        position: &Position,
        question: &Solve,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<Analysis> {
        solve::answer(position, question, budget, observer, &mut self.pages)
    }

    /// Chooses a move. The history steers a side that is ahead away from repeating, but raises no
    /// score and plays no part in a proof.
    ///
    /// # Errors
    /// If the memory is too small or cannot be had, the game is faulty, or a margin reaches
    /// [its limit](plybound::MarginBounds::LIMIT).
    pub fn best(
        &mut self,
        position: &Position,
        question: &Best,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<Analysis> {
        Opponent::new(position, question, budget, 0, &mut self.pages)?.think(observer)
    }

    /// Starts a game from `position`, with `budget` for each move.
    ///
    /// # Errors
    /// If the memory is too small or cannot be had.
    pub fn opponent(
        &mut self,
        position: &Position,
        question: &Best,
        budget: &Budget,
    ) -> Result<Opponent<'_>> {
        Opponent::new(position, question, budget, Opponent::HISTORY, &mut self.pages)
    }

    /// Makes an opening book from `position`, with `budget` for each of its positions, or goes on with one
    /// that was stopped. With neither nodes nor time, each gets 5,000,000 nodes.
    ///
    /// # Errors
    /// If the plan makes no sense for the game, the files cannot be written, or a search fails.
    pub fn book(
        &mut self,
        position: &Position,
        plan: &BookPlan,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<BookSummary> {
        // Each thread brings its own memory.
        self.pages = Pages::default();
        plan.build(position, budget, observer)
    }

    /// Reviews the moves that have been [played](Position::play) to reach `end`, with `budget` for each
    /// position.
    ///
    /// # Errors
    /// If there are none or [too many](Review::MAX_PLIES), the memory is too small or cannot be had, or
    /// the game is faulty.
    pub fn review(
        &mut self,
        end: &Position,
        question: &Review,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<GameReview> {
        question.answer(end, budget, observer, &mut self.pages)
    }

    /// Counts the lines of exactly `depth` plies.
    ///
    /// # Errors
    /// If the game is faulty.
    pub fn perft(
        &mut self,
        position: &Position,
        depth: u8,
        observer: &mut dyn Observer,
    ) -> Result<Analysis> {
        let mut meter = Meter::new(&Budget::default(), observer);
        let mut counter = position.0.counter(depth);
        let stopped = meter.run(&mut *counter)?;
        let mut analysis = meter.analysis(position, stopped);
        analysis.leaves = Some(counter.leaves());
        analysis.root.depth = stopped.is_none().then_some(depth.into());
        Ok(analysis)
    }
}
