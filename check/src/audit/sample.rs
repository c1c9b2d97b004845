//! Draws the sample in one pass over a proof. A seeded hash ranks each position and the lowest ranks
//! are kept, so neither repeats nor the order of a proof's parts change what is drawn.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use plybound::Notation;
use plybound_host::legal_moves;

use crate::{
    digest::digest_of,
    verify::{
        aim::Aim,
        identity::Identity,
        trust::{Auditor, KnowledgeStep, Route},
    },
};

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

    fn rank(&self, identify: &dyn Fn(&mut dyn Hasher), aim: Aim) -> u64 {
        digest_of(self.seed, |mut hasher| {
            identify(hasher);
            (aim.prover, aim.least).hash(&mut hasher);
        })
    }

    /// The position of `step`, made again.
    pub(super) fn position<G: Notation>(&self, step: &Step) -> Option<G> {
        let is_it = |game: &G| {
            self.rank(&|mut hasher| Identity::of(game).hash(&mut hasher), step.aim) == step.rank
        };
        let read = G::parse(&step.position).ok().filter(is_it);
        read.or_else(|| follow(step.route.as_ref()?).filter(is_it))
    }

    /// The steps, and whether they are all that were offered. Leaves it empty.
    pub(super) fn take(&self) -> (Vec<Step>, bool) {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let is_whole = self.ceiling.swap(u64::MAX, Relaxed) == u64::MAX;
        (std::mem::take(&mut *kept).into_values().collect(), is_whole)
    }
}

impl Auditor for Sample {
    fn offer(&self, &KnowledgeStep { aim, prover, position, identify, route }: &KnowledgeStep) {
        let rank = self.rank(identify, aim);
        if rank > self.ceiling.load(Relaxed) {
            return;
        }
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let step = || Step { rank, position: position.to_string(), route: route(), aim, prover };
        kept.entry(rank).or_insert_with(step);
        if kept.len() > self.size
            && let Some((dropped, _)) = kept.pop_last()
        {
            self.ceiling.store(dropped, Relaxed);
        }
    }
}

fn follow<G: Notation>(route: &Route) -> Option<G> {
    let mut game = G::parse(&route.root).ok()?;
    for &place in &route.places {
        game.play(*legal_moves(&game).get(place)?);
    }
    Some(game)
}
