//! The `moves` subcommand and `--moves`.

use serde_json::json;

use crate::{answer, command, feed, run, support::Run, timeless};

#[test]
fn each_move_is_listed_with_the_position_that_it_leads_to() {
    assert_eq!(run("moves domineering 2x2").exits(0).out, "a1-a2\t#./#. R\nb1-b2\t.#/.# R\n");
    assert_eq!(run("moves connect4 1212121").exits(0).out, "");
    let moves = json!([{"move": "9x18x27", "position": "W:W32:B27", "moves_again": false}]);
    let expected = json!({"position": "B:W14,23,32:B9", "moves": moves});
    assert_eq!(answer("moves checkers B:W14,23,32:B9", 0), expected);
}

#[test]
fn moves_are_played_first() {
    for question in [
        "solve connect4 --depth 3",
        "best connect4 --depth 3",
        "perft connect4 --depth 3",
        "moves connect4",
    ] {
        let expected = timeless(answer(&format!("{question} 4455"), 0));
        for list in ["4 5 5", " 4,5, 5 ", "1... 4 2.5 5"] {
            let run = Run::of(command(&format!("{question} 4 --json --moves")).arg(list), b"");
            assert_eq!(timeless(run.exits(0).record()), expected, "{question}: {list}");
        }
    }
}

#[test]
fn no_move_is_passed_over_as_a_number_or_joined_to_the_next() {
    let after = |target: &str, list: &str| {
        Run::of(command(&format!("perft {target} --depth 0 --json --moves")).arg(list), b"")
    };
    for list in ["4 4 5 3.", "4 4 5 3. 2", "4. 4 5", "4.5", "1. 2. 3.", "1. 4 4 8. 5", "1. 4 4 2."]
    {
        let run = after("connect4", list).exits(2);
        assert!(run.err.contains("a move or a move number"), "{list}: {run:?}");
    }
    after("connect4 12x4", "1-2").exits(2);
    for (target, list, position) in [
        ("connect4", "1. 4 1... 4 2. 5 3", "4453"),
        ("connect4 44", "2. 5 3 3. 1", "44531"),
        ("connect4 12x4", "1,2 12", "12x4 1,2,12"),
        ("checkers B:W19:B4", "7. 4,8 19-15 8.", "B:W15:B8"),
    ] {
        assert_eq!(after(target, list).exits(0).record()["position"], position);
    }
}

#[test]
fn moves_follow_each_line_of_a_file() {
    let run = feed("perft connect4 --depth 1 --moves 1 --file - --json", "2\n111111\n").exits(2);
    let records = run.records();
    assert_eq!((&records[0]["position"], &records[1]["line"]), (&json!("21"), &json!(2)));
}

#[test]
fn the_games_history_does_not_raise_the_score_of_a_losing_side() {
    let best = "best checkers W:WK1:BK28,K31,K32 --depth 2";
    let returning = answer(&format!("{best} --moves 1-5,31-26,5-1,26-31"), 0);
    assert_eq!(returning["score"], answer(best, 0)["score"]);
    assert!(returning["score"].as_i64() < Some(0));
}
