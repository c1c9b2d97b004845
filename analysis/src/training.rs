//! A run of the trainer as scripts see it. The names and meanings of these fields are a promise.

use plybound::Verdict;
use plybound_train::{Match, Trained};
use serde::Serialize;

#[derive(Serialize)]
struct Record<'r> {
    model: &'r str,
    bytes: usize,
    games: u64,
    seconds: f64,
    interrupted: bool,
    history: Vec<Point<'r>>,
    own_evaluation: Option<Outcome>,
    monte_carlo: Option<Outcome>,
}

#[derive(Serialize)]
struct Point<'r> {
    games: u64,
    seconds: f64,
    model: &'r str,
    elo: f64,
}

#[derive(Serialize)]
struct Outcome {
    score: f64,
    low: f64,
    high: f64,
    wins: usize,
    draws: usize,
    losses: usize,
    seconds_per_move: f64,
}

/// What serialises to the JSON of the command's `train`.
pub fn training_record(trained: &Trained) -> impl Serialize {
    let (progress, comparison) = (&trained.progress, trained.comparison.as_ref());
    let history = progress.ratings.iter().flat_map(|rating| {
        let (games, seconds) = (rating.games, rating.elapsed.as_secs_f64());
        rating.models.iter().map(move |(model, elo)| Point {
            games,
            seconds,
            model,
            elo: elo.round(),
        })
    });
    let outcome = |played: &Match| {
        let ([low, high], seconds_per_move) =
            (played.interval(), comparison?.time_per_move.as_secs_f64());
        let [wins, draws, losses] =
            [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| played.count(verdict));
        Some(Outcome { score: played.score(), low, high, wins, draws, losses, seconds_per_move })
    };
    Record {
        model: &trained.model,
        bytes: trained.weights.bytes().len(),
        games: progress.games,
        seconds: progress.elapsed.as_secs_f64(),
        interrupted: trained.is_cancelled,
        history: history.collect(),
        own_evaluation: comparison.and_then(|it| outcome(it.own_evaluation.as_ref()?)),
        monte_carlo: comparison.and_then(|it| outcome(&it.monte_carlo)),
    }
}
