//! What an [`Engine`](crate::Engine) has found.

use super::{
    Driver,
    algorithm::ScoredSearch,
    bounds::ScoreBounds,
    objective::{Objective, margins_within},
};
use crate::{
    Answer, Certificate, Choice, Game, MarginBounds, Score, Stability, Verdict,
    lifecycle::Lifecycle,
};

/// A move that has survived so many deeper iterations is steady.
const STEADY_ITERATIONS: u8 = 3;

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
            certificate: Certificate::default(),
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
