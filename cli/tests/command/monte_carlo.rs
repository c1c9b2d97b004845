//! `--driver monte-carlo`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{answer, feed, run, support::assert_has, timeless};

fn sample(args: &str) -> Value {
    answer(&format!("best {args} --driver monte-carlo"), 0)
}

#[test]
fn it_keeps_to_its_nodes_and_memory_and_repeats_itself() {
    for (game, memory) in [("connect4", "--memory 8k"), ("checkers", "--memory 1m")] {
        let args = format!("{game} {memory} --nodes 30k");
        let record = timeless(sample(&args));
        assert_has(
            &record,
            &json!({"search": "monte-carlo", "nodes": 30_000, "stopped": "nodes", "depth": null}),
        );
        assert!(record["playouts"].as_u64() > Some(100), "{record}");
        assert!(record["score"].as_i64().unwrap().abs() <= 100, "{record}");
        assert_eq!(record["variation"][0], record["move"]);
        assert_eq!(timeless(sample(&args)), record);
    }
    let bytes = sample("connect4 --memory 8k --nodes 1m --level 1")["memory_bytes"].as_u64();
    assert!((7 << 10..=8 << 10).contains(&bytes.unwrap()));
}

#[test]
fn any_budget_gives_a_move() {
    for (limit, stopped) in [
        ("--nodes 0", "nodes"),
        ("--time 0", "time"),
        ("--clock 0", "time"),
        ("--table 0", "memory"),
    ] {
        let record = sample(&format!("connect4 {limit}"));
        assert!(record["move"].is_string() && record["stopped"] == stopped, "{record}");
    }
}

#[test]
fn a_short_search_does_not_fill_a_large_memory() {
    for limit in ["--nodes 1k", "--time 10ms", "--clock 100ms"] {
        let record = sample(&format!("connect4 --memory 1g {limit}"));
        assert!(record["memory_bytes"].as_u64() < Some(4 << 20), "{record}");
    }
}

#[test]
fn a_proof_a_forced_move_or_a_finished_game_ends_it() {
    for limit in ["--time 1h", "--clock 100h"] {
        let won =
            json!({"verdict": "win", "proved": true, "move": "1", "plies": 1, "stopped": null});
        assert_has(&sample(&format!("connect4 --moves 1,2,1,2,1,2 {limit}")), &won);
        let forced = json!({"move": "14x23", "stopped": null});
        assert_has(&sample(&format!("checkers B:W18,30,31,32:B14,1,2,3 {limit}")), &forced);
    }
    let over = json!({"verdict": "loss", "proved": true, "move": null, "moves": []});
    assert_has(&sample("connect4 1212121 --top 2"), &over);
}

#[test]
fn a_level_limits_the_playouts_and_a_seed_chooses_them() {
    let playouts = |level| sample(&format!("connect4 --level {level}"))["playouts"].as_u64();
    assert!(Some(0) < playouts(1) && playouts(1) < playouts(5) && playouts(5) < playouts(8));
    let choice = |seed| sample(&format!("connect4 --level 1 --seed {seed}"))["move"].to_string();
    assert!(BTreeSet::from_iter((0..12).map(choice)).len() > 1);
}

#[test]
fn the_top_moves_have_their_playouts_and_lines() {
    let record = sample("connect4 --nodes 30k --top 99");
    let top = record["moves"].as_array().unwrap();
    assert_eq!(
        (top.len(), &top[0]["move"], &top[0]["score"]),
        (7, &record["move"], &record["score"])
    );
    assert!(top.iter().all(|entry| entry["variation"][0] == entry["move"]), "{record}");
    assert!(top[0]["variation"][1].is_string(), "{record}");
    assert!(top[0]["playouts"].as_u64() > top[6]["playouts"].as_u64(), "{record}");
}

#[test]
fn people_get_a_line_at_each_doubling_and_are_told_which_search_played() {
    let out = run("best connect4 --driver monte-carlo --nodes 50k").exits(0).out;
    let reports = out.lines().map_while(|line| line.split_once(" positions  "));
    let nodes = Vec::from_iter(reports.filter_map(|(start, _)| start.split(' ').next_back()));
    assert_eq!(nodes, ["10,000", "20,000", "40,000"]);
    assert!(out.contains("Monte Carlo playouts"), "{out}");
}

#[test]
fn it_plays_a_game_with_undo() {
    let args = "play connect4 12 --driver monte-carlo --nodes 5k";
    let out = feed(args, "1\nundo\nhint\n").exits(0).out;
    assert_eq!(out.matches("Monte Carlo playouts).").count(), 2, "{out}");
}
