//! The searches that play the trainer's games.

use std::time::Duration;

use cpu_time::ThreadTime;
use plybound::{
    Engine, EngineFrame, EngineOptions, Game, MonteCarlo, MonteCarloFrame, MonteCarloOptions,
    Report, Searcher,
};
use plybound_host::{Heap, Hosted, Pages, SharedWeights, Size, with_weights};

use crate::TrainError;

const SIZE: Size = Size::Table(2 << 20);
/// With any budget of nodes, a search plays a forced move at once.
const AMPLE_NODES: u64 = 1 << 60;

/// The command's searches have this storage too, so a program holds one copy of each walk.
type Borrowed<'m, F, G> = Heap<F, <G as Game>::Move, &'m mut Pages>;
pub type EngineMemory<'m, G> = Borrowed<'m, EngineFrame<Hosted<G>>, G>;

/// One side of a match.
#[derive(Clone)]
pub enum Side {
    /// With these weights or the game's own evaluation, and so many nodes for a move.
    Engine(Option<SharedWeights>, u64),
    MonteCarlo,
}

impl Side {
    pub fn timed_engine(weights: Option<SharedWeights>) -> Self {
        Self::Engine(weights, AMPLE_NODES)
    }

    pub fn player<'m, G: Game + 'm>(
        &self,
        game: G,
        seed: u64,
        pages: &'m mut Pages,
    ) -> Result<Box<dyn Player<G::Move> + 'm>, TrainError> {
        Ok(match self {
            Self::Engine(weights, nodes) => {
                let options = EngineOptions::default().nodes(*nodes);
                let memory = engine_memory(&game, pages)?;
                Box::new(Engine::new(weighted(game, weights.as_ref())?, memory, options))
            }
            Self::MonteCarlo => {
                let needs = MonteCarlo::<Hosted<G>, _>::needs;
                let needs = needs(SIZE.limits_for_playouts(game.limits(), needs));
                let memory: Borrowed<MonteCarloFrame<Hosted<G>>, G> =
                    Heap::within(pages, needs, SIZE)?;
                let options = MonteCarloOptions::default().nodes(AMPLE_NODES).seed(seed);
                Box::new(MonteCarlo::new(Hosted::new(game), memory, options))
            }
        })
    }
}

pub fn weighted<G: Game>(
    game: G,
    weights: Option<&SharedWeights>,
) -> Result<Hosted<G>, TrainError> {
    match weights {
        Some(weights) => with_weights(game, weights).map_err(|_| TrainError::LayoutChanges),
        None => Ok(Hosted::new(game)),
    }
}

pub fn engine_memory<'m, G: Game>(
    game: &G,
    pages: &'m mut Pages,
) -> Result<EngineMemory<'m, G>, TrainError> {
    let needs = |limits| Engine::<Hosted<G>, _>::needs(limits, &EngineOptions::default());
    Ok(Heap::within(pages, needs(SIZE.limits_for(game, needs)), SIZE)?)
}

/// A search that follows a game.
pub trait Player<M> {
    /// Searches until it stops, or has had so much of this thread's processor time.
    fn think(&mut self, time: Option<Duration>) -> Report<M>;
    fn observe(&mut self, mv: M) -> Result<(), TrainError>;
}

impl<G: Game, S: Searcher<Game = G>> Player<G::Move> for S {
    fn think(&mut self, time: Option<Duration>) -> Report<G::Move> {
        let clock = time.map(|time| (ThreadTime::now(), time));
        let mut visits = if clock.is_some() { 8 } else { u32::MAX };
        while plybound_host::step(self, visits).is_running() {
            let Some((started, time)) = clock else { continue };
            // The clock is slow to read, so each step is to take about half of the time that is left.
            let (spent, report) = (started.elapsed(), self.report());
            if spent >= time && report.best_move.is_some() {
                return report;
            }
            let (left, nodes) = (time.saturating_sub(spent), report.stats.nodes as f64);
            visits = (nodes * left.div_duration_f64(2 * spent)).clamp(8.0, 8.0 + nodes) as u32;
        }
        self.report()
    }

    fn observe(&mut self, mv: G::Move) -> Result<(), TrainError> {
        self.play(mv).map(drop).map_err(|_| TrainError::NoMove)
    }
}
