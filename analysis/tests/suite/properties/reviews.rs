//! What must hold of any review of any game, however short the budget.

use arbitrary::{Result, Unstructured};
use plybound::{Game, MarginBounds, Notation, Random, Score, Verdict};
use plybound_analysis::{Analyst, Assessment, Change, MoveReview, Position, Review};
use plybound_tests::{
    graph::{Graph, RunningGraph, ScoredGraph},
    legal_moves,
    oracle::{MarginOracle, Oracle, verdict_of},
};

use super::{budget, least_table, move_named};

const AMPLE_NODES: u64 = 50_000;

/// Whatever is proved is true, and an ample budget proves every win and every margin. Returns the moves.
pub fn reviews(bytes: &[u8]) -> Vec<MoveReview> {
    check_any(&mut Unstructured::new(bytes)).expect("any bytes are a case")
}

fn check_any(bytes: &mut Unstructured<'_>) -> Result<Vec<MoveReview>> {
    let (kind, seed) = (bytes.int_in_range(0..=3)?, bytes.arbitrary()?);
    Ok(match kind {
        0 => review(Graph::arbitrary(bytes)?, 0, seed, check_verdicts),
        1 => review(Graph::arbitrary(bytes)?.hashed(3), 0, seed, |game, review, _| {
            check_hashed(game, review)
        }),
        2 => review(ScoredGraph::arbitrary(bytes)?, 0, seed, check_margins),
        _ => {
            let graph = RunningGraph::arbitrary(bytes)?;
            review(graph.clone(), least_table(&graph), seed, check_margins)
        }
    })
}

/// Calls `check` with each move of a random game, its position, and whether the budget was ample.
fn review<G: Notation<Move = u8> + Clone + 'static>(
    mut game: G,
    least_table: usize,
    seed: u64,
    check: fn(&G, &MoveReview, bool),
) -> Vec<MoveReview> {
    let (mut random, mut end, mut positions) =
        (Random::new(seed), Position::new(game.clone()), Vec::new());
    while game.outcome().is_none() && (positions.is_empty() || random.below(12) > 0) {
        let place = random.below(game.move_count()) as usize;
        end.play(&end.moves()[place]).unwrap();
        positions.push(game.clone());
        game.play(legal_moves(&game)[place]);
    }
    let nodes = if seed.is_multiple_of(2) { random.below(40).into() } else { AMPLE_NODES };
    let table = least_table.max(1024 * (seed % 3) as usize);
    let (mut question, budget) = (Review::default(), budget(table, nodes));
    question.has_evaluation = Some(!seed.is_multiple_of(5));
    let Ok(review) = Analyst::new().review(&end, &question, &budget, &mut ()) else {
        assert!(positions.is_empty(), "a game with moves is refused");
        return Vec::new();
    };
    assert!(review.cost.nodes <= nodes * (positions.len() as u64 + 1));
    assert_eq!(review.moves.len(), positions.len());
    for (game, review) in positions.iter().zip(&review.moves) {
        assert_eq!(review.position, game.to_string());
        assert_eq!(review.is_forced, game.move_count() == 1);
        check(game, review, nodes == AMPLE_NODES);
    }
    review.moves
}

fn check_verdicts(game: &Graph, review: &MoveReview, is_ample: bool) {
    let oracle = Oracle::new(game);
    let (best, played) =
        (oracle.score(game), oracle.score_of_move(game, move_named(&review.r#move)));
    assert_verdicts_hold(review, verdict_of(best), verdict_of(played));
    for (found, truth) in [(&review.best, best), (&review.played, played)] {
        assert!(found.plies.is_none() || found.plies == truth.plies(), "{review:?}");
        let must_know = is_ample && (truth != Score::DRAW || !game.limits().is_endless());
        assert!(!must_know || (found.is_proved() && found.plies == truth.plies()), "{review:?}");
    }
    if review.best.is_proved() {
        let achieved = oracle.score_of_move(game, best_move(review).unwrap());
        assert_eq!(verdict_of(achieved), verdict_of(best), "{review:?}");
        assert!(review.best.plies.is_none() || achieved == best, "{review:?}");
    } else if review.played.answer.proved() == Some(Verdict::Loss) {
        assert_ne!(review.best.best_move.as_ref(), Some(&review.r#move));
    }
    let was_the_best = is_ample && played == best && review.played.is_proved();
    if was_the_best && review.best.is_proved() {
        assert_eq!(review.best.best_move.as_ref(), Some(&review.r#move));
    }
}

fn check_hashed(game: &Graph, review: &MoveReview) {
    // The last number of the header is the modulus.
    let exact = Graph::parse(&game.to_string().replacen(" 3/", " -1/", 1)).unwrap();
    let (oracle, mv) = (Oracle::new(&exact), move_named(&review.r#move));
    assert_verdicts_hold(review, oracle.verdict(&exact), oracle.verdict_of_move(&exact, mv));
}

fn check_margins<G: Notation<Move = u8> + Clone + 'static>(
    game: &G,
    review: &MoveReview,
    is_ample: bool,
) {
    let oracle = MarginOracle::new(game);
    let (best, played) =
        (oracle.margin(game), oracle.margin_of_move(game, move_named(&review.r#move)));
    assert_verdicts_hold(review, Verdict::of_margin(best), Verdict::of_margin(played));
    let holds = |found: &Assessment, truth| found.margin.unwrap().contains(truth);
    assert!(holds(&review.best, best) && holds(&review.played, played), "{review:?}");
    if review.best.is_proved() {
        let achieved = oracle.margin_of_move(game, best_move(review).unwrap());
        assert!(Some(achieved) >= review.best.margin.unwrap().lower(), "{review:?}");
    }
    let is_in_range = best.abs().max(played.abs()) < MarginBounds::LIMIT;
    let must_know = is_ample && is_in_range && !game.limits().is_endless();
    if must_know || review.points_lost().is_some() {
        assert_eq!(review.points_lost(), Some(best - played), "{review:?}");
    }
}

/// The true verdicts are `from` for the position, and `to` for the move.
fn assert_verdicts_hold(review: &MoveReview, from: Verdict, to: Verdict) {
    for (found, truth) in [(&review.best, from), (&review.played, to)] {
        assert!(found.answer.proved().is_none_or(|verdict| verdict == truth), "{review:?}");
        assert!(!found.is_proved() || found.score.is_none(), "{review:?}");
    }
    let is_proved = review.best.is_proved() && review.played.is_proved();
    match review.change {
        Change::Kept => assert_eq!(from, to, "{review:?}"),
        Change::Proved { .. } => {
            assert!(is_proved && from > to && review.change == Change::Proved { from, to });
        }
        _ => assert!(!is_proved, "{review:?}"),
    }
}

fn best_move(review: &MoveReview) -> Option<u8> {
    review.best.best_move.as_deref().map(move_named)
}
