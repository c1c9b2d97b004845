//! Finding positions in which exactly one move wins within so many plies, and none wins sooner.
//!
//! Games are numbered, and each depends only on the seed and its number. A [`Prospector`] plays one and
//! looks through it for a puzzle. The puzzles are taken in the order of their games, whoever played them.

mod crew;
mod difficulty;
mod examination;
mod prospector;
mod self_play;
mod taken;
mod yields;

use std::{
    thread,
    time::{Duration, Instant},
};

use plybound::Limits;
use plybound_host::SharedWeights;
use serde::Serialize;

use crate::{Budget, Error, Observer, Position, Result, Stop, error::refuse_if, limits::MAX_DEPTH};
use crew::Crew;
use prospector::Prospector;
use taken::Taken;
pub use yields::PuzzleYield;

/// The budget of each position when none is given.
const DEFAULT_NODES: u64 = 1_000_000;
/// A game counts as one more against the patience for each such part of a position's budget that it takes.
const GAMES_PER_BUDGET: u64 = 100;
const LEAST_NODES_PER_GAME: u64 = 1_000;

/// The question "which positions make puzzles?". Start from [`new`](Self::new), and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzles {
    /// The plies of each solution, counting both players' moves.
    pub depth: u8,
    /// How many to find.
    pub count: u64,
    /// Passes over those of a lower [`difficulty`](Puzzle::difficulty).
    pub min_difficulty: u8,
    /// Chooses the games that they come from.
    pub seed: u64,
    /// It gives up after so many games in a row without a new puzzle. A costly game counts as several.
    pub patience: u64,
    /// The threads that play games, each with the budget's memory. They change nothing but the speed.
    pub threads: u16,
    /// A learned evaluation, for the games and the difficulties.
    pub weights: Option<SharedWeights>,
    /// As [`Best::has_evaluation`](crate::Best::has_evaluation).
    pub has_evaluation: Option<bool>,
}

/// A position in which exactly one move wins within the depth, and none wins sooner.
///
/// It serialises to the object that the command prints with `--json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position, in its canonical spelling.
    pub position: String,
    /// The name of the player who is to move and win.
    pub player: &'static str,
    /// The one move that wins in time.
    pub r#move: String,
    /// That move, and best play to the end of the game against the longest defence.
    pub solution: Vec<String>,
    /// The lowest [level](plybound::Level) that plays the move whatever its seed, or 10 if none below does.
    pub difficulty: u8,
    /// The moves that lead to the position from the start.
    pub history: Vec<String>,
}

impl Puzzles {
    /// The most that can be asked for at once.
    pub const MAX_COUNT: u64 = 1_000_000;
    /// The default [`patience`](Self::patience).
    pub const PATIENCE: u64 = 10_000;

    /// Asks for `count` puzzles of `depth` plies, on one thread.
    pub fn new(depth: u8, count: u64) -> Self {
        Self {
            depth,
            count,
            min_difficulty: 1,
            seed: 0,
            patience: Self::PATIENCE,
            threads: 1,
            weights: None,
            has_evaluation: None,
        }
    }

    /// Offers each puzzle to `keep` as it is found, in games played from `start`. Those that it refuses
    /// do not count.
    ///
    /// The budget's time is for the whole search. Its nodes, by default a million, are for each position
    /// that is looked at, and one that they do not settle is passed over.
    ///
    /// # Errors
    /// If an option is out of range, the game is over or faulty, or the memory is too small or cannot be
    /// had. Finding too few is no error.
    pub fn find(
        &self,
        start: &Position,
        budget: &Budget,
        observer: &mut dyn Observer,
        keep: &mut dyn FnMut(Puzzle) -> bool,
    ) -> Result<PuzzleYield> {
        self.check(start)?;
        let mut timed = Timed { observer, started: Instant::now(), time: budget.time };
        let nodes = budget.nodes.unwrap_or(DEFAULT_NODES);
        let budget = Budget { nodes: Some(nodes), time: None, ..*budget };
        let has_evaluation = self.has_evaluation.or_else(|| Some(start.0.shows_an_evaluation()));
        let question = Self { has_evaluation, ..self.clone() };
        // A copy has no history, which would sway a level here and not on the other threads.
        let start = start.0.copier()().map_or_else(|| start.clone(), |copy| Position(copy, None));

        let (taken, mut found) = (Taken::default(), PuzzleYield::new(self));
        let mut prospector = Prospector::new(start.clone(), &question, &budget, &taken);
        let nodes_per_game = LEAST_NODES_PER_GAME.max(nodes / GAMES_PER_BUDGET);
        let ending = thread::scope(|scope| {
            let crew = Crew::start(scope, &start, &question, &budget, &taken);
            let mut drought = 0;
            while found.puzzles < self.count && drought < self.patience {
                // Another thread may have stopped at a puzzle that an earlier game has since given.
                let prospect = match crew.prospect(found.games, &mut timed)? {
                    Some(prospect) if !prospect.stopped_at_one_of(&taken) => prospect,
                    _ => prospector.prospect(found.games, &mut timed)?,
                };
                found.add(&prospect);
                drought += 1 + prospect.nodes / nodes_per_game;
                if let Some((identity, puzzle)) = prospect.candidate {
                    taken.insert(identity);
                    if puzzle.as_ref().is_some_and(|it| it.difficulty < self.min_difficulty) {
                        found.too_easy += 1;
                    } else if puzzle.is_some_and(&mut *keep) {
                        (found.puzzles, drought) = (found.puzzles + 1, 0);
                    }
                }
            }
            Ok(())
        });
        match ending {
            Err(Error::Cancelled) if timed.observer.is_cancelled() => {
                found.stopped = Some(Stop::Interrupt);
            }
            Err(Error::Cancelled) => found.stopped = Some(Stop::Time),
            ending => ending?,
        }
        Ok(found)
    }

    fn check(&self, start: &Position) -> Result<()> {
        const _: () = assert!(MAX_DEPTH == 250 && Puzzles::MAX_COUNT == 1_000_000);
        refuse_if(!(1..=MAX_DEPTH).contains(&self.depth), "`depth` must be from 1 to 250 plies")?;
        refuse_if(
            !(1..=Self::MAX_COUNT).contains(&self.count),
            "`count` must be from 1 to 1,000,000",
        )?;
        refuse_if(self.patience == 0, "`patience` must be at least 1")?;
        refuse_if(!(1..=10).contains(&self.min_difficulty), "a difficulty is from 1 to 10")?;
        refuse_if(start.outcome().is_some(), "the game is over, so no puzzle can follow")?;
        let limits = start.0.facts().limits;
        let is_stated = !limits.is_endless() && limits.plies() != Limits::DEFAULT.plies();
        refuse_if(
            is_stated && limits.plies() < self.depth.into(),
            "`depth` is more plies than this game can last",
        )
    }
}

/// Cancels the work when its time is up. Within this module, any cancelling is [`Error::Cancelled`].
struct Timed<'t> {
    observer: &'t mut dyn Observer,
    started: Instant,
    time: Option<Duration>,
}

impl Observer for Timed<'_> {
    fn is_cancelled(&mut self) -> bool {
        self.observer.is_cancelled() || self.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    fn searched(&mut self, nodes: u64) {
        self.observer.searched(nodes);
    }
}

/// Whether a search ended with its answer.
fn has_finished(stop: Option<Stop>) -> Result<bool> {
    if stop == Some(Stop::Interrupt) { Err(Error::Cancelled) } else { Ok(stop.is_none()) }
}
