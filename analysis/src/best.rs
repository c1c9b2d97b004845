//! The question "which move?", and what follows from its options.

use std::time::Duration;

use plybound::{Clock, Driver, EngineOptions, Level, MonteCarloOptions, Stability};
use plybound_host::SharedWeights;

use crate::{Budget, Error, OpeningBook, Position, Result, budget::share_of};

/// Monte Carlo needs so much to play well, whereas the engine can do with no table.
const LEAST_TREE_BYTES: usize = 1 << 10;
/// More than a tree takes: at the start, and for each node, playout or millisecond.
const TREE_BYTES: u128 = 1 << 20;
const TREE_BYTES_PER_NODE: u128 = 32;
const TREE_BYTES_PER_PLAYOUT: u128 = 4 << 10;
const TREE_BYTES_PER_MILLISECOND: u128 = 256 << 10;

/// The search that chooses a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayingSearch {
    /// The engine, unless the game has [no evaluation](Best::has_evaluation). The engine then gets an
    /// eighth of the nodes and the time, and goes on only if it has found the verdict. Otherwise
    /// Monte Carlo gets the rest.
    ///
    /// The engine also plays alone in less than 1 KiB, with a budget's `frames` or `move_slots`, or with
    /// a `driver`, `depth`, `noise` or `pruning` that is not the default.
    #[default]
    Automatic,
    /// Alpha-beta, by the [`Engine`](plybound::Engine).
    Engine,
    /// Random playouts, by [`MonteCarlo`](plybound::MonteCarlo). It takes none of the engine's options:
    /// `driver`, `depth`, `noise`, `pruning` and endgame tables.
    MonteCarlo,
}

/// The question "which move?". Start from the default, and set what differs.
///
/// With no `depth`, `playouts` or `clock`, and neither nodes nor time in the budget, it gets 5,000,000 nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The search that plays.
    pub search: PlayingSearch,
    /// Whether the game has an [evaluation](plybound::Game::evaluate), if the caller knows. By default it
    /// has one if that is not 0 somewhere in a few random games, from the position or the game's start.
    pub has_evaluation: Option<bool>,
    /// A learned evaluation, in place of the game's own. See [`Rules::read_weights`](crate::Rules::read_weights).
    pub weights: Option<SharedWeights>,
    /// An opening book. Its move is played with no search, as far as the `level` allows.
    pub book: Option<OpeningBook>,
    /// The windows that the engine searches with.
    pub driver: Driver,
    /// Stops after the iteration at this depth.
    pub depth: Option<u8>,
    /// Stops after so many playouts. With this, Monte Carlo plays alone.
    pub playouts: Option<u32>,
    /// The strength, which is full by default.
    pub level: Level,
    /// Errs by this much, in place of the level's [`noise`](Level::noise).
    pub noise: Option<u16>,
    /// Chooses the errors that a level makes, among equally good moves, and the playouts.
    pub seed: Option<u64>,
    /// Also finds the [best so many moves](crate::Analysis::ranking), each with its score.
    pub top: Option<usize>,
    /// The time left for the rest of the game, of which each move takes a [share](Clock).
    pub clock: Option<Duration>,
    /// What each move adds to the `clock`.
    pub increment: Duration,
    /// Whether it may [spend less](EngineOptions::pruning) on moves that look poor, as by default.
    pub pruning: bool,
    /// The threads that search, which share the budget's memory and nodes. 0 counts as 1, and so does any
    /// number below the top `level` or with `noise`. With more, the move may differ from run to run.
    pub threads: u16,
}

impl Default for Best {
    fn default() -> Self {
        Self {
            search: PlayingSearch::default(),
            has_evaluation: None,
            weights: None,
            book: None,
            driver: Driver::default(),
            depth: None,
            playouts: None,
            level: Level::FULL,
            noise: None,
            seed: None,
            top: None,
            clock: None,
            increment: Duration::ZERO,
            pruning: true,
            threads: 1,
        }
    }
}

impl Best {
    pub(crate) fn check(&self, position: &Position) -> Result<()> {
        if self.playouts == Some(0) {
            return Err(Error::Options("`playouts` must be at least 1"));
        }
        if self.asks_for_monte_carlo() {
            let has_tables = position.0.tables_directory().is_some();
            let tables = has_tables.then_some("`tables` cannot be used with `driver` monte-carlo");
            if let Some(reason) = self.needs_the_engine().or(tables) {
                return Err(Error::Options(reason));
            }
        }
        if self.book.is_some() && self.top.is_some() {
            return Err(Error::Options(
                "`top` cannot be used with `book`, which has only the best moves",
            ));
        }
        let scores_all = matches!(self.driver, Driver::Full | Driver::Aspiration | Driver::Mtdf);
        match self.top {
            Some(_) if !scores_all => {
                Err(Error::Options("`top` needs a `driver` that scores every position"))
            }
            Some(0) => Err(Error::Options("`top` must be at least 1")),
            _ => Ok(()),
        }
    }

