//! The properties of retrograde analysis.

use plybound::{Game, Status, endgame::Probe};
use plybound_host::Retrograde;

use super::{Case, Trial};
use crate::oracle::Oracle;

/// It keeps its budgets, gives no score until it has finished, and then gives every exact score.
pub(super) fn check<G: Game + Clone>(case: &Case<G>, oracle: &Oracle<G>, trial: &Trial) {
    // Only the graphs are small enough to be solved once more in every case.
    let positions = oracle.positions().count() as u64;
    if positions > 64 {
        return;
    }
    let (game, memory) = (&case.game, 16 * trial.table_words);
    let mut analysis = Retrograde::new(game.clone(), memory).max_nodes(trial.budget);
    let mut slices = trial.slices.iter().map(|&size| u32::from(size % 8)).chain([1]).cycle();
    let status = loop {
        let (slice, before) = (slices.next().expect("they cycle"), analysis.nodes());
        let status = analysis.step(slice);
        assert!(analysis.nodes() <= trial.budget.min(before + u64::from(slice)), "too many nodes");
        assert!(analysis.bytes() <= memory, "too much memory");
        assert_eq!(analysis.probe(game).is_some(), status == Status::Finished);
        if !status.is_running() {
            break status;
        }
    };
    match status {
        Status::Finished if game.key_is_exact() => {
            assert_eq!(analysis.nodes(), positions);
            for position in oracle.positions() {
                assert_eq!(analysis.probe(position), Some(oracle.score(position)));
            }
        }
        Status::Finished => {}
        Status::OutOfNodes => assert!(positions > trial.budget, "stopped under budget"),
        _ => assert!(status == Status::OutOfMemory && memory < 64 << 10, "{status}"),
    }
    assert!(analysis.into_game().key() == game.key(), "the game is not back at the root");
}
