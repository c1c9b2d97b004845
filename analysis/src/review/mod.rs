//! Going over the moves of a game: what each was worth, what the best was, and where the result changed.
//!
//! The [`passes`] find what they can of each position, and keep proofs apart from guesses. A move is worth
//! what the position after it is, so [`judgement`] needs no search.

mod json;
mod judgement;
mod passes;
mod spelling;
mod stand;

use plybound::Verdict;
use plybound_host::{Pages, SharedWeights};

use crate::{Assessment, Best, Budget, Cost, Observer, Position, Result, Stop, error::refuse_if};
use passes::Reviewer;

/// The budget of each position when none is given.
const DEFAULT_NODES: u64 = 2_000_000;
/// Monte Carlo's score where it wins every playout.
const BEST_OF_PLAYOUTS: i32 = 100;

/// The question "how well was this game played?". Start from the default, and set what differs.
///
/// With neither nodes nor time in the budget, each position gets 2,000,000 nodes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// A learned evaluation, for the guesses.
    pub weights: Option<SharedWeights>,
    /// As [`Best::has_evaluation`].
    pub has_evaluation: Option<bool>,
}

/// A game that has been reviewed. It serialises to the object that the command prints with `--json`.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameReview {
    /// The position before the first move, in its canonical spelling.
    pub start: String,
    /// The position after the last.
    pub position: String,
    /// The moves, in order.
    pub moves: Vec<MoveReview>,
    /// Whether Monte Carlo made the guesses, in place of the engine.
    pub by_monte_carlo: bool,
    /// What all the searches cost together.
    pub cost: Cost,
    /// An interruption, if that left some positions without their budget.
    pub stopped: Option<Stop>,
}

/// One move of a game. Everything is as its player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// The position in which it was made.
    pub position: String,
    /// The name of its player.
    pub player: &'static str,
    /// Its canonical name.
    pub r#move: String,
    /// Whether there was no other.
    pub is_forced: bool,
    /// What it was worth. Only a verdict that is not proved has a `score`.
    pub played: Assessment,
    /// What the position was worth, and the best move. That is the move played, unless a better is known.
    pub best: Assessment,
    /// What it did to the result.
    pub change: Change,
}

/// What a move did to the result of the game under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It is proved to have kept it.
    Kept,
    /// It made it worse, and both sides of that are proved.
    Proved {
        /// What the best move gets.
        from: Verdict,
        /// What this one does.
        to: Verdict,
    },
    /// Nothing proves it, but by the scores it gave away half of a decisive lead or more.
    Suspected,
    /// Nothing is proved, or suspected.
    Unknown,
}

impl MoveReview {
    /// The points by which the move lowered the final margin, if both margins are proved.
    pub fn points_lost(&self) -> Option<i32> {
        Some(self.best.margin?.exact()? - self.played.margin?.exact()?)
    }
}

impl Review {
    /// The longest game that it takes, in plies.
    pub const MAX_PLIES: usize = 10_000;

    pub(crate) fn answer(
        &self,
        end: &Position,
        budget: &Budget,
        observer: &mut dyn Observer,
        pages: &mut Pages,
    ) -> Result<GameReview> {
        let moves = end.0.played();
        refuse_if(moves.is_empty(), "there are no moves to review: give them with `moves`")?;
        const _: () = assert!(Review::MAX_PLIES == 10_000);
        refuse_if(moves.len() > Self::MAX_PLIES, "a review takes at most 10,000 moves")?;
        let mut start = end.clone();
        moves.iter().for_each(|_| start.0.undo());
        let mut positions = vec![start];
        for (ply, mv) in moves.iter().enumerate() {
            positions.push(positions[ply].reached_by(mv)?);
        }

        let mut budget = *budget;
        if budget.time.is_none() {
            budget.nodes.get_or_insert(DEFAULT_NODES);
        }
        let (weights, has_evaluation) = (self.weights.clone(), self.has_evaluation);
        let guesser = Best { weights, has_evaluation, ..Best::default() };
        let by_monte_carlo = guesser.suits_monte_carlo(&positions[0], &budget);
        let decisive_lead = match by_monte_carlo {
            true => BEST_OF_PLAYOUTS,
            false => end.0.decisive_lead(self.weights.as_ref())?.into(),
        };

        let mut reviewer = Reviewer::new(positions, &moves, &budget, observer);
        reviewer.run(&guesser, by_monte_carlo, pages)?;
        let (stands, cost) = reviewer.finish();
        Ok(GameReview {
            start: stands[0].position.to_string(),
            position: end.to_string(),
            moves: judgement::of_moves(&stands, moves, decisive_lead),
            by_monte_carlo,
            cost,
            stopped: observer.is_cancelled().then_some(Stop::Interrupt),
        })
    }
}
