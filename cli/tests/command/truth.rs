//! Verdicts, distances, moves and lines against brute force.

use plybound::{
    Notation,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering},
};
use plybound_tests::{
    after, legal_moves,
    oracle::{Oracle, verdict_of},
};
use serde_json::{Value, json};

use crate::{feed, support::assert_has};

const SAMPLES: usize = 60;

fn move_named<G: Notation>(game: &G, name: &Value) -> G::Move {
    let spelt = |mv| std::fmt::from_fn(|f| game.write_move(mv, f)).to_string();
    legal_moves(game).into_iter().find(|&mv| *name == spelt(mv)).expect("a legal move")
}

/// Runs each of `variants` on positions that follow from `root`.
fn check<G: Notation + Clone>(root: &str, variants: &[&str]) {
    let oracle = Oracle::new(&G::parse(root).ok().unwrap());
    let stride = oracle.positions().count().div_ceil(SAMPLES);
    let games = Vec::from_iter(oracle.positions().step_by(stride));
    let file = String::from_iter(games.iter().map(|game| format!("{game}\n")));
    for variant in variants {
        let (subcommand, options) = variant.split_once(' ').unwrap();
        let run = feed(&format!("{subcommand} {} {options} --file - --json", G::NAME), &file);
        let is_budgeted = options.contains("--nodes");
        assert!(run.status == 0 || (is_budgeted && run.status == 3), "{variant}: {run:?}");
        let records = run.records();
        assert_eq!(records.len(), games.len());
        assert!(records.iter().filter(|record| record["proved"] == true).count() > 5, "{variant}");
        for (game, record) in games.iter().zip(&records) {
            assert!(is_budgeted || record["proved"] == true, "{variant}: {record}");
            check_record(&oracle, game, record, options.contains("--distance") && !is_budgeted);
        }
    }
}

fn check_record<G: Notation + Clone>(oracle: &Oracle<G>, game: &G, record: &Value, whole: bool) {
    let check_claim = |claim: &Value, score| {
        if claim["proved"] == true {
            assert_has(claim, &json!({"verdict": verdict_of(score).to_string()}));
        }
        if whole || !claim["plies"].is_null() {
            assert_has(claim, &json!({"plies": score.plies()}));
        }
    };
    check_claim(record, oracle.score(game));
    if record["proved"] == true && game.outcome().is_none() {
        let mv = move_named(game, &record["move"]);
        assert_eq!(oracle.verdict_of_move(game, mv), oracle.verdict(game), "{record}");
    }
    if let Some(moves) = record["moves"].as_array() {
        assert_eq!(moves.len(), legal_moves(game).len());
        for claim in moves {
            check_claim(claim, oracle.score_of_move(game, move_named(game, &claim["move"])));
        }
    }
    let mut here = game.clone();
    for name in record["solution"].as_array().into_iter().flatten() {
        let mv = move_named(&here, name);
        assert_eq!(oracle.score_of_move(&here, mv), oracle.score(&here), "{name} in {record}");
        here = after(&here, mv);
    }
    assert!(!whole || here.outcome().is_some(), "{record}");
}

const FINITE: &[&str] = &[
    "solve --all-moves",
    "solve --all-moves --plain --table 0",
    "solve --all-moves --method bracket",
    "solve --all-moves --method window --keep",
    "solve --all-moves --method cut --depth 3 --nodes 1m",
    "solve --all-moves --nodes 12",
    "solve --distance",
    "solve --distance --table 0",
    "solve --distance --all-moves --plain --table 256",
    "solve --distance --all-moves --method bracket",
    "solve --distance --all-moves --nodes 40",
    "best --driver mtdf",
    "best --driver prove-win --nodes 20",
];

#[test]
fn domineering() {
    check::<Domineering>("4x4", FINITE);
}

#[test]
fn connect4_with_its_draws() {
    check::<Connect4>("23163416124767223154467471272416", FINITE);
}

#[test]
fn checkers_with_its_cycles() {
    let variants = ["solve --all-moves --nodes 5k", "solve --distance --all-moves --nodes 5k"];
    check::<Checkers>("W:WK14,K15:BK6", &variants);
}
