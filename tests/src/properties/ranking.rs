//! The properties of a ranking of the best moves.

use plybound::{Game, Ranking, Score, Status};

use super::{TestEngine, Trial};
use crate::{legal_moves, naive, oracle::Oracle};

/// At every pause its moves are legal, different and in order, and what it proves is true. Once it has
/// finished they are the best, with their negamax scores at `depth`, if that is given.
pub(super) fn check<G: Game + Clone>(
    engine: &mut TestEngine<G>,
    count: usize,
    depth: Option<u8>,
    oracle: &Oracle<G>,
    trial: &Trial,
) {
    let root = engine.game().clone();
    let (legal, mut ranking) = (legal_moves(&root), Ranking::new(vec![None; count]));
    let mut slices = trial.slices.iter().map(|&size| u32::from(size % 32) + 1).cycle();
    let status = loop {
        let status = ranking.follow(engine);
        assert!(engine.choice().stats.nodes <= trial.budget, "over budget");
        let ranked = Vec::from_iter(ranking.moves());
        assert!(ranked.is_sorted_by(|one, next| one.score >= next.score), "out of order");
        for (place, entry) in ranked.iter().enumerate() {
            assert!(ranked[..place].iter().all(|other| other.mv != entry.mv), "a move twice");
            let truth = oracle.verdict_of_move(&root, entry.mv);
            assert!(entry.answer.proved().is_none_or(|proved| proved == truth), "a wrong proof");
            let mut game = root.clone();
            engine.variation_of(entry, |_, mv| {
                game = {
                    assert!(legal_moves(&game).contains(&mv), "an illegal line");
                    crate::after(&game, mv)
                }
            });
        }
        if !status.is_running() {
            break status;
        }
        plybound_host::step(engine, slices.next().expect("it never ends"));
    };

    if status != Status::Finished || depth == Some(0) || engine.choice().score.is_none() {
        return;
    }
    assert_eq!(ranking.moves().count(), count.min(legal.len()));
    let Some(depth) = depth.filter(|_| legal.len() > 1) else { return };
    let worth = |mv| naive::score_of_move(&root, mv, depth);
    let is_an_estimate = |score: Score| score.decision().is_none();
    if legal.iter().all(|&mv| is_an_estimate(worth(mv))) {
        let mut scores = Vec::from_iter(legal.iter().map(|&mv| worth(mv)));
        scores.sort_by(|one, other| other.cmp(one));
        for (entry, &score) in ranking.moves().zip(&scores) {
            assert_eq!((entry.score, worth(entry.mv)), (score, score), "not the best moves");
        }
    }
}
