//! Puzzles against brute force, on random game graphs: extra turns, cycles, games that the last mover
//! loses, patchy knowledge and keys that collide.

use std::collections::HashSet;

use plybound::{Game, Score, Verdict};
use plybound_analysis::{Observer, Position, Puzzle, Puzzles, Stop};
use plybound_tests::{
    after,
    graph::{Graph, Node},
    legal_moves,
    oracle::Oracle,
};

use crate::{
    answers::{for_graphs, random_bytes},
    properties::{
        budget,
        puzzles::{all_of_depth, assert_sound, find, is_a_puzzle, puzzles},
    },
};

/// Those that can be reached by players who never miss a win in one.
fn count_within_reach(oracle: &Oracle<Graph>, root: &Graph, depth: u8) -> usize {
    let (mut open, mut seen, mut count) = (vec![root.clone()], HashSet::new(), 0);
    while let Some(game) = open.pop() {
        if seen.insert((game.key(), game.mover())) {
            count += usize::from(is_a_puzzle(oracle, &game, depth));
            if oracle.score(&game) != Score::win_in(1) {
                open.extend(legal_moves(&game).into_iter().map(|mv| after(&game, mv)));
            }
        }
    }
    count
}

#[test]
fn every_puzzle_is_one_and_few_are_missed() {
    let (mut found, mut within_reach) = ([0; 6], 0);
    for_graphs(3_000, |game, below| {
        let (oracle, depth) = (Oracle::new(&game), 1 + below(6));
        if game.outcome().is_none() && game.limits().plies() >= depth.into() {
            let memory = budget([0, 256, 4096][usize::from(below(3))], 100_000);
            let (puzzles, ending) = find(&game, &all_of_depth(depth), &memory);
            assert_sound(&oracle, &game, depth, &puzzles);
            assert_eq!((ending.stopped, ending.unsettled), (None, 0), "{game}");
            found[usize::from(depth - 1)] += puzzles.len();
            within_reach += count_within_reach(&oracle, &game, depth);
        }
    });
    assert!(found.iter().all(|&count| count >= 10), "{found:?}");
    assert!(found.iter().sum::<usize>() * 10 >= within_reach * 9, "{found:?} of {within_reach}");
}

#[test]
fn neither_a_short_budget_nor_keys_that_collide_let_a_false_one_through() {
    let (mut found, mut unsettled) = ([0; 2], [0; 2]);
    for (collides, ending) in (0..6_000).filter_map(|seed| puzzles(&random_bytes(seed))) {
        found[usize::from(collides)] += ending.puzzles;
        unsettled[usize::from(collides)] += ending.unsettled;
    }
    assert!(found.iter().chain(&unsettled).all(|&count| count > 20), "{found:?} {unsettled:?}");
}

#[test]
fn the_threads_change_nothing() {
    let mut found = 0;
    for_graphs(200, |game, below| {
        let mut question = all_of_depth(1 + below(3));
        if game.outcome().is_none() && game.limits().plies() >= question.depth.into() {
            let memory = budget(256, if below(2) == 0 { 20 } else { 100_000 });
            let alone = find(&game, &question, &memory);
            question.threads = 2 + u16::from(below(3));
            assert_eq!(find(&game, &question, &memory), alone);
            found += alone.0.len();
        }
    });
    assert!(found > 50, "{found}");
}

/// The first player wins at once by `b`, and loses at once by `a`.
fn toss_up() -> Graph {
    let [won, lost] = [Verdict::Win, Verdict::Loss].map(|verdict| Node::new(verdict, &[]));
    Graph::new(vec![Node::new(Verdict::Draw, &[1, 3]), won.clone(), won, lost])
}

#[test]
fn the_start_may_be_a_puzzle_and_a_shortfall_says_why() {
    let memory = budget(256, 1_000);
    let (puzzles, ending) = find(&toss_up(), &all_of_depth(1), &memory);
    let [Puzzle { r#move, difficulty: 1, history, .. }] = &puzzles[..] else {
        panic!("{puzzles:?}")
    };
    assert_eq!((r#move.as_str(), history.len()), ("b", 0));
    assert!(
        ending.shortfall().unwrap().starts_with("found 1 of 100 puzzles in 41 games: new ones")
    );

    let (_, ending) = find(&toss_up(), &all_of_depth(2), &memory);
    assert!(ending.shortfall().unwrap().ends_with("an odd number of plies, so try `depth` 1"));

    let mut question = all_of_depth(1);
    question.min_difficulty = 2;
    let (puzzles, ending) = find(&toss_up(), &question, &memory);
    assert!(puzzles.is_empty() && ending.shortfall().unwrap().ends_with("too easy, 1 in all"));
}

#[test]
fn an_observer_can_cancel_it_on_any_number_of_threads() {
    struct Impatient(u32);
    impl Observer for Impatient {
        fn is_cancelled(&mut self) -> bool {
            self.0 = self.0.saturating_sub(1);
            self.0 == 0
        }
    }
    for threads in [1, 3] {
        let (start, mut question) = (Position::new(toss_up()), Puzzles::new(1, 2));
        (question.threads, question.patience) = (threads, u64::MAX);
        let ending = question.find(&start, &budget(256, 1_000), &mut Impatient(500), &mut |_| true);
        assert_eq!(ending.unwrap().stopped, Some(Stop::Interrupt));
    }
}
