//! `best` and `perft`.

use serde_json::json;

use crate::{PUZZLE, answer, feed, run, support::assert_has, timeless};

#[test]
fn prove_win_solves_the_puzzle() {
    for limit in ["--nodes 300k", "--memory 64KiB"] {
        let record = answer(&format!("best checkers {PUZZLE} --driver prove-win {limit}"), 0);
        assert_has(
            &record,
            &json!({"verdict": "win", "proved": true, "plies": 27, "score": 15_973}),
        );
        assert!(record["move"] == "19-24" || record["move"] == "18-22");
        assert_eq!(record["variation"][0], record["move"]);
    }
}

#[test]
fn any_budget_gives_a_move() {
    for limit in ["--nodes 0", "--nodes 1", "--nodes 2", "--time 0", "--depth 0"] {
        let record = answer(&format!("best connect4 {limit}"), 0);
        assert_has(&record, &json!({"verdict": "unknown", "variation": [record["move"]]}));
        assert!(record["move"].is_string() && record["nodes"].as_u64() <= Some(2));
    }
}

#[test]
fn with_no_limit_it_stops_by_itself() {
    assert_has(&answer("best checkers", 0), &json!({"nodes": 5_000_000, "stopped": "nodes"}));
}

#[test]
fn a_finished_game_has_no_move() {
    let over =
        json!({"verdict": "loss", "proved": true, "move": null, "plies": 0, "variation": []});
    assert_has(&answer("best connect4 1212121", 0), &over);
}

#[test]
fn the_drivers_agree_at_a_fixed_depth() {
    let score =
        |driver| answer(&format!("best checkers --depth 7 --driver {driver}"), 0)["score"].as_i64();
    assert!(score("full").is_some());
    assert_eq!([score("aspiration"), score("mtdf")], [score("full"); 2]);
}

#[test]
fn a_seed_chooses_the_errors_of_a_level() {
    let choice = |seed| timeless(answer(&format!("best checkers --level 1 --seed {seed}"), 0));
    assert_eq!(choice(1), choice(1));
    assert!((2..10).any(|seed| choice(seed)["move"] != choice(1)["move"]));
}

#[test]
fn people_get_a_line_for_each_iteration() {
    let out = run("best checkers --depth 5").exits(0).out;
    let iterations = out.lines().take_while(|line| line.starts_with("depth"));
    let depths = Vec::from_iter(iterations.filter_map(|line| line.split_whitespace().nth(1)));
    assert_eq!(depths, ["1", "2", "3", "4", "5"]);
}

#[test]
fn perft_gives_the_known_counts() {
    let counts = [(1, 1), (7, 8), (49, 41), (302, 259), (1469, 1504), (7361, 8885), (36768, 50909)];
    for (depth, (start, puzzle)) in counts.into_iter().enumerate() {
        let perft = format!("perft checkers --depth {depth} --file - --json");
        let records = feed(&perft, format!("start\n{PUZZLE}\n")).exits(0).records();
        assert_has(&records[0], &json!({"leaves": start, "depth": depth}));
        assert_has(&records[1], &json!({"leaves": puzzle, "depth": depth}));
    }
    // Seven of the 7^7 lines overfill a column; a finished game has no lines.
    assert_eq!(answer("perft connect4 --depth 7", 0)["leaves"], 823_536);
    assert_eq!(answer("perft connect4 1212121 --depth 2", 0)["leaves"], 0);
}
