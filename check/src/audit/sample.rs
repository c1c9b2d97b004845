//! Draws the sample in one pass over a proof. A seeded hash ranks each position and the lowest ranks
//! are kept, so neither repeats nor the order of a proof's parts change what is drawn.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use plybound::Notation;

use crate::{
    aim::Aim,
    digest::digest,
    verify::{Identity, legal_moves},
};

/// The way to a position, for a game that reads only some positions from their text.
#[derive(Debug)]
pub(crate) struct Route {
    pub root: Arc<str>,
    /// Each move's place among the legal ones.
    pub places: Vec<usize>,
}

impl Route {
    fn follow<G: Notation>(&self) -> Option<G> {
        let mut game = G::parse(&self.root).ok()?;
        for &place in &self.places {
            game.play(*legal_moves(&game).get(place)?);
        }
        Some(game)
    }
}

/// A position, and what a proof takes the game's word for there.
#[derive(Debug)]
pub(super) struct Step {
    pub rank: u64,
    pub position: String,
    route: Option<Route>,
    pub aim: Aim,
    pub prover: &'static str,
}

#[derive(Debug)]
pub(crate) struct Sample {
    size: usize,
    seed: u64,
    kept: Mutex<BTreeMap<u64, Step>>,
    /// No higher rank can get in, so most steps need neither the lock nor their text.
    ceiling: AtomicU64,
}

impl Sample {
    pub fn new(size: usize, seed: u64) -> Self {
        Self { size, seed, kept: Mutex::default(), ceiling: u64::MAX.into() }
    }

    /// Takes note that the game's knowledge has met `aim` at `game`.
    pub fn offer<G: Notation>(&self, game: &G, aim: Aim, route: impl Fn() -> Option<Route>) {
        let rank = self.rank(game, aim);
        if rank > self.ceiling.load(Relaxed) {
            return;
        }
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let prover = G::player_name(aim.prover);
        let step = || Step { rank, position: game.to_string(), route: route(), aim, prover };
        kept.entry(rank).or_insert_with(step);
        if kept.len() > self.size
            && let Some((dropped, _)) = kept.pop_last()
        {
            self.ceiling.store(dropped, Relaxed);
        }
    }

    fn rank<G: Notation>(&self, game: &G, aim: Aim) -> u64 {
        digest(self.seed, &(Identity::of(game), aim.prover, aim.least))
    }

    /// The position of `step`, made again.
    pub(super) fn position<G: Notation>(&self, step: &Step) -> Option<G> {
        let is_it = |game: &G| self.rank(game, step.aim) == step.rank;
        let read = G::parse(&step.position).ok().filter(is_it);
        read.or_else(|| step.route.as_ref()?.follow().filter(is_it))
    }

    /// The steps, and whether they are all that were offered. Leaves it empty.
    pub(super) fn take(&self) -> (Vec<Step>, bool) {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let is_whole = self.ceiling.swap(u64::MAX, Relaxed) == u64::MAX;
        (std::mem::take(&mut *kept).into_values().collect(), is_whole)
    }
}
