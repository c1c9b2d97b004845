//! `best` and `perft`.

use std::collections::BTreeSet;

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
fn a_seed_varies_full_strength_among_equal_moves_only() {
    let choice = |seed| answer(&format!("best reversi --depth 4 --seed {seed}"), 0);
    let choices = Vec::from_iter((0..16).map(choice));
    let moves = BTreeSet::from_iter(choices.iter().map(|choice| choice["move"].to_string()));
    let best = answer("best reversi --depth 4", 0);
    assert!(moves.len() > 2 && choices.iter().all(|choice| choice["score"] == best["score"]));
}

#[test]
fn a_forced_move_is_answered_at_once_unless_a_depth_is_asked() {
    let forced = |limit| answer(&format!("best checkers B:W18,30,31,32:B14,1,2,3 {limit}"), 0);
    for limit in ["", "--time 1h", "--clock 100h", "--level 9", "--top 3"] {
        assert_has(&forced(limit), &json!({"move": "14x23", "depth": 1, "stopped": null}));
    }
    assert_eq!(forced("--depth 6")["depth"], 6);
}

#[test]
fn a_level_reports_what_its_move_is_really_worth() {
    let ranking = answer("best checkers --depth 5 --top 7", 0)["moves"].clone();
    let worth = |mv| ranking.as_array().unwrap().iter().find(|entry| entry["move"] == mv).unwrap();
    for strength in ["--level 5", "--depth 5 --noise 9000"] {
        let choices =
            (0..8).map(|seed| answer(&format!("best checkers {strength} --seed {seed}"), 0));
        let scores = choices.map(|choice| {
            assert_eq!(choice["score"], worth(choice["move"].clone())["score"]);
            choice["score"].as_i64()
        });
        assert!(BTreeSet::from_iter(scores).len() > 1);
    }
}

#[test]
fn the_top_moves_have_the_scores_of_their_own_searches() {
    let record = answer("best checkers --depth 6 --top 3", 0);
    let scores_after = |mv: &str| {
        -answer(&format!("best checkers --depth 5 --moves {mv}"), 0)["score"].as_i64().unwrap()
    };
    let legal = answer("moves checkers", 0)["moves"].as_array().unwrap().clone();
    let mut all =
        Vec::from_iter(legal.iter().map(|next| scores_after(next["move"].as_str().unwrap())));
    all.sort_by(|one, other| other.cmp(one));

    let top = record["moves"].as_array().unwrap();
    assert_eq!(
        (top.len(), &top[0]["move"], &top[0]["score"]),
        (3, &record["move"], &record["score"])
    );
    for (entry, score) in top.iter().zip(all) {
        assert_eq!(
            [entry["score"].as_i64(), Some(scores_after(entry["move"].as_str().unwrap()))],
            [Some(score); 2]
        );
        assert_eq!(entry["variation"][0], entry["move"]);
    }
}

#[test]
fn the_top_moves_are_proved_after_the_best_one_is() {
    let truth = answer("solve domineering 3x4 --all-moves --distance", 0)["moves"].clone();
    let top = answer("best domineering 3x4 --top 99", 0)["moves"].clone();
    let (truth, top) = (truth.as_array().unwrap(), top.as_array().unwrap());
    assert_eq!(top.len(), truth.len());
    for known in truth {
        let size = 16_000 - known["plies"].as_i64().unwrap();
        let score = if known["verdict"] == "win" { size } else { -size };
        let entry = top.iter().find(|entry| entry["move"] == known["move"]).unwrap();
        assert_has(entry, &json!({"verdict": known["verdict"], "proved": true, "score": score}));
        assert_eq!(entry["plies"], known["plies"]);
    }
}

#[test]
fn a_move_that_is_pushed_off_the_list_before_its_proof_comes_back() {
    let record = answer("best reversi O--XO-OOXXXXOOXOXX-OXX-XOOXXX-OXXX-O O --top 3", 0);
    let top = record["moves"].as_array().unwrap();
    assert!(top.iter().all(|entry| entry["margin"] == 8 && entry["proved"] == true), "{record}");
    let moves = BTreeSet::from_iter(top.iter().filter_map(|entry| entry["move"].as_str()));
    assert_eq!(moves, BTreeSet::from(["c1", "e4", "f1"]));
}

#[test]
fn a_return_to_an_earlier_position_does_not_make_a_lost_move_look_drawn() {
    for moves in ["15-18,24-28,18-15", "15-18,24-28,18-15,28-24,15-18,24-28,18-15"] {
        let record =
            answer(&format!("best checkers B:WK7,K24:BK12,K15 --nodes 50k --moves {moves}"), 0);
        assert!(["28-32", "7-2", "7-3"].iter().any(|mv| record["move"] == *mv), "{record}");
    }
}

#[test]
fn a_clock_ends_the_search_and_few_frames_cut_it_short() {
    assert_has(&answer("best checkers --clock 0", 0), &json!({"stopped": "time", "depth": 1}));
    assert_has(&answer("best connect4 --frames 4", 0), &json!({"stopped": "plies", "depth": 4}));
    let unsearched = json!({"stopped": "plies", "depth": null, "score": null});
    assert_has(&answer("best connect4 --move-slots 3", 0), &unsearched);
    assert_has(&answer("solve connect4 --move-slots 3", 3), &json!({"stopped": "plies"}));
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

#[test]
fn pruning_sees_further_unless_it_is_declined() {
    let depth = |flag| answer(&format!("best connect4 --nodes 50k{flag}"), 0)["depth"].as_u64();
    assert!(depth("") > depth(" --no-pruning"));
}
