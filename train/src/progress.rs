//! What a run says as it goes, and at its end.

use std::time::Duration;

use plybound_host::SharedWeights;

use crate::Comparison;

/// How far a run has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The games of self-play, with the `earlier_games`.
    pub games: u64,
    /// Those that the file had learned from when the run began.
    pub earlier_games: u64,
    /// The time since it began.
    pub elapsed: Duration,
    /// Each play-off so far.
    pub ratings: Vec<Rating>,
    /// Whether it has finished learning, and is playing its closing matches.
    pub is_comparing: bool,
}

/// The result of one play-off.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rating {
    /// The games of self-play by then.
    pub games: u64,
    /// The time by then.
    pub elapsed: Duration,
    /// Each model that was in the running, the leader first, with its lead in Elo in short
    /// searches. That is over the game's own evaluation, or over the file that the run went on from.
    pub models: Vec<(String, f64)>,
}

/// What a run has made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The best weights.
    pub weights: SharedWeights,
    /// Their kind of model, in words.
    pub model: String,
    /// How the run stood when it stopped learning.
    pub progress: Progress,
    /// Whether it was cancelled before that was due.
    pub is_cancelled: bool,
    /// The closing matches, if they were played.
    pub comparison: Option<Comparison>,
}
