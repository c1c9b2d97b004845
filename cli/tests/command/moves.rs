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
fn moves_follow_each_line_of_a_file() {
    let run = feed("perft connect4 --depth 1 --moves 1 --file - --json", "2\n111111\n").exits(2);
    let records = run.records();
    assert_eq!((&records[0]["position"], &records[1]["line"]), (&json!("21"), &json!(2)));
}

#[test]
fn a_losing_side_repeats_the_games_history_but_proves_nothing_by_it() {
    let best = "best checkers W:WK1:BK28,K31,K32 --depth 2 --moves";
    let returning = answer(&format!("{best} 1-5,31-26,5-1,26-31"), 0);
    assert_eq!((&returning["move"], &returning["score"]), (&json!("1-5"), &json!(0)));
    assert_eq!(returning["proved"], false);
    assert!(answer("best checkers W:WK1:BK28,K31,K32 --depth 2", 0)["score"].as_i64() < Some(0));
}
