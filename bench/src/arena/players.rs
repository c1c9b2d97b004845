//! Who can play in the arena.

use plybound::{
    EngineOptions, Game, Random,
    selective::{Selective, Settings, View},
};
use plybound_host::{HeapEngine, Size};

use super::{Contest, Open};
use crate::board::{legal_moves, pick};

/// Why a player could not move.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// A player of the game `C`. It is shown a position only when it is to move.
pub trait Contestant<C: Contest> {
    /// Forgets the last game. All its chance in the next must come from `seed`.
    fn begin(&mut self, seed: u64);

    /// Picks a move.
    ///
    /// # Errors
    /// If it cannot, which ends the match.
    fn choose(&mut self, view: C::View) -> Result<Turn<C::Move>, PlayerError>;

    /// Hears of each move played after the opening, its own included.
    fn observe(&mut self, mv: C::Move) {
        let _ = mv;
    }
}

/// A move, and the work that went into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn<M> {
    /// The move.
    pub mv: M,
    /// A count, such as nodes or calls. Time would make results differ from run to run.
    pub cost: u64,
}

impl<M> Turn<M> {
    /// A move that took `cost`.
    pub fn new(mv: M, cost: u64) -> Self {
        Self { mv, cost }
    }
}

const NO_MOVE: &str = "it found no move";

/// Plays any legal move of an [`Open`] game, at no cost.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Random);

impl Default for RandomPlayer {
    fn default() -> Self {
        Self(Random::new(0))
    }
}

impl<G: Game + Clone> Contestant<Open<G>> for RandomPlayer {
    fn begin(&mut self, seed: u64) {
        self.0 = Random::new(seed);
    }

    fn choose(&mut self, view: G) -> Result<Turn<G::Move>, PlayerError> {
        Ok(Turn::new(pick(&legal_moves(&view), &mut self.0).ok_or(NO_MOVE)?, 0))
    }
}

/// The selective search. Its cost is in calls.
#[derive(Clone, Debug)]
pub struct SelectivePlayer {
    settings: Settings,
    seeds: Random,
}

impl SelectivePlayer {
    /// The most near-ties, and the largest sample, that its settings may ask for.
    pub const ROOM: usize = 1024;

    /// A player with these settings.
    pub fn new(settings: Settings) -> Self {
        Self { settings, seeds: Random::new(0) }
    }
}

impl<C: Contest<View: View<Move = C::Move>>> Contestant<C> for SelectivePlayer {
    fn begin(&mut self, seed: u64) {
        self.seeds = Random::new(seed);
    }

    fn choose(&mut self, view: C::View) -> Result<Turn<C::Move>, PlayerError> {
        let mut search = Selective::<C::View, { Self::ROOM }, { Self::ROOM }>::new();
        search.start(view, self.settings, self.seeds.next_u64())?;
        plybound_host::finish(&mut search);
        let choice = search.choice();
        Ok(Turn::new(choice.best.ok_or(NO_MOVE)?, choice.calls.into()))
    }
}

/// The scored search, which keeps its table and its history through a game. Its cost is in nodes.
pub struct EnginePlayer<G: Game> {
    options: EngineOptions,
    size: Size,
    engine: Option<HeapEngine<G>>,
}

impl<G: Game> EnginePlayer<G> {
    /// A player with these options, but the arena's seeds. Give it a level, a depth or a node
    /// budget, or it will try to solve the game.
    pub fn new(options: EngineOptions, size: Size) -> Self {
        Self { options, size, engine: None }
    }
}

impl<G: Game + Clone> Contestant<Open<G>> for EnginePlayer<G> {
    fn begin(&mut self, seed: u64) {
        (self.options, self.engine) = (self.options.seed(seed), None);
    }

    fn choose(&mut self, view: G) -> Result<Turn<G::Move>, PlayerError> {
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => self.engine.insert(plybound_host::engine(view, self.size, self.options)?),
        };
        plybound_host::finish(engine);
        let choice = engine.choice();
        Ok(Turn::new(choice.best_move.ok_or(NO_MOVE)?, choice.stats.nodes))
    }

    fn observe(&mut self, mv: G::Move) {
        self.engine.take_if(|engine| engine.play(mv).is_err());
    }
}
