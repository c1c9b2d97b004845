//! Play-offs: which model leads, which are dropped, and which weights are kept.

use std::mem;

use plybound_host::SharedWeights;

use crate::{
    TrainError,
    architecture::Architecture,
    crew::Crew,
    games::{DEEP_EFFORT, Terms},
    matches,
    players::Side,
    school::School,
};

/// After so many games of a run, one model is left.
const SETTLED: u64 = 1 << 17;
/// A model may trail by so many Elo for each doubling of the games that is still to come before that.
const PATIENCE: f64 = 40.0;
/// A play-off has a pair of games for so many of the run's until it has settled. Its first few pairs
/// come sooner.
const GAMES_PER_PAIR: u64 = 256;
const FIRST_PAIRS: u64 = 8;
const GAMES_PER_FIRST_PAIR: u64 = 64;
const CHALLENGE_ERRORS: f64 = 1.5;
/// The yardstick is replaced by weights that differ from it by so many Elo.
const OUTGROWN: f64 = 120.0;

#[derive(Clone)]
pub struct Rated {
    /// `None` is the game's own evaluation.
    pub weights: Option<SharedWeights>,
    pub architecture: Architecture,
    pub elo: f64,
    error: f64,
}

impl Rated {
    /// How far it trails `other`, beyond so many standard errors.
    fn deficit(&self, other: &Self, errors: f64) -> f64 {
        other.elo - self.elo - errors * self.error.hypot(other.error)
    }
}

pub struct Ladder {
    /// What the models play against. It changes seldom, so that few errors add up in a rating.
    yardstick: Rated,
    /// What is kept.
    pub best: Rated,
    /// Whether that is from the last play-off, so that newer weights are most likely better still.
    pub is_improving: bool,
}

impl Ladder {
    /// Ratings count from the `earlier` weights, or else from the game's own evaluation.
    pub fn new(school: &School, earlier: Option<SharedWeights>) -> Self {
        let architecture = match earlier {
            Some(_) => school.learners[0].architecture.clone(),
            None => Architecture::linear(school.survey.layout),
        };
        let best = Rated { weights: earlier, architecture, elo: 0.0, error: 0.0 };
        Self { yardstick: best.clone(), best, is_improving: true }
    }

    /// Rates the models after so many `games` of this run, puts the leader first, and drops those
    /// that are far behind. Returns the ratings, unless it was stopped.
    pub fn play_off(
        &mut self,
        crew: &mut Crew,
        school: &mut School,
        (games, seed): (u64, u64),
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Vec<Rated>>, TrainError> {
        let mut field = Vec::from_iter(school.learners.iter().map(|learner| Rated {
            weights: Some(school.weights(learner)),
            architecture: learner.architecture.clone(),
            ..self.yardstick
        }));
        let work = DEEP_EFFORT * school.survey.width * field[0].architecture.cost();
        let side = |it: &Rated| Side::Engine(it.weights.clone(), work / it.architecture.cost());
        let terms = Vec::from_iter(field.iter().map(|rated| Terms {
            sides: [side(rated), side(&self.yardstick)],
            opening: school.survey.opening,
            time: None,
        }));
        let first_pairs = games.div_ceil(GAMES_PER_FIRST_PAIR).min(FIRST_PAIRS);
        let pairs = (games.min(SETTLED) / GAMES_PER_PAIR).max(first_pairs) as usize;
        let (results, is_whole) = matches::play(crew, &terms, (pairs, seed), keep_going)?;
        if !is_whole {
            return Ok(None);
        }
        for (rated, result) in field.iter_mut().zip(results) {
            (rated.elo, rated.error) = (self.yardstick.elo + result.elo(), result.elo_error());
        }

        let mut ranked = Vec::from_iter(field.into_iter().zip(mem::take(&mut school.learners)));
        // Only a clear win takes the lead, or luck could put a young model in the place of a trained one.
        let incumbent = ranked[0].0.architecture.clone();
        let standing = |it: &Rated| match it.architecture == incumbent {
            true => it.elo,
            false => it.elo - CHALLENGE_ERRORS * it.error,
        };
        ranked.sort_by(|(one, _), (other, _)| standing(other).total_cmp(&standing(one)));
        let (field, learners): (Vec<_>, Vec<_>) = ranked.into_iter().unzip();
        let (leader, doublings) = (&field[0], (SETTLED / games).checked_ilog2().unwrap_or(0));
        for (place, (rated, learner)) in field.iter().zip(learners).enumerate() {
            let has_hope = rated.deficit(leader, 2.0) < PATIENCE * f64::from(doublings);
            if place == 0 || (games < SETTLED && has_hope) {
                school.learners.push(learner);
            }
        }

        // More games nearly always make stronger weights, so only a clear loss keeps the older.
        self.is_improving = self.best.weights.is_none() || leader.deficit(&self.best, 3.0) <= 0.0;
        if self.is_improving {
            self.best = leader.clone();
        }
        if (leader.elo - self.yardstick.elo).abs() > OUTGROWN {
            self.yardstick = leader.clone();
        }
        Ok(Some(field))
    }
}