    /// The nodes within which the solver proves what the book has left out for it.
    pub(crate) fn solver_nodes(&self) -> Option<u64> {
        self.book.as_ref()?.solver_nodes().filter(|_| self.level == Level::FULL)
    }

    pub(crate) fn asks_for_monte_carlo(&self) -> bool {
        self.search == PlayingSearch::MonteCarlo || self.playouts.is_some()
    }

    /// The complaint about an option that means nothing to Monte Carlo, if one is set.
    fn needs_the_engine(&self) -> Option<&'static str> {
        let is_named = self.search == PlayingSearch::Engine || self.driver != Driver::default();
        let options = [
            (is_named, "`playouts` and Monte Carlo cannot be used with the engine's `driver`"),
            (self.depth.is_some(), "`depth` cannot be used with `driver` monte-carlo"),
            (self.noise.is_some(), "`noise` cannot be used with `driver` monte-carlo"),
            (!self.pruning, "`driver` monte-carlo has no `pruning` to turn off"),
        ];
        options.into_iter().find_map(|(is_set, complaint)| is_set.then_some(complaint))
    }

    pub(crate) fn suits_monte_carlo(&self, position: &Position, budget: &Budget) -> bool {
        let is_for_a_device = budget.frames.is_some() || budget.move_slots.is_some();
        self.needs_the_engine().is_none()
            && !is_for_a_device
            && self.weights.is_none()
            && budget.bytes() >= LEAST_TREE_BYTES
            && !self.has_evaluation.unwrap_or_else(|| position.0.shows_an_evaluation())
    }

    /// The threads to use. More would make a weak level stronger than it is meant to be.
    pub(crate) fn team(&self) -> usize {
        let most = self.playouts.unwrap_or(u32::MAX).min(self.threads.into()).max(1);
        if self.level == Level::FULL && self.noise.is_none() { most as usize } else { 1 }
    }

    /// For the tree of one `member` of the team.
    pub(crate) fn monte_carlo_options(&self, member: usize) -> MonteCarloOptions {
        let options = MonteCarloOptions::new().level(self.level);
        let share = |playouts: u32| share_of(playouts.into(), member, self.team()) as u32;
        let options = self.playouts.map_or(options, |playouts| options.playouts(share(playouts)));
        match (self.seed, member) {
            (None, 0) => options,
            (seed, _) => options.seed(seed.unwrap_or(0) ^ (member as u64) << 48),
        }
    }

    /// The most memory that a tree has a use for. Its move slots are all filled before it starts, so
    /// a short search would spend longer on more than on thinking.
    pub(crate) fn largest_tree(&self, budget: &Budget) -> usize {
        let time = self.longest_time(budget);
        let growths = [
            budget.nodes.map(|nodes| u128::from(nodes) * TREE_BYTES_PER_NODE),
            self.playouts.map(|playouts| u128::from(playouts) * TREE_BYTES_PER_PLAYOUT),
            time.map(|time| time.as_millis() * TREE_BYTES_PER_MILLISECOND),
        ];
        let growth = growths.into_iter().flatten().min();
        growth.and_then(|bytes| (TREE_BYTES + bytes).try_into().ok()).unwrap_or(usize::MAX)
    }

    pub(crate) fn engine_options(&self) -> EngineOptions {
        let options = EngineOptions::new(self.driver).level(self.level).pruning(self.pruning);
        let options = self.noise.map_or(options, |noise| options.noise(noise));
        self.seed.map_or(options, |seed| options.seed(seed))
    }

    /// Takes a move's time off the clock, and adds the increment.
    pub(crate) fn charge(&mut self, spent: Duration) {
        self.clock =
            self.clock.map(|left| left.saturating_sub(spent).saturating_add(self.increment));
    }

    /// The most that the budget and the clock allow for this move.
    pub(crate) fn longest_time(&self, budget: &Budget) -> Option<Duration> {
        budget.time.into_iter().chain(self.thinking_time(budget, Stability::Changing)).min()
    }

    /// How long a search whose choice has settled so far should go on, if that is not for the budget to say.
    pub(crate) fn thinking_time(&self, budget: &Budget, stability: Stability) -> Option<Duration> {
        let milliseconds = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        // The best move may be final long before the others have their scores.
        let stability = if self.top.is_some() { Stability::Changing } else { stability };
        let Some(left) = self.clock else {
            // A search with no budget of its own would go on with a forced move.
            let is_done =
                stability == Stability::Final && (budget.nodes.is_none() || self.team() > 1);
            return (is_done && self.depth.is_none()).then_some(Duration::ZERO);
        };
        let clock = Clock::new(milliseconds(left), milliseconds(self.increment));
        Some(Duration::from_millis(clock.thinking_time(stability).into()))
    }
}
