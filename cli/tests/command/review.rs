//! `review`.

use serde_json::{Value, json};

use crate::{answer, command, feed, run, support::Run, support::assert_has};

fn moves_of(review: &Value) -> String {
    let moves = review["moves"].as_array().unwrap().iter();
    Vec::from_iter(moves.map(|it| it["move"].as_str().unwrap())).join(" ")
}

fn review(words: &[&str]) -> Value {
    Run::of(command("review --json --nodes 100").args(words), b"").exits(0).record()
}

#[test]
fn a_position_that_is_spelled_as_moves_is_their_record() {
    assert_eq!(moves_of(&review(&["connect4", "4453"])), "4 4 5 3");
    assert_eq!(moves_of(&review(&["connect4", "[4, 4, 5]"])), "4 4 5");
    assert_eq!(moves_of(&review(&["reversi", "1. F5 D6 2. C3"])), "f5 d6 c3");
    let wide = review(&["connect4", "12x4 1,11,1,12"]);
    assert_eq!((moves_of(&wide).as_str(), &wide["start"]), ("1 11 1 12", &json!("12x4")));
    let with_a_pass = review(&["reversi", "d3c3b3b2f5a3a1c1e3"]);
    assert_eq!(moves_of(&with_a_pass), "d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    assert_has(&with_a_pass["moves"][8], &json!({"forced": true, "changed": false}));

    let later = review(&["connect4", "44", "--moves", "5 3"]);
    assert_eq!(moves_of(&later), "5 3");
    assert_has(&later, &json!({"start": "44", "position": "4453"}));
}

#[test]
fn a_symmetric_move_is_no_better() {
    for first in ["d3", "c4", "f5", "e6"] {
        assert_eq!(review(&["reversi", first])["moves"][0]["best"]["move"], first);
    }
}

#[test]
fn it_agrees_with_solve_on_each_position() {
    for (game, record, options) in
        [("connect4", "5x4 3322144551", "--distance"), ("reversi", "4x4 b1a1a2c1d1a3", "--margin")]
    {
        let review = answer(&format!("review {game} {record}"), 0);
        for mv in review["moves"].as_array().unwrap() {
            let position = mv["position"].as_str().unwrap();
            let solve = format!("solve {game} --file - --all-moves --json {options}");
            let truth = feed(&solve, position).exits(0).record();
            let worth = |name: &Value| {
                truth["moves"].as_array().unwrap().iter().find(|it| it["move"] == *name).unwrap()
            };
            for field in ["verdict", "proved", "plies", "margin"] {
                assert_eq!(mv[field], worth(&mv["move"])[field], "{mv}");
                assert_eq!(mv["best"][field], truth[field], "{mv}");
                assert_eq!(mv["best"][field], worth(&mv["best"]["move"])[field], "{mv}");
            }
            assert_eq!(mv["changed"], mv["verdict"] != truth["verdict"]);
        }
    }
}

#[test]
fn a_change_is_a_fact_only_when_both_sides_are_proved() {
    // O lets X have an open row of three, which a short search proves to win.
    let args = "review connect4 4455 --nodes 20k";
    let review = answer(args, 0);
    let slip = &review["moves"][3];
    assert_has(slip, &json!({"verdict": "loss", "proved": true, "changed": null, "suspect": true}));
    assert_has(&slip["best"], &json!({"verdict": "unknown", "proved": false}));
    let text = run(args).exits(0).out;
    assert!(
        text.contains("? perhaps a mistake") && text.contains("nowhere that is proved"),
        "{text}"
    );

    let text = run("review domineering 3x3 --moves a1-a2").exits(0).out;
    assert!(
        text.contains("?? turns a win into a loss") && text.contains("at ply 1, proved"),
        "{text}"
    );
}

#[test]
fn a_file_gives_a_review_for_each_game_and_an_error_for_each_line_with_none() {
    let pdn = "[Event \"a\"]\n1. 11-15 23-19 2. 8-11 *\n\n[FEN \"W:WK15:BK3\"]\n1. 15-10 3-8 *\n";
    let games = feed("review checkers --file - --json --nodes 1k --jobs 2", pdn).exits(0).records();
    assert_eq!(Vec::from_iter(games.iter().map(moves_of)), ["11-15 23-19 8-11", "15-10 3-8"]);
    assert_eq!(games[1]["start"], "W:WK15:BK3");

    let lines = feed("review connect4 --file - --json --nodes 1k", "445\nstart\n12\n").exits(2);
    let [first, none, last] = &lines.records()[..] else { panic!("{lines:?}") };
    assert_eq!([first, last].map(moves_of), ["4 4 5", "1 2"]);
    assert!(none["error"].as_str().unwrap().contains("no moves to review"));
    assert!(run("review domineering 4x4").exits(2).err.contains("give them with --moves"));
}

#[test]
fn a_spreadsheet_gets_a_row_for_each_move() {
    let file = "who,moves\nAda,4x4 b1a1\n";
    let run = feed("review reversi --file - --csv", file).exits(0);
    let rows = Vec::from_iter(run.out.lines().map(|line| Vec::from_iter(line.split(','))));
    let column = |name| {
        let at = rows[0].iter().position(|it| *it == name).unwrap();
        Vec::from_iter(rows[1..].iter().map(|row| row[at]))
    };
    assert_eq!([column("who"), column("move")], [["Ada", "Ada"], ["b1", "a1"]]);
    // White wins the smallest board by 10.
    assert_eq!(column("best_margin"), ["-10", "10"]);
}
