//! `solve --margin`, on Reversi.

use serde_json::json;

use crate::{answer, feed, run, support::assert_has};

/// 4×4 after b1, a1, a2.
const CORNER: &str = "OX--XXX--XO----- O";

#[test]
fn the_margin_is_proved_for_the_position_and_each_move() {
    for plain in ["", "--plain"] {
        let record = answer(&format!("solve reversi 4x4 --margin --all-moves {plain}"), 0);
        let bounds = json!({"lower": -10, "upper": -10});
        assert_has(
            &record,
            &json!({"verdict": "loss", "proved": true, "margin": -10, "margin_bounds": bounds}),
        );
        let moves = record["moves"].as_array().unwrap();
        assert!(moves.len() == 4 && moves.iter().all(|mv| mv["margin"] == -10), "{record}");
    }
    assert!(run("solve reversi 4x4 --margin").exits(0).out.contains("loss by 10, proved"));
    assert_eq!(answer("solve reversi 4x4", 0).get("margin"), None);
}

#[test]
fn a_budget_that_ends_first_leaves_an_interval() {
    let record = answer("solve reversi 6x6 --margin --nodes 5k", 3);
    assert_has(&record, &json!({"margin": null, "stopped": "nodes", "nodes": 5000}));
    assert_eq!(record["margin_bounds"]["upper"], 36);
}

#[test]
fn best_plays_for_the_margin() {
    let solved = answer(&format!("solve reversi {CORNER} --margin"), 0);
    let best = answer(&format!("best reversi {CORNER}"), 0);
    assert!(solved["margin"].is_i64());
    assert_has(&best, &json!({"margin": solved["margin"], "proved": true, "plies": null}));
}

#[test]
fn a_position_may_start_with_a_hyphen() {
    for position in
        ["-----OX--XO----- X", "---- -OX- -XO- ---- X", "--xo-ox-xoxoxoxo x", "-XXX-OXOXOXOXOXO O"]
    {
        let words = position.replace("-OX- -XO-", "-OX--XO-");
        let record = answer(&format!("solve reversi {words} --margin"), 0);
        let read = feed("solve reversi --margin --json --file -", format!("{position}; A1:+2;\n"));
        assert_has(
            &read.exits(0).record(),
            &json!({"position": record["position"], "margin": record["margin"]}),
        );
    }
    assert!(run("solve reversi -----OX--XO---- X").exits(2).err.contains("has 15 squares"));
    assert!(run("solve reversi -----OX--XO----- X --marjin").exits(2).err.contains("--margin"));
}

#[test]
fn what_makes_no_sense_with_a_margin_is_refused() {
    for (args, cause) in [
        ("connect4", "does not end in a score"),
        ("reversi --depth 3", "--margin cannot be used with"),
        ("reversi --distance", "--margin cannot be used with"),
        ("reversi --method bracket", "--margin cannot be used with"),
    ] {
        let refusal = run(&format!("solve {args} --margin")).exits(2).err;
        assert!(refusal.contains(cause), "{refusal}");
    }
}
