//! Learns an evaluation for any `plybound` game by self-play, as a few kilobytes of integers.
//!
//! The game gives [`features`](Game::features) and their [`feature_layout`](Game::feature_layout). A
//! [`Trainer`] does the rest, and [`plybound::weights`] plays with the result on any target.
//!
//! ```
//! use std::time::Duration;
//!
//! use plybound::{Game, games::connect4::Connect4};
//! use plybound_train::Trainer;
//!
//! // A few minutes, with `time`, make far better weights than so few games.
//! let trainer = Trainer::new(Connect4::START).games(200).bytes(4096).match_time(Duration::ZERO);
//! let trained = trainer.run(|_| true)?;
//! assert!(trained.weights.bytes().len() <= 4096);
//!
//! let game = plybound_host::with_weights(Connect4::START, &trained.weights)?;
//! assert_eq!(game.decisive_lead(), 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod architecture;
mod crew;
mod encoding;
mod enrolment;
mod error;
mod examples;
mod file;
mod games;
mod ladder;
mod learner;
mod matches;
mod model;
mod players;
mod progress;
mod run;
mod school;
mod survey;
mod windows;

use std::{fmt, num::NonZeroUsize, path::PathBuf, time::Duration};

pub use encoding::Origin;
pub use error::{FileFault, TrainError};
pub use file::read_weights;
pub use matches::{Comparison, Match};
use plybound::Game;
pub use progress::{Progress, Rating, Trained};

use crew::Factory;

/// The largest file, unless a trainer is told otherwise.
const USUAL_BYTES: usize = 16 << 10;

/// Learns an evaluation for one game. It needs a [`time`](Self::time) or a number of
/// [`games`](Self::games), and with both it stops at the first.
#[must_use]
pub struct Trainer<'g> {
    factory: Box<Factory<'g>>,
    origin: Origin,
    time: Option<Duration>,
    games: Option<u64>,
    seed: u64,
    bytes: usize,
    threads: Option<NonZeroUsize>,
    path: Option<PathBuf>,
    match_time: Option<Duration>,
}

impl<'g> Trainer<'g> {
    /// A trainer whose games begin at `start`.
    pub fn new<G: Game + Clone + Send + Sync + 'g>(start: G) -> Self {
        Self::from_fn(move || Some(start.clone()))
    }

    /// The same for a game that threads cannot share. Each thread calls `start` for a copy of its own,
    /// and does no work if it gets none.
    pub fn from_fn<G: Game + Clone + 'g>(start: impl Fn() -> Option<G> + Send + Sync + 'g) -> Self {
        Self {
            factory: Box::new(move || Some(Box::new(start()?))),
            origin: Origin::default(),
            time: None,
            games: None,
            seed: 0,
            bytes: USUAL_BYTES,
            threads: None,
            path: None,
            match_time: None,
        }
    }

    /// Learns for so long. The closing matches come after that.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops once the weights have learned from so many games, those of earlier runs included.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// Chooses the games. The same seed and the same number of games make the same weights, on any
    /// number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The largest that the weights may be. The default is 16 KiB.
    pub fn bytes(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    /// Works on so many threads, the calling one included. The default is one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Keeps the best weights so far in this file. If it exists, the run goes on from it.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Notes the game's name and the text of its start in the weights. The command needs those to
    /// check weights that were trained from anywhere but its usual start.
    pub fn named(mut self, game: &str, start: &str) -> Self {
        (self.origin.game, self.origin.start) = (game.into(), start.into());
        self
    }

    /// Gives the closing matches so long, and with zero plays none. By default they take a tenth as
    /// long as the learning did, but from 1 to 30 seconds.
    pub fn match_time(self, time: Duration) -> Self {
        Self { match_time: Some(time), ..self }
    }

    /// Trains, and asks `keep_going` every few games, on the calling thread. If that says no, the
    /// result holds the best weights so far.
    ///
    /// # Errors
    /// If the game has no features or is faulty, the options make no sense, the file is not this game's
    /// weights or cannot be written, or it is cancelled before it has learned anything.
    pub fn run(
        &self,
        mut keep_going: impl FnMut(&Progress) -> bool,
    ) -> Result<Trained, TrainError> {
        if self.time.is_none() && self.games.is_none() || self.games == Some(0) {
            return Err(TrainError::NoLimit);
        }
        run::Run::new(self, &mut keep_going)?.finish()
    }
}

impl fmt::Debug for Trainer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer").field("game", &self.origin.game).finish_non_exhaustive()
    }
}
