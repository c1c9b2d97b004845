//! `book` and `--book`.

use std::{collections::BTreeSet, fs, thread, time::Duration};

use plybound::{Game, Notation, games::reversi::Reversi};
use serde_json::{Value, json};

use crate::{
    answer, command, feed, run,
    support::{assert_has, spawn},
};

const SAMPLES: &str = "../tests/data/books/v1";

#[test]
fn stored_books_open_and_play_as_they_did() {
    let best = |game: &str, position| {
        answer(&format!("best {game} {position} --book {SAMPLES}/{game}.book"), 0)
    };
    let proved = json!({"proved": true, "search": "book", "nodes": 0});
    let cases = [("connect4", "start", "win"), ("domineering", "5x5", "loss")];
    for (game, position, verdict) in cases {
        assert_has(&best(game, position), &proved);
        assert_eq!(best(game, position)["verdict"], verdict);
    }
    assert_eq!(
        [best("connect4", "42")["move"].clone(), best("connect4", "46")["move"].clone()],
        ["2", "6"]
    );
    let guess = json!({"proved": false, "verdict": "unknown", "search": "book", "score": 109});
    assert_has(&best("reversi", "f5d6"), &guess);
    assert_has(&best("checkers", "start"), &json!({"search": "book", "move": "11-15"}));
    assert_has(&best("connect4", "4"), &json!({"search": "engine"}));
}

#[test]
fn the_turns_and_reflections_of_a_reversi_opening_share_an_entry() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("book").display().to_string();
    let made = answer(&format!("book reversi --plies 5 --nodes 300 --out {file}"), 0);
    assert_eq!(made["positions"], 1 + 1 + 3 + 14 + 60);
    let replies =
        feed(&format!("best reversi --file - --book {file} --json"), "f5d6\nd3c5\nc4e3\ne6f4\n");
    let after = |it: &Value| {
        assert_eq!(it["search"], "book");
        let (position, mv) = (it["position"].as_str().unwrap(), it["move"].as_str().unwrap());
        Reversi::parse(&format!("{position} {mv}")).unwrap().book_key()
    };
    let reached = BTreeSet::from_iter(replies.exits(0).records().iter().map(after));
    assert_eq!(reached.len(), 1);
}

#[test]
fn a_strategy_and_the_solver_keep_the_result_against_any_defence() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("book").display().to_string();
    let options = format!("--plies 24 --side o --solver-nodes 300 --out {file}");
    let made = answer(&format!("book connect4 6x4 {options}"), 0);
    assert_has(&made, &json!({"verdict": "loss", "proved": true, "complete": true}));

    let (mut lines, mut searches) = (vec!["6x4".to_owned()], BTreeSet::new());
    for _ in 0..3 {
        let replies = feed("moves connect4 --file -", lines.join("\n")).exits(0).out;
        let replies =
            Vec::from_iter(replies.lines().filter_map(|line| Some(line.split_once('\t')?.1)));
        let best =
            format!("best connect4 --file - --book {file} --nodes 100k --memory 1MiB --json");
        lines.clear();
        for record in feed(&best, replies.join("\n")).exits(0).records() {
            assert_has(&record, &json!({"verdict": "win", "proved": true}));
            let field = |name: &str| record[name].as_str().unwrap().to_owned();
            lines.push(field("position") + &field("move"));
            searches.insert(field("search"));
        }
        let checked = feed("solve connect4 --file - --json", lines.join("\n")).exits(0).records();
        assert!(checked.iter().all(|record| record["verdict"] == "loss"));
    }
    assert_eq!(Vec::from_iter(searches), ["book", "solver"]);
}

#[test]
fn a_book_fits_its_bytes_and_plays_in_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    let make = format!("book checkers --plies 30 --nodes 500 --out {} --bytes", path.display());
    assert!(run(&format!("{make} 100")).exits(2).err.contains("needs at least"));
    let made = answer(&format!("{make} 600"), 0);
    let bytes = fs::metadata(&path).unwrap().len();
    assert_has(&made, &json!({"bytes": bytes, "plies": 3, "proved_positions": 0}));
    assert!((580..=600).contains(&bytes), "{bytes}");

    let play = |level| {
        let options = format!("--book {} --nodes 500 --level {level}", path.display());
        feed(&format!("play checkers {options}"), "11-15\nquit\n").exits(0).out
    };
    assert!(play(10).contains("in the book") && !play(3).contains("in the book"));
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_book() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, broken, work] = ["whole", "broken", "broken.work"].map(|it| folder.path().join(it));
    let make = |plies| format!("book reversi --nodes 300 --memory 1MiB --plies {plies} --out");
    // This one would never end.
    let mut endless = spawn(command(&make(60)).arg(&broken));
    while fs::read_to_string(&work).map_or(0, |text| text.lines().count()) < 200 {
        thread::sleep(Duration::from_millis(5));
    }
    let rival = run(&format!("{} {}", make(3), broken.display()));
    endless.kill().and_then(|()| endless.wait()).unwrap();
    assert!(rival.exits(2).err.contains("another run"));

    let [first, second] =
        [&whole, &broken].map(|it| answer(&format!("{} {}", make(5), it.display()), 0));
    assert_eq!((&first["resumed"], &second["resumed"]), (&json!(0), &json!(1 + 1 + 3 + 14)));
    assert_eq!(fs::read(whole).unwrap(), fs::read(broken).unwrap());
}

#[test]
fn a_book_for_another_game_or_board_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let small = folder.path().join("small").display().to_string();
    answer(&format!("book connect4 6x5 --plies 2 --nodes 1k --out {small}"), 0);
    let cases = [
        (format!("reversi --book {small}"), "it is a book for connect4"),
        (format!("connect4 --book {small}"), "another board"),
        (format!("connect4 7x4 --book {small}"), "another board"),
        // Its keys have as many bits.
        (format!("connect4 9x3 --book {small}"), "another board"),
        (format!("connect4 6x5 --book {small} --top 2"), "--top cannot be used with --book"),
        ("connect4 --book Cargo.toml".into(), "Cargo.toml: it is not an opening book"),
    ];
    for (args, reason) in cases {
        let refusal = run(&format!("best {args}")).exits(2);
        assert!(refusal.err.contains(reason), "{refusal:?}");
    }
    let endless = run(&format!("book checkers --plies 2 --solver-nodes 9 --out {small}")).exits(2);
    assert!(endless.err.contains("always ends"), "{endless:?}");
}
