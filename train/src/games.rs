//! The trainer's games. This and the searches are all that is compiled for each game.

use std::{ops::Range, time::Duration};

use plybound::{Engine, EngineOptions, Game, Random, Score, Verdict, weights::WeightsError};
use plybound_host::{Pages, SharedWeights};

use crate::{
    TrainError,
    examples::{Examples, Turn},
    model::sigmoid,
    players::{Player, Side, engine_memory, weighted},
    survey::{MOST_PLIES, Survey, list_features, random_move},
};

/// A move of deep self-play, or of a play-off, has so many nodes for each legal move of a usual position.
pub const DEEP_EFFORT: u64 = 8;
/// A search meets mostly positions after poor moves, so self-play must make some too.
const EXPLORING_PERCENT: u32 = 8;
/// How often a random opening may end the game before a match goes without one.
const OPENING_ATTEMPTS: u32 = 100;

/// The start of any game.
pub trait Start {
    fn survey(&self) -> Result<Survey, TrainError>;
    fn check(&self, weights: &SharedWeights) -> Result<(), WeightsError>;

    /// Plays one game for each seed. Unless it `is_deep`, it looks one ply ahead.
    fn self_play(
        &self,
        survey: &Survey,
        weights: &SharedWeights,
        seeds: Range<u64>,
        is_deep: bool,
        pages: &mut Pages,
    ) -> Result<Examples, TrainError>;

    /// Plays one opening from both sides, and returns the first side's verdicts.
    fn pair(
        &self,
        terms: &Terms,
        seed: u64,
        pages: &mut [Pages; 2],
    ) -> Result<[Verdict; 2], TrainError>;
}

/// Who plays a match, and how.
pub struct Terms {
    pub sides: [Side; 2],
    /// The random plies that begin a pair of games.
    pub opening: u32,
    /// The processor time for a move.
    pub time: Option<Duration>,
}

impl<G: Game + Clone> Start for G {
    fn survey(&self) -> Result<Survey, TrainError> {
        Survey::of(self)
    }

    fn check(&self, weights: &SharedWeights) -> Result<(), WeightsError> {
        weights.check(self.clone())
    }

    fn self_play(
        &self,
        survey: &Survey,
        weights: &SharedWeights,
        seeds: Range<u64>,
        is_deep: bool,
        pages: &mut Pages,
    ) -> Result<Examples, TrainError> {
        let (mut examples, mut turns) = (Examples::default(), Vec::new());
        let mut memory = engine_memory(self, pages)?;
        let (options, limit) = (EngineOptions::default(), |effort| effort * survey.width);
        let options = match is_deep {
            true => options.nodes(limit(DEEP_EFFORT)),
            // Young weights are mostly noise, which would make the search of captures explode.
            false => options.max_depth(1).learning(false).nodes(limit(2 * DEEP_EFFORT)),
        };
        for seed in seeds {
            let mut random = Random::new(seed);
            let plies = random.below(survey.opening + 1);
            let game = opened(self, plies, &mut random)?;
            let mut engine = Engine::new(weighted(game, Some(weights))?, memory, options);
            turns.clear();
            while engine.game().outcome().is_none() && turns.len() < MOST_PLIES as usize {
                let report = engine.think(None);
                let game = engine.game().game();
                list_features(game, survey.layout, &mut examples.features)?;
                let explored = random.below(100) < EXPLORING_PERCENT;
                let value = report.score.and_then(|score| share_of(score, game, survey));
                turns.push(Turn { mover: game.mover(), value, explored });
                let mv = if explored { random_move(game, &mut random)? } else { report.best_move };
                engine.observe(mv.ok_or(TrainError::NoMove)?)?;
            }
            let end;
            (end, memory) = engine.into_parts();
            let ending = end.outcome().map(|verdict| match end.margin() {
                Some(margin) => sigmoid(100.0 * margin as f32 / f32::from(survey.scale)),
                None => points(verdict),
            });
            examples.conclude(&turns, ending.map(|share| (end.mover(), share)));
        }
        Ok(examples)
    }

    fn pair(
        &self,
        terms: &Terms,
        seed: u64,
        pages: &mut [Pages; 2],
    ) -> Result<[Verdict; 2], TrainError> {
        let start = opened(self, terms.opening, &mut Random::new(seed))?;
        let mut verdicts = [Verdict::Draw; 2];
        for (seat, verdict) in verdicts.iter_mut().enumerate() {
            let ([first, second], mut game) = (&mut *pages, start.clone());
            let mut players = [
                terms.sides[0].player(game.clone(), seed, first)?,
                terms.sides[1].player(game.clone(), seed, second)?,
            ];
            let side = |game: &G| game.mover() as usize ^ seat;
            for _ in 0..MOST_PLIES {
                if let Some(outcome) = game.outcome() {
                    *verdict = if side(&game) == 0 { outcome } else { -outcome };
                    break;
                }
                let mv = players[side(&game)].think(terms.time).best_move;
                let mv = mv.ok_or(TrainError::NoMove)?;
                players.iter_mut().try_for_each(|player| player.observe(mv))?;
                game.play(mv);
            }
        }
        Ok(verdicts)
    }
}

pub fn points(verdict: Verdict) -> f32 {
    (verdict as i32 + 1) as f32 / 2.0
}

/// A win's score does not say by what margin, so in a game that has one it tells nothing.
fn share_of(score: Score, game: &impl Game, survey: &Survey) -> Option<f32> {
    match score.decision() {
        Some(verdict) => game.margin().is_none().then(|| points(verdict)),
        None => Some(sigmoid(score.value() as f32 / f32::from(survey.scale))),
    }
}

/// The position after so many random plies, in which the game is not over.
fn opened<G: Game + Clone>(start: &G, plies: u32, random: &mut Random) -> Result<G, TrainError> {
    for _ in 0..OPENING_ATTEMPTS {
        let mut game = start.clone();
        for _ in 0..plies {
            random_move(&game, random)?.map(|mv| game.play(mv));
        }
        if game.outcome().is_none() {
            return Ok(game);
        }
    }
    Ok(start.clone())
}
