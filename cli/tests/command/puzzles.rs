//! `puzzles`, against a search that knows only the rules.

use std::collections::HashSet;

use plybound::{
    Game, Notation, Player, Verdict,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi},
};
use plybound_tests::{after, legal_moves};
use serde_json::Value;

use crate::{answer, run};

fn wins<G: Game + Clone>(game: &G, player: Player, plies: usize) -> bool {
    let is_to_move = game.mover() == player;
    let mut moves = legal_moves(game).into_iter();
    let next_wins = |mv| wins(&after(game, mv), player, plies - 1);
    match game.outcome() {
        Some(verdict) => verdict == if is_to_move { Verdict::Win } else { Verdict::Loss },
        None if plies == 0 => false,
        None if is_to_move => moves.any(next_wins),
        None => moves.all(next_wins),
    }
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap())
}

fn check<G: Notation + Clone>(start: &str, depth: usize) {
    let args = format!("puzzles {} {start} --depth {depth} --count 12 --seed 5 --json", G::NAME);
    let (records, mut seen) = (run(&args).exits(0).records(), HashSet::new());
    assert_eq!(records.len(), 12);
    let play = |game: G, name| after(&game, game.read_move(name).unwrap());
    for record in &records {
        let mut game = texts(&record["history"]).fold(G::parse(start).ok().unwrap(), play);
        let solver = game.mover();
        assert_eq!(record["position"], game.to_string());
        assert_eq!(record["player"], G::player_name(solver));
        assert!(seen.insert((game.canonical_key(), solver)), "{record}");

        let mut winning = legal_moves(&game);
        winning.retain(|&mv| wins(&after(&game, mv), solver, depth - 1));
        assert!(winning == [game.read_move(record["move"].as_str().unwrap()).unwrap()], "{record}");
        assert_eq!(record["move"], record["solution"][0]);
        for (name, left) in texts(&record["solution"]).zip((0..depth).rev()) {
            assert!(!wins(&game, solver, left), "{record}");
            game = play(game, name);
            assert!(wins(&game, solver, left), "{record}");
        }
        assert!(game.outcome().is_some(), "{record}");
    }
}

#[test]
fn each_has_one_move_that_wins_in_time_and_none_that_wins_sooner() {
    check::<Connect4>("start", 7);
    check::<Connect4>("4453", 1);
    check::<Checkers>("start", 5);
    check::<Checkers>("W:WK15,K18,22:BK3,8", 7);
    check::<Domineering>("5x5", 5);
    // A pass lets the same player move last on an even ply.
    check::<Reversi>("6x6", 4);
}

#[test]
fn the_seed_alone_chooses_them() {
    let puzzles = |options| run(&format!("puzzles connect4 --depth 5 {options}")).exits(0).out;
    let alone = puzzles("--count 40 --threads 1");
    assert_eq!(puzzles("--count 40 --threads 5"), alone);
    assert!(alone.starts_with(&puzzles("--count 7")));
    assert!(!alone.starts_with(&puzzles("--count 7 --seed 1")));
    assert!(alone.contains("puzzle       40: ") && alone.contains(" to move, and win in 5 plies"));
}

#[test]
fn the_difficulty_is_the_lowest_level_that_needs_no_luck() {
    let records = run("puzzles connect4 --depth 7 --count 4 --min-difficulty 4 --json").records();
    assert_eq!(records.len(), 4);
    for record in records {
        let (position, level) = (record["position"].as_str().unwrap(), &record["difficulty"]);
        let level = level.as_u64().filter(|&level| level >= 4).unwrap();
        let solves = |level, seed: &String| {
            let args = format!("best connect4 {position} --level {level} {seed}");
            answer(&args, 0)["move"] == record["move"]
        };
        let seeds = (0..15).map(|seed| format!("--seed {seed}")).chain([String::new()]);
        assert!(seeds.clone().all(|seed| solves(level, &seed)), "{record}");
        assert!(!seeds.clone().all(|seed| solves(level - 1, &seed)), "{record}");
    }
}

#[test]
fn with_too_few_it_keeps_those_found_and_says_why() {
    let few = run("puzzles domineering 3x4 --depth 3 --count 500 --patience 200 --json").exits(3);
    let found = few.records().len();
    assert!(found > 0 && few.err.contains(&format!("found {found} of 500 puzzles")), "{few:?}");

    let even = run("puzzles connect4 --depth 4 --patience 200").exits(3);
    assert!(even.out.is_empty() && even.err.contains("odd number of plies, so try --depth 3"));
    assert!(run("puzzles connect4 --depth 7 --time 0").exits(3).err.contains("--time ran out"));
    let starved = run("puzzles connect4 --depth 7 --nodes 0 --patience 5").exits(3);
    assert!(starved.err.contains("need more --nodes"), "{starved:?}");
}

#[test]
fn what_cannot_be_done_is_refused_at_once() {
    for (options, reason) in [
        ("--depth 0", "--depth must be from 1"),
        ("--depth 43", "more plies than this game can last"),
        ("--depth 3 --count 0", "--count must be from 1"),
        ("--depth 3 --count 2m", "--count must be from 1"),
        ("--depth 3 --patience 0", "--patience must be"),
        ("--depth 3 --memory 10", "memory too small"),
        ("1212121 --depth 3", "the game is over"),
    ] {
        let refusal = run(&format!("puzzles connect4 {options}")).exits(2);
        assert!(refusal.out.is_empty() && refusal.err.contains(reason), "{refusal:?}");
    }
}
