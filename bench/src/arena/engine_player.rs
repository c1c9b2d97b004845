//! The scored search as a player.

use plybound::{Engine, EngineOptions, Game, Needs, Status};
use plybound_host::{HeapEngine, MemoryError, Size};

use super::{Contestant, Deadline, Open, PlayerError, Turn, players::NO_MOVE};

/// The visits between looks at the clock.
const SLICE: u32 = 64;
/// A budget that is never spent. With any budget at all, an engine plays a forced move at once.
const AMPLE_NODES: u64 = 1 << 60;

/// The scored search, which keeps its table and its history through a game. Its cost is in nodes.
pub struct EnginePlayer<G: Game> {
    options: EngineOptions,
    size: Size,
    /// A pointer, so that a program holds only the kind of machine code that it asks for.
    step: fn(&mut HeapEngine<G>, u32) -> Status,
    is_timed: bool,
    engine: Option<HeapEngine<G>>,
    /// What the engine's memory was made for.
    room: Option<Needs>,
    /// Whether the engine follows the game in hand.
    is_ready: bool,
}

impl<G: Game> EnginePlayer<G> {
    /// A player with these options, but the arena's seeds. Give it a level, a depth or a node
    /// budget, or it will try to solve the game.
    pub fn new(options: EngineOptions, size: Size) -> Self {
        Self::stepping(plybound_host::step, options, size)
    }

    /// A player for a match with a [time limit](super::Arena::time_per_move). It takes no seed from
    /// the arena, since choosing among equal moves costs time. It runs portable machine code, as the
    /// [rivals](super::rivals) do, where [`new`](Self::new) picks the fastest for the processor.
    pub fn timed(options: EngineOptions, size: Size) -> Self {
        let has_budget = options != options.nodes(u64::MAX);
        let options = if has_budget { options } else { options.nodes(AMPLE_NODES) };
        Self { is_timed: true, ..Self::stepping(Engine::step, options, size) }
    }

    fn stepping(
        step: fn(&mut HeapEngine<G>, u32) -> Status,
        options: EngineOptions,
        size: Size,
    ) -> Self {
        Self { options, size, step, is_timed: false, engine: None, room: None, is_ready: false }
    }

    /// Takes over the last game's memory if that will do, so that no move pays for fresh pages.
    fn engine_for(&mut self, game: G) -> Result<HeapEngine<G>, MemoryError> {
        let needs_for = |limits| Engine::<G, _>::needs(limits, &self.options);
        let needs = needs_for(self.size.limits_for(&game, needs_for));
        let fits = |room: Needs| room.frames >= needs.frames && room.moves >= needs.moves;
        if let Some(old) = self.engine.take().filter(|_| self.room.is_some_and(fits)) {
            return Ok(Engine::new(game, old.into_parts().1, self.options));
        }
        self.room = Some(needs);
        plybound_host::engine(game, self.size, self.options)
    }

    fn set_up(&mut self, game: G) -> Result<(), MemoryError> {
        if !self.is_ready {
            (self.engine, self.is_ready) = (Some(self.engine_for(game)?), true);
        }
        Ok(())
    }

    fn think(
        &mut self,
        game: G,
        mut deadline: Option<Deadline>,
    ) -> Result<Turn<G::Move>, PlayerError> {
        self.set_up(game)?;
        let engine = self.engine.as_mut().ok_or(NO_MOVE)?;
        let visits = if deadline.is_some() { SLICE } else { u32::MAX };
        while (self.step)(engine, visits).is_running()
            && !deadline.as_mut().is_some_and(Deadline::has_passed)
        {}
        let choice = engine.choice();
        Ok(Turn::new(choice.best_move.ok_or(NO_MOVE)?, choice.stats.nodes).at_depth(choice.depth))
    }
}

impl<G: Game + Clone> Contestant<Open<G>> for EnginePlayer<G> {
    fn begin(&mut self, seed: u64) {
        self.is_ready = false;
        if !self.is_timed {
            (self.options, self.engine) = (self.options.seed(seed), None);
        }
    }

    fn prepare(&mut self, view: G) -> Result<(), PlayerError> {
        Ok(self.set_up(view)?)
    }

    fn choose(&mut self, view: G) -> Result<Turn<G::Move>, PlayerError> {
        self.think(view, None)
    }

    fn choose_by(&mut self, view: G, deadline: Deadline) -> Result<Turn<G::Move>, PlayerError> {
        self.think(view, Some(deadline))
    }

    fn observe(&mut self, mv: G::Move) {
        self.is_ready =
            self.is_ready && self.engine.as_mut().is_some_and(|engine| engine.play(mv).is_ok());
    }
}
