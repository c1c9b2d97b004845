//! The searches of a [`Game`] as players.

use std::ops::RangeInclusive;

use plybound::{EngineOptions, Game, Limits, MonteCarloOptions, Needs, Searcher, Status};
use plybound_host::{Heap, HeapEngine, HeapMonteCarlo, MemoryError, Size};

use super::{Contestant, Deadline, Open, PlayerError, Turn, deadline::think, players::NO_MOVE};

/// A budget that is never spent. With any budget at all, a search plays a forced move at once.
const AMPLE_NODES: u64 = 1 << 60;

/// The options of a search that plays, and all that a player must know of that search.
pub trait PlayOptions: Copy + PartialEq {
    /// The visits between looks at the clock.
    const SLICES: RangeInclusive<u32>;
    /// Whether a seed makes the search slower.
    const SEED_COSTS_TIME: bool;

    fn seed(self, seed: u64) -> Self;
    fn nodes(self, nodes: u64) -> Self;
    fn limits(size: Size, game: &impl Game, needs: impl Fn(Limits) -> Needs) -> Limits;

    fn with_a_budget(self) -> Self {
        if self == self.nodes(u64::MAX) { self.nodes(AMPLE_NODES) } else { self }
    }
}

impl PlayOptions for EngineOptions {
    const SLICES: RangeInclusive<u32> = 64..=64;
    const SEED_COSTS_TIME: bool = true;

    fn seed(self, seed: u64) -> Self {
        self.seed(seed)
    }

    fn nodes(self, nodes: u64) -> Self {
        self.nodes(nodes)
    }

    fn limits(size: Size, game: &impl Game, needs: impl Fn(Limits) -> Needs) -> Limits {
        size.limits_for(game, needs)
    }
}

impl PlayOptions for MonteCarloOptions {
    /// Each pause costs a look at all the moves of the root.
    const SLICES: RangeInclusive<u32> = 16..=4096;
    const SEED_COSTS_TIME: bool = false;

    fn seed(self, seed: u64) -> Self {
        self.seed(seed)
    }

    fn nodes(self, nodes: u64) -> Self {
        self.nodes(nodes)
    }

    fn limits(size: Size, game: &impl Game, needs: impl Fn(Limits) -> Needs) -> Limits {
        size.limits_for_playouts(game.limits(), needs)
    }
}

/// A search that follows a game move by move, and so keeps what it has learned. Its cost is in nodes.
pub struct SearchPlayer<S: Searcher> {
    options: S::Options,
    size: Size,
    /// A pointer, so that a program holds only the kind of machine code that it asks for.
    step: fn(&mut S, u32) -> Status,
    is_timed: bool,
    search: Option<S>,
    /// What the search's memory was made for.
    room: Option<Needs>,
    /// Whether the search follows the game in hand.
    is_ready: bool,
}

/// The Monte Carlo search, which keeps its tree through both sides' moves.
pub type MonteCarloPlayer<G> = SearchPlayer<HeapMonteCarlo<G>>;

