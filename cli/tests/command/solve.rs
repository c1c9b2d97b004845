//! `solve`: its methods, budgets and exit statuses.

use serde_json::json;

use crate::{PUZZLE, answer, run, support::assert_has, timeless};

#[test]
fn every_method_costs_what_its_definition_gives() {
    for (method, left, right) in [
        ("exact", 234, 891),
        ("bracket", 2099, 2565),
        ("window --window one", 280, 1300),
        ("window --window sym", 4367, 4308),
    ] {
        for (mover, verdict, nodes) in [("L", "win", left), ("R", "loss", right)] {
            let record =
                answer(&format!("solve domineering 4x5 {mover} --plain --method {method}"), 0);
            assert_has(&record, &json!({"verdict": verdict, "proved": true, "nodes": nodes}));
        }
    }
}

#[test]
fn a_record_has_the_promised_fields() {
    let record = answer("solve domineering 4X5 --plain --memory 64k", 0);
    let expected = json!({"position": "4x5 L", "move": "b1-b2", "plies": null, "depth": null});
    assert_has(&record, &expected);
    assert!((65_529..=65_536).contains(&record["memory_bytes"].as_u64().unwrap()));
    assert!(record["seconds"].is_f64() && record["table_hits"].as_u64() > Some(0));
    for absent in ["score", "variation", "moves", "leaves", "line", "error"] {
        assert_eq!(record.get(absent), None);
    }
}

#[test]
fn a_budget_one_short_is_spent_exactly() {
    let record = answer("solve domineering 4x5 --plain --nodes 233", 3);
    let expected = json!({"verdict": "unknown", "proved": false, "nodes": 233, "stopped": "nodes"});
    assert_has(&record, &expected);
    answer("solve domineering 4x5 --plain --nodes 234", 0);
}

#[test]
fn one_budget_covers_all_the_searches_of_a_position() {
    for options in ["--all-moves", "--distance --all-moves", "--distance --method bracket"] {
        let solve = format!("solve domineering 5x5 --plain {options}");
        let whole = answer(&solve, 0);
        let nodes = whole["nodes"].as_u64().unwrap();
        assert_eq!(answer(&format!("{solve} --nodes {nodes}"), 0)["moves"], whole["moves"]);
        for budget in [0, 1, nodes / 3] {
            assert_eq!(answer(&format!("{solve} --nodes {budget}"), 3)["nodes"], budget);
        }
    }
}

#[test]
fn time_ends_a_search() {
    let record = answer("solve domineering 11x11 --all-moves --time 20ms", 3);
    assert_has(&record, &json!({"verdict": "unknown", "stopped": "time"}));
    assert_eq!(record["moves"].as_array().unwrap().len(), 110);
}

#[test]
fn a_cut_reports_its_guess() {
    for (depth, verdict) in ["win", "win", "loss", "win", "loss"].into_iter().enumerate() {
        let record =
            answer(&format!("solve domineering 4x5 R --plain --method cut --depth {depth}"), 0);
        assert_has(&record, &json!({"verdict": verdict, "proved": false, "depth": depth}));
    }
}

#[test]
fn only_a_named_method_guesses() {
    let solve = "solve domineering 6x6 --plain";
    let unknown = json!({"verdict": "unknown", "proved": false, "depth": 2});
    assert_has(&answer(&format!("{solve} --depth 2"), 0), &unknown);
    let guess = json!({"verdict": "win", "proved": false, "depth": 2});
    assert_has(&answer(&format!("{solve} --depth 2 --method bracket"), 0), &guess);
    assert_eq!(answer("solve checkers --nodes 1000", 3)["verdict"], "unknown");
    assert_ne!(answer("solve checkers --nodes 1000 --method bracket", 3)["verdict"], "unknown");
}

#[test]
fn a_depth_cap_asks_for_a_win_within_it() {
    let open_three = "solve connect4 4455 --plain --depth";
    assert_eq!(answer(&format!("{open_three} 2"), 0)["verdict"], "unknown");
    let record = answer(&format!("{open_three} 3 --all-moves"), 0);
    assert_eq!(record["certificate"]["lower"], json!({"verdict": "win", "depth": 3}));
    let wins = record["moves"].as_array().unwrap().iter().filter(|mv| mv["verdict"] == "win");
    assert_eq!(Vec::from_iter(wins.map(|mv| mv["move"].as_str().unwrap())), ["3", "6"]);
}

