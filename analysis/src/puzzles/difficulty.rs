//! The lowest level that solves a puzzle.

use plybound::{Level, Score};
use plybound_host::{Pages, Size};

use super::{Puzzles, has_finished};
use crate::{Best, Budget, Observer, Opponent, Position, Result, erased::SearchKind};

/// A level must play the move with no seed, and with each below this. One that only tosses a coin
/// between two moves passes once in 65,536 times.
const SEEDS: u64 = 15;
/// Monte Carlo clears all its memory first, which takes far longer than a low level thinks. So it gets
/// this much, doubled for each level.
const TREE_BYTES: usize = 64 << 10;

pub fn difficulty(
    position: &Position,
    solving_move: &str,
    question: &Puzzles,
    budget: &Budget,
    pages: &mut Pages,
    observer: &mut dyn Observer,
) -> Result<u8> {
    let (weights, has_evaluation) = (question.weights.clone(), question.has_evaluation);
    let mut best = Best { weights, has_evaluation, ..Best::default() };
    let has_trees = best.suits_monte_carlo(position, budget);
    let least = position.0.least_memory(SearchKind::Scored(best.engine_options()));
    'levels: for level in (1..Level::FULL.number()).filter_map(Level::new) {
        let enough = 4 * least + (TREE_BYTES << level.number());
        let memory =
            if has_trees && enough < budget.bytes() { Size::Memory(enough) } else { budget.memory };
        // A level has the nodes that `best` gives it.
        let budget = Budget { memory, nodes: None, ..*budget };
        for seed in [None].into_iter().chain((0..SEEDS).map(Some)) {
            (best.level, best.seed) = (level, seed);
            let choice = Opponent::new(position, &best, &budget, 1, pages)?.think(observer)?;
            has_finished(choice.stopped)?;
            if choice.root.best_move.as_deref() != Some(solving_move) {
                continue 'levels;
            }
            // The engine has seen the win to its end, and no seed gives that away.
            let sees_it = choice.root.score == Some(Score::win_in(question.depth.into()));
            if sees_it && choice.root.playouts.is_none() {
                break;
            }
        }
        return Ok(level.number());
    }
    Ok(Level::FULL.number())
}
