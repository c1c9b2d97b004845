//! Reviews of random games against brute force, on random game graphs.

use plybound_analysis::{Change, MoveReview};

use crate::{answers::random_bytes, properties::reviews::reviews};

#[test]
fn whatever_is_proved_is_true_and_an_ample_budget_proves_it_all() {
    let moves = Vec::from_iter((0..16_000).flat_map(|seed| reviews(&random_bytes(seed))));
    let count = |is_one: fn(&MoveReview) -> bool| moves.iter().filter(|it| is_one(it)).count();
    assert!(count(|it| matches!(it.change, Change::Proved { .. })) > 1_000);
    assert!(count(|it| it.change == Change::Suspected) > 20);
    assert!(count(|it| !it.played.is_proved() && it.played.answer.verdict().is_some()) > 1_000);
    assert!(count(|it| it.points_lost() > Some(0)) > 1_000);
}
