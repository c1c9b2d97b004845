//! `train` and `--weights`.

use std::fs;

use serde_json::json;

use crate::{answer, feed, run, support::assert_has};

const SAMPLES: &str = "../tests/data/weights/v1";

#[test]
fn stored_weights_open_and_score_as_they_did() {
    let cases = [
        ("checkers", "start", 9),
        ("connect4", "4453", 22),
        ("domineering", "6x6", 223),
        ("reversi", "f5d6", 28),
    ];
    for (game, position, score) in cases {
        let weights = format!("--weights {SAMPLES}/{game}.weights");
        let record = answer(&format!("best {game} {position} {weights} --depth 2"), 0);
        assert_has(&record, &json!({"score": score, "proved": false}));
    }
}

#[test]
fn what_train_writes_plays_in_best_and_play() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("5x5.weights");
    let file = path.to_str().unwrap();
    let train = format!("train connect4 5x5 --out {file} --bytes 4KiB --games");
    let record = answer(&format!("{train} 600"), 0);
    let bytes = fs::metadata(&path).unwrap().len();
    assert_has(&record, &json!({"games": 600, "bytes": bytes, "interrupted": false}));
    assert!(bytes <= 4096 && record["history"][0]["games"] == 512, "{record}");
    assert!(
        ["own_evaluation", "monte_carlo"].iter().all(|it| record[it]["score"].is_f64()),
        "{record}"
    );

    let again = run(&format!("{train} 700")).exits(0);
    assert!(again.err.starts_with("going on from the 600 games"), "{again:?}");
    assert!(again.out.contains("from 700 games") && again.out.contains("Monte Carlo"), "{again:?}");

    let best = |options: &str| answer(&format!("best connect4 5x5 33 {options}"), 0);
    for search in ["--depth 3", "--driver monte-carlo --nodes 2000"] {
        let [own, learned] = [String::new(), format!("--weights {file}")]
            .map(|weights| best(&format!("{search} --top 5 {weights}")));
        assert_ne!(own["moves"], learned["moves"]);
    }
    assert_has(
        &best(&format!("--weights {file}")),
        &json!({"verdict": best("")["verdict"], "proved": true}),
    );
    feed(&format!("play connect4 5x5 --weights {file} --level 3"), "3\nundo\nquit\n").exits(0);
}

#[test]
fn a_file_that_does_not_fit_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let (path, sample) =
        (folder.path().join("bad"), fs::read(format!("{SAMPLES}/reversi.weights")));
    let (file, mut damaged) = (path.to_str().unwrap(), sample.unwrap());
    damaged[100] ^= 1;
    let refusal = |args: &str| run(args).exits(2).err;
    assert!(refusal(&format!("best reversi --weights {file}")).contains("cannot read"));
    let files = [
        (&damaged[..], "damaged"),
        (&damaged[..99], "cut short"),
        (b"f5", "not a file of weights"),
    ];
    for (bytes, cause) in files {
        fs::write(&path, bytes).unwrap();
        for args in ["best reversi --weights", "train reversi --games 1 --out"] {
            let message = refusal(&format!("{args} {file}"));
            assert!(message.contains(file) && message.contains(cause), "{message}");
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    let weights = format!("--weights {SAMPLES}/reversi.weights");
    assert!(refusal(&format!("play checkers {weights}")).contains("for reversi, not for checkers"));
    assert!(refusal(&format!("best reversi 6x6 {weights}")).contains("another board"));
    assert!(refusal(&format!("train reversi --out {file}")).contains("--time"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_best_so_far() {
    use std::io::{BufRead, BufReader};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("reversi.weights");
    let file = path.to_str().unwrap();
    let mut child = crate::support::spawn(&mut crate::command(&format!(
        "train reversi 6x6 --time 1h --json --out {file}"
    )));
    let mut first_play_off = String::new();
    BufReader::with_capacity(1, child.stderr.as_mut().unwrap())
        .read_line(&mut first_play_off)
        .unwrap();
    assert!(first_play_off.contains("512 games"), "{first_play_off}");
    crate::process::interrupt(&child);
    let record = crate::support::Run::end_of(child).exits(3).record();
    assert_has(&record, &json!({"interrupted": true, "monte_carlo": null}));
    answer(&format!("best reversi 6x6 --depth 1 --weights {file}"), 0);
}