#[test]
fn a_refuted_try_is_told_from_an_unfinished_one() {
    let solve = "solve connect4 4455 --depth 3 --all-moves";
    let record = answer(solve, 0);
    assert_eq!(record["win_within"], true);
    for mv in record["moves"].as_array().unwrap() {
        assert_eq!(mv["win_within"], mv["move"] == "3" || mv["move"] == "6", "{mv}");
    }
    assert_eq!(run(solve).out.matches("no win within 3").count(), 5);

    let unfinished = answer("solve connect4 --depth 20 --all-moves --nodes 5", 3);
    assert_has(&unfinished, &json!({"win_within": null}));
    assert_has(&unfinished["moves"][0], &json!({"win_within": null}));
    for other_question in ["", "--depth 3 --method bracket"] {
        assert_eq!(
            answer(&format!("solve domineering 2x2 {other_question}"), 0).get("win_within"),
            None
        );
    }
}

#[test]
fn a_longer_win_is_not_a_win_within_the_depth() {
    // A kept table proves this win of 61 plies at a smaller depth.
    let kings = "solve checkers W:WK23,K18:B12,K28 --plain --depth";
    assert_has(&answer(&format!("{kings} 45"), 0), &json!({"win_within": false}));
    assert_has(&answer(&format!("{kings} 61"), 0), &json!({"verdict": "win", "win_within": true}));
    // Static knowledge proves this one at once.
    let columns = "solve domineering 6x1 --depth";
    assert_has(&answer(&format!("{columns} 0"), 0), &json!({"win_within": false}));
    assert_has(&answer(&format!("{columns} 1"), 0), &json!({"win_within": true}));
}

#[test]
fn a_draw_by_repetition_is_proved_with_or_without_its_distance() {
    let record = answer("solve checkers W:WK1:BK32 --distance", 0);
    assert_has(&record, &json!({"verdict": "draw", "proved": true, "plies": null, "solution": []}));
}

#[test]
fn a_line_that_the_budget_cuts_short_says_so() {
    let solve = "solve domineering 4x4 --distance --table 0";
    let nodes = answer(solve, 0)["nodes"].as_u64().unwrap();
    let record = answer(&format!("{solve} --nodes {}", nodes - 1), 3);
    assert_has(&record, &json!({"plies": 7, "stopped": "nodes"}));
    assert!(record["solution"].as_array().unwrap().len() < 7);
}

#[test]
fn an_endless_move_does_not_starve_the_others() {
    let record = answer("solve checkers W:W31,27,19:B17,12,5 --all-moves --nodes 50k", 3);
    assert_has(&record, &json!({"verdict": "win", "proved": true, "nodes": 50_000}));
    let moves = record["moves"].as_array().unwrap();
    let winner = moves.iter().find(|mv| mv["move"] == record["move"]).unwrap();
    assert_has(winner, &json!({"verdict": "win", "proved": true}));
}

#[test]
fn the_puzzle_has_a_whole_line() {
    let record = answer(&format!("solve checkers {PUZZLE} --distance"), 0);
    assert_has(&record, &json!({"verdict": "win", "proved": true, "plies": 27}));
    assert_eq!(record["solution"].as_array().unwrap().len(), 27);
}

#[test]
fn the_least_memory_named_is_the_least_that_does() {
    for options in ["", "--distance --method bracket", "--depth 8"] {
        let solve = format!("solve domineering 4x4 {options} --memory");
        let complaint = run(&format!("{solve} 1")).exits(2).err;
        let least: u64 = complaint.split(' ').find_map(|word| word.parse().ok()).unwrap();
        run(&format!("{solve} {}", least - 1)).exits(2);
        let record = answer(&format!("{solve} {least}"), 0);
        assert_has(&record, &json!({"verdict": "win", "memory_bytes": least}));
    }
}

#[test]
fn a_wide_board_is_solved_like_a_narrow_one() {
    let covered_rows = "/##########".repeat(8);
    let wide =
        answer(&format!("solve domineering ....######/....######{covered_rows} R --distance"), 0);
    let narrow = timeless(answer("solve domineering 2x4 R --distance", 0));
    assert_has(&wide, &json!({"verdict": narrow["verdict"], "plies": narrow["plies"]}));
}

#[test]
fn people_get_the_board_with_the_move_marked() {
    let run = run("solve domineering 4x5 --plain").exits(0);
    assert!(run.out.starts_with("  a b c d e\n1 . V . . .\n2 . V . . .\n"), "{run:?}");
    assert!(run.out.contains("win, proved") && run.out.contains("234 positions"), "{run:?}");
    assert_eq!(run.err, "");
}
