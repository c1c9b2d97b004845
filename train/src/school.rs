//! The models in the running. The leader plays, and all of them learn from its games.

use std::{mem, ops::Range};

use plybound_host::SharedWeights;

use crate::{
    TrainError,
    crew::{Crew, Task},
    encoding::{Origin, encode},
    examples::Examples,
    learner::Learner,
    survey::Survey,
};

/// The games of one task. Which tasks there are must not depend on the threads.
const GAMES_PER_TASK: u64 = 4;
/// Many quick games teach most at first. After so many steps, which is about eight million positions,
/// fewer and better ones do.
const DEEPEN_AFTER: u32 = 100_000;

pub struct School {
    pub survey: Survey,
    /// The leader first.
    pub learners: Vec<Learner>,
    pub origin: Origin,
    /// What each task of the last round played. Those games are learned from while the next
    /// round is played, so that no thread waits.
    played: Vec<Examples>,
}

impl School {
    pub fn new(survey: Survey, learners: Vec<Learner>, origin: Origin) -> Self {
        Self { survey, learners, origin, played: Vec::new() }
    }

    pub fn weights(&self, learner: &Learner) -> SharedWeights {
        let origin = Origin { steps: learner.steps, ..self.origin.clone() };
        encode(&learner.architecture, &learner.mean, &self.survey, &origin)
    }

    pub fn is_deep(&self) -> bool {
        self.learners[0].steps >= DEEPEN_AFTER
    }

    /// Plays a game for each of `seeds`, and learns from the last round's. Returns whether it finished.
    pub fn round(
        &mut self,
        crew: &mut Crew,
        seeds: Range<u64>,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<bool, TrainError> {
        let (weights, lessons) = (&self.weights(&self.learners[0]), &mem::take(&mut self.played));
        let (survey, games, is_deep) = (&self.survey, seeds.end - seeds.start, self.is_deep());
        let learning = self.learners.iter_mut().map(|learner| -> Task {
            Box::new(move |_, _| {
                lessons.iter().for_each(|examples| learner.learn(examples));
                Ok(())
            })
        });
        self.played.resize_with(games.div_ceil(GAMES_PER_TASK) as usize, Default::default);
        let firsts = seeds.clone().step_by(GAMES_PER_TASK as usize);
        let playing = self.played.iter_mut().zip(firsts).map(|(played, first)| -> Task {
            let seeds = first..seeds.end.min(first + GAMES_PER_TASK);
            Box::new(move |start, [pages, _]| {
                start.self_play(survey, weights, seeds, is_deep, pages).map(|it| *played = it)
            })
        });
        // The long tasks go first.
        let is_whole = crew.work(learning.chain(playing).collect(), keep_going)?;
        self.origin.games = self.origin.games.saturating_add(games * u64::from(is_whole));
        Ok(is_whole)
    }
}
