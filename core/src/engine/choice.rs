//! What an [`Engine`](crate::Engine) has found.

use super::{
    Driver,
    algorithm::ScoredSearch,
    bounds::ScoreBounds,
    objective::{Objective, margins_within},
};
use crate::{Answer, Game, MarginBounds, Score, Stats, Status, Verdict, lifecycle::Lifecycle};

/// A move that has survived so many deeper iterations is steady.
const STEADY_ITERATIONS: u8 = 3;

/// An engine's results so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Choice<M> {
    /// Whether the search goes on, and if not why.
    pub status: Status,
    /// The move to play. `None` only if the game is over. It achieves a proved answer, and is worth
    /// `score` at `depth`, which a search that [prunes](crate::EngineOptions::pruning) only guesses.
    pub best_move: Option<M>,
    /// Unknown unless the search has seen the game to its end.
    pub answer: Answer,
    /// The move's score, or the win or loss that has been found. Until
    /// `plies` is set, such a game may end sooner than the score says. In a search for the margin,
    /// every win is [`Score::SLOW_WIN`].
    pub score: Option<Score>,
    /// The length of the game under best play, once a win or a loss is proved to take exactly so
    /// long. `best_move` then makes the shortest win or the longest loss. Hashed keys prove nothing:
    /// with them, read the length from `score`.
    pub plies: Option<u16>,
    /// What is proved of the final [`margin`](Game::margin). Once that is exact, `best_move` achieves
    /// it; under [`Driver::Margin`] it always achieves the lower bound. So it starts from the game's
    /// [`margin_bounds`](Game::margin_bounds), with as much of the lower bound as every move keeps.
    pub margin: MarginBounds,
    /// The depth of the last finished iteration. With no depth limit and no noise, it is that of the
    /// next as soon as that finds a better move, and until it ends `score` is the least that the move is worth.
    pub depth: Option<u16>,
    /// The depth of the last finished iteration, always.
    pub finished_depth: Option<u16>,
    /// How likely more thought is to change the move.
    pub stability: Stability,
    /// The cost.
    pub stats: Stats,
}

/// How far a choice has settled. A [`Clock`](crate::Clock) turns it into a time to think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Stability {
    /// The move has lately changed, or its score has fallen.
    #[default]
    Changing,
    /// The last three iterations have kept the move, or it is proved to win.
    Steady,
    /// More thought cannot change it: it is forced, or proved to be the best.
    Final,
}

impl<M: Copy + Eq> Choice<M> {
    #[inline(always)]
    pub(super) fn of<G: Game<Move = M>, S>(search: &Lifecycle<G, S, ScoredSearch<G>>) -> Self {
        let ScoredSearch { walk, iterations, appraisal, .. } = &search.algorithm;
        let objective = walk.objective(&search.game);
        let (answer, margin) = conclusions(search, iterations.proved);
        let decided = iterations.decisive_score().map(|score| objective.published(score));
        let challenger = iterations.challenger(walk);
        let (best_move, estimate) = match challenger.or(appraisal.picked) {
            Some((mv, score)) => (Some(mv), Some(score)),
            None if margin.lower().is_some() && walk.options.driver == Driver::Margin => {
                (iterations.proved_move.or(iterations.lower_move), iterations.score)
            }
            None => (iterations.best_move(walk), iterations.score),
        };
        let is_forced = iterations.is_forced && iterations.score.is_some();
        let stability = if (is_forced || iterations.is_exact()) && walk.only.is_none() {
            Stability::Final
        } else if (iterations.steady >= STEADY_ITERATIONS && challenger.is_none())
            || decided > Some(Score::DRAW)
        {
            Stability::Steady
        } else {
            Stability::Changing
        };
        Self {
            status: search.status,
            best_move,
            answer,
            score: decided.or(estimate.map(|score| objective.published(score))),
            plies: decided
                .filter(|_| iterations.is_exact() && search.exact_keys)
                .and_then(Score::plies),
            margin,
            depth: iterations.depth.map(|depth| depth + u16::from(challenger.is_some())),
            finished_depth: iterations.depth,
            stability,
            stats: walk.table.stats(walk.nodes, walk.table_hits),
        }
    }
}

/// What `proved` bounds say of the verdict and of the margin.
#[inline(always)]
pub(super) fn conclusions<G: Game, S>(
    search: &Lifecycle<G, S, ScoredSearch<G>>,
    proved: ScoreBounds,
) -> (Answer, MarginBounds) {
    let by_margin = search.algorithm.walk.objective(&search.game) == Objective::Margin;
    let verdict = proved.decisive().map(|score| Score(score).decision().unwrap_or(Verdict::Draw));
    (
        verdict.map_or(Answer::Unknown, |verdict| Answer::forced(verdict, search.exact_keys)),
        if by_margin && search.exact_keys { margins_within(proved) } else { MarginBounds::UNKNOWN },
    )
}