impl<G, F, S> SearchPlayer<S>
where
    G: Game,
    F: Default,
    S: Searcher<Game = G, Frame = F, Storage = Heap<F, G::Move>, Options: PlayOptions>,
{
    /// A player with these options, but the arena's seeds. Give it a level or a budget, or it will
    /// try to solve the game.
    pub fn new(options: S::Options, size: Size) -> Self {
        Self::stepping(plybound_host::step, options, size)
    }

    /// A player for a match with a [time limit](super::Arena::time_per_move). It runs portable
    /// machine code, as the [rivals](super::rivals) do, where [`new`](Self::new) picks the fastest
    /// for the processor.
    pub fn timed(options: S::Options, size: Size) -> Self {
        Self { is_timed: true, ..Self::stepping(S::step, options.with_a_budget(), size) }
    }

    pub(crate) fn stepping(
        step: fn(&mut S, u32) -> Status,
        options: S::Options,
        size: Size,
    ) -> Self {
        Self { options, size, step, is_timed: false, search: None, room: None, is_ready: false }
    }

    /// Takes over the last game's memory if that will do, so that no move pays for fresh pages.
    fn memory_for(&mut self, game: &G) -> Result<S::Storage, MemoryError> {
        let needs_for = |limits| S::needs_for(limits, &self.options);
        let needs = needs_for(S::Options::limits(self.size, game, needs_for));
        // Room to spare can change the counts, by which a match with no clock is judged.
        let fits = |room: Needs| match self.is_timed {
            true => room.frames >= needs.frames && room.moves >= needs.moves,
            false => room == needs,
        };
        if let Some(old) = self.search.take().filter(|_| self.room.is_some_and(fits)) {
            return Ok(old.into_parts().1);
        }
        self.room = Some(needs);
        Heap::new(needs, self.size)
    }

    fn set_up(&mut self, game: G) -> Result<(), MemoryError> {
        if !self.is_ready {
            let memory = self.memory_for(&game)?;
            (self.search, self.is_ready) = (Some(S::new(game, memory, self.options)), true);
        }
        Ok(())
    }

    fn turn(&mut self, game: G, deadline: Option<Deadline>) -> Result<Turn<G::Move>, PlayerError> {
        self.set_up(game)?;
        let search = self.search.as_mut().ok_or(NO_MOVE)?;
        think(deadline, S::Options::SLICES, &mut |visits| (self.step)(search, visits))?;
        let report = search.report();
        Ok(Turn::new(report.best_move.ok_or(NO_MOVE)?, report.stats.nodes).at_depth(report.depth))
    }
}

impl<G, F, S> Contestant<Open<G>> for SearchPlayer<S>
where
    G: Game + Clone,
    F: Default,
    S: Searcher<Game = G, Frame = F, Storage = Heap<F, G::Move>, Options: PlayOptions>,
{
    fn begin(&mut self, seed: u64) {
        self.is_ready = false;
        if !(self.is_timed && S::Options::SEED_COSTS_TIME) {
            self.options = self.options.seed(seed);
        }
    }

    fn prepare(&mut self, view: G) -> Result<(), PlayerError> {
        Ok(self.set_up(view)?)
    }

    fn choose(&mut self, view: G) -> Result<Turn<G::Move>, PlayerError> {
        self.turn(view, None)
    }

    fn choose_by(&mut self, view: G, deadline: Deadline) -> Result<Turn<G::Move>, PlayerError> {
        self.turn(view, Some(deadline))
    }

    fn observe(&mut self, mv: G::Move) {
        self.is_ready =
            self.is_ready && self.search.as_mut().is_some_and(|search| search.play(mv).is_ok());
    }
}

/// The scored search, which keeps its table and its history through a game. Its cost is in nodes.
pub struct EnginePlayer<G: Game>(SearchPlayer<HeapEngine<G>>);

impl<G: Game> EnginePlayer<G> {
    /// A player with these options, but the arena's seeds. Give it a level, a depth or a node
    /// budget, or it will try to solve the game.
    pub fn new(options: EngineOptions, size: Size) -> Self {
        Self(SearchPlayer::new(options, size))
    }

    /// As [`SearchPlayer::timed`]. It takes no seed from the arena, since choosing among equal moves
    /// costs time.
    pub fn timed(options: EngineOptions, size: Size) -> Self {
        Self(SearchPlayer::timed(options, size))
    }
}

impl<G: Game + Clone> Contestant<Open<G>> for EnginePlayer<G> {
    delegate::delegate! {
        to self.0 {
            fn begin(&mut self, seed: u64);
            fn prepare(&mut self, view: G) -> Result<(), PlayerError>;
            fn choose(&mut self, view: G) -> Result<Turn<G::Move>, PlayerError>;
            fn choose_by(&mut self, view: G, deadline: Deadline) -> Result<Turn<G::Move>, PlayerError>;
            fn observe(&mut self, mv: G::Move);
        }
    }
}
