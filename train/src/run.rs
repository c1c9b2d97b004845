//! One run of the trainer: rounds of self-play, with play-offs between them.
//!
//! Everything is planned by the number of games. The clock only says when to stop, so a run that it
//! stops is the same as one that was asked for that many games.

use std::time::{Duration, Instant};

use plybound::Random;
use plybound_host::SharedWeights;

use crate::{
    Progress, Rating, TrainError, Trained, Trainer, crew::Crew, enrolment::enrol, file,
    ladder::Ladder, matches::compare, school::School,
};

/// Play-offs come after so many games, and then at each doubling, or in deep self-play so many apart.
const FIRST_PLAY_OFF: u64 = 512;
const BETWEEN_DEEP_PLAY_OFFS: u64 = 1 << 14;
/// A round has this share of the games so far, so that the weights that play are never far behind.
const ROUND_SHARE: u64 = 128;
const LEAST_ROUND: u64 = 16;
const MOST_ROUND: u64 = 256;
/// The closing matches have this share of the time that training took, within these ends.
const MATCH_SHARE: u32 = 10;
const LEAST_MATCH_TIME: Duration = Duration::from_secs(1);
const MOST_MATCH_TIME: Duration = Duration::from_secs(30);
/// The most work that is lost if the program is killed.
const SAVE_PERIOD: Duration = Duration::from_secs(2);

pub struct Run<'r, 'g> {
    trainer: &'r Trainer<'g>,
    crew: Crew<'r, 'g>,
    school: School,
    ladder: Ladder,
    watch: Watch<'r>,
    saved: Instant,
}

struct Watch<'w> {
    progress: Progress,
    started: Instant,
    keep_going: &'w mut dyn FnMut(&Progress) -> bool,
}

impl Watch<'_> {
    fn poll(&mut self) -> bool {
        self.progress.elapsed = self.started.elapsed();
        (self.keep_going)(&self.progress)
    }
}

impl<'r, 'g> Run<'r, 'g> {
    pub fn new(
        trainer: &'r Trainer<'g>,
        keep_going: &'r mut dyn FnMut(&Progress) -> bool,
    ) -> Result<Self, TrainError> {
        let (started, crew) = (Instant::now(), Crew::new(&*trainer.factory, trainer.threads)?);
        let (school, earlier) = enrol(trainer, &*crew.start)?;
        let games = school.origin.games;
        let progress = Progress { games, earlier_games: games, ..Progress::default() };
        let (ladder, watch) =
            (Ladder::new(&school, earlier), Watch { progress, started, keep_going });
        Ok(Self { trainer, crew, school, ladder, watch, saved: started })
    }

    pub fn finish(mut self) -> Result<Trained, TrainError> {
        let is_cancelled = !self.learn()?;
        if is_cancelled && self.school.learners[0].steps == 0 {
            return Err(TrainError::Cancelled);
        }
        let (weights, model) = self.keep()?;

        let Self { mut crew, mut watch, school, trainer, .. } = self;
        let progress = Progress { elapsed: watch.started.elapsed(), ..watch.progress.clone() };
        let usual = (progress.elapsed / MATCH_SHARE).clamp(LEAST_MATCH_TIME, MOST_MATCH_TIME);
        let time =
            Some(trainer.match_time.unwrap_or(usual)).filter(|it| !is_cancelled && !it.is_zero());
        watch.progress.is_comparing = true;
        let comparison = time
            .map(|time| compare(&mut crew, &school.survey, &weights, time, &mut || watch.poll()))
            .transpose()?;
        Ok(Trained { weights, model, progress, is_cancelled, comparison: comparison.flatten() })
    }

    /// Returns whether it came to its end without being cancelled.
    fn learn(&mut self) -> Result<bool, TrainError> {
        let earlier = self.watch.progress.earlier_games;
        let wanted = self.trainer.games.map_or(u64::MAX, |games| games.saturating_sub(earlier));
        let (mut played, mut play_off_time) = (0, None);
        let mut due = wanted.min(FIRST_PLAY_OFF);
        while played < wanted {
            let games = (self.school.origin.games / ROUND_SHARE).clamp(LEAST_ROUND, MOST_ROUND);
            let games = games.min(due - played);
            if !self.round(games)? {
                return Ok(false);
            }
            played += games;
            // The last play-off is to end on time too, and may take twice as long as the one before, or if
            // it is the first, as long as the games did.
            let elapsed = self.watch.started.elapsed();
            let ending = elapsed + play_off_time.map_or(elapsed, |time| 2 * time);
            let is_late = self.trainer.time.is_some_and(|time| ending >= time);
            if is_late || played == due {
                let began = Instant::now();
                if !(self.round(0)? && self.play_off(played)?) {
                    return Ok(false);
                }
                let most = if self.school.is_deep() { BETWEEN_DEEP_PLAY_OFFS } else { u64::MAX };
                (due, play_off_time) =
                    (wanted.min(played + played.min(most)), Some(began.elapsed()));
            }
            if is_late {
                break;
            } else if self.saved.elapsed() >= SAVE_PERIOD {
                self.keep()?;
            }
        }
        Ok(true)
    }

    /// Saves the best weights so far, and returns them with their kind.
    fn keep(&mut self) -> Result<(SharedWeights, String), TrainError> {
        let (best, leader) = (&self.ladder.best, &self.school.learners[0]);
        let (weights, model) = match best.weights.clone().filter(|_| !self.ladder.is_improving) {
            Some(weights) => (weights, &best.architecture),
            None => (self.school.weights(leader), &leader.architecture),
        };
        self.trainer.path.iter().try_for_each(|path| file::save(path, Some(&weights)))?;
        self.saved = Instant::now();
        Ok((weights, model.to_string()))
    }

    fn seed(&self) -> u64 {
        Random::new(self.trainer.seed ^ self.school.origin.games.rotate_left(32)).next_u64()
    }

    fn round(&mut self, games: u64) -> Result<bool, TrainError> {
        let first = self.seed() >> 1;
        let Self { school, crew, watch, .. } = self;
        let is_whole = school.round(crew, first..first + games, &mut || watch.poll())?;
        watch.progress.games = school.origin.games;
        Ok(is_whole)
    }

    fn play_off(&mut self, played: u64) -> Result<bool, TrainError> {
        let seed = !self.seed();
        let Self { school, crew, watch, ladder, .. } = self;
        let field = ladder.play_off(crew, school, (played, seed), &mut || watch.poll())?;
        let Some(field) = field else { return Ok(false) };
        let (games, elapsed) = (school.origin.games, watch.started.elapsed());
        let models =
            field.iter().map(|rated| (rated.architecture.to_string(), rated.elo)).collect();
        watch.progress.ratings.push(Rating { games, elapsed, models });
        Ok(true)
    }
}
