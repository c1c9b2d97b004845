//! The Monte Carlo search of a `plybound_game`, and what it shares with that of a tabletop game.

use plybound::{MarginBounds, MonteCarlo, MonteCarloFrame, MonteCarloOptions, SampledMove};

use crate::{
    memory::Lent,
    searches::{CGame, Kind, Sampler},
    types::*,
    values::Move,
};

pub type CMonteCarlo = MonteCarlo<CGame, Lent<MonteCarloFrame<CGame>>>;

pub fn options(options: &Options) -> Result<MonteCarloOptions, Code> {
    let Options { method: PLYBOUND_METHOD_DEFAULT, flags: 0, noise: 0, seed, .. } = *options else {
        return Err(PLYBOUND_ERROR_RANGE);
    };
    let level = options.level().ok_or(PLYBOUND_ERROR_RANGE)?;
    let whole = MonteCarloOptions::new().level(level).nodes(options.budget()).seed(seed);
    Ok(options.depth_limit()?.map_or(whole, |plies| whole.playout_plies(plies.into())))
}

impl Kind for CMonteCarlo {
    fn options(_: &Rules, given: &Options) -> Result<MonteCarloOptions, Code> {
        options(given)
    }

    /// Its report asks the game for a margin, and that callback must not get back in.
    fn findings(&self) -> Findings {
        let is_busy = &self.game().0.is_busy;
        let was_busy = is_busy.replace(true);
        let report = self.report();
        is_busy.set(was_busy);
        Findings { playouts: self.playouts(), ..Findings::from(&report) }
    }

    fn as_sampler(&mut self) -> Option<&mut dyn Sampler> {
        Some(self)
    }
}

impl Sampler for CMonteCarlo {
    fn rank(&mut self, list: &mut [Option<SampledMove<Move>>]) {
        self.rank(list);
    }

    fn variation(&mut self, each: &mut dyn FnMut(Move)) {
        self.variation(|_, mv| each(mv));
    }

    fn with_root(&mut self, look: &dyn Fn()) -> Result<(), Code> {
        self.with_root(|_| look());
        Ok(())
    }
}

impl From<SampledMove<Move>> for Findings {
    fn from(sampled: SampledMove<Move>) -> Self {
        Self {
            has_move: true,
            score: sampled.score.value() as i16,
            best_move: sampled.mv.into(),
            depth: -1,
            plies: -1,
            playouts: sampled.playouts,
            reward: sampled.reward,
            ..Self::new(sampled.answer, MarginBounds::UNKNOWN)
        }
    }
}
