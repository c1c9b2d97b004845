//! `--threads`, `--checkpoint` and `--progress`.

use std::{fs, thread::sleep, time::Duration};

use serde_json::{Value, json};

use crate::{
    PUZZLE, answer, command, run,
    support::{Run, assert_has, spawn},
};

#[test]
fn threads_reach_one_threads_answer_in_every_game() {
    let questions = [
        "domineering 7x7",
        "domineering 5x5 --plain --all-moves",
        "domineering 6x6 --moves b1-b2 --distance",
        "connect4 43443335 --moves 4",
        "reversi 4x4 --margin --all-moves",
        "reversi 4x4 --moves b1 --margin",
        &format!("checkers {PUZZLE} --moves 19-24"),
        "connect4 4455 --depth 5",
    ];
    for question in questions {
        let [one, many] = [1, 8].map(|n| answer(&format!("solve {question} --threads {n}"), 0));
        for field in ["verdict", "proved", "plies", "margin", "win_within", "moves"] {
            assert_eq!(one.get(field), many.get(field), "{field} of {question}");
        }
    }
    let stopped = answer("solve connect4 --threads 8 --nodes 12345 --memory 1MiB", 3);
    assert_has(&stopped, &json!({"nodes": 12345, "stopped": "nodes"}));
    assert!(stopped["memory_bytes"].as_u64().unwrap() <= 1 << 20);
}

#[test]
fn what_cannot_be_shared_is_refused() {
    for (options, reason) in [
        ("--threads 0", "--threads"),
        ("--threads 2 --method pn", "--threads and --checkpoint need"),
        ("--threads 2 --method bracket", "--keep"),
        ("--threads 64 --memory 8KiB", "memory too small"),
        ("--checkpoint x --depth 3", "--checkpoint holds"),
        ("--checkpoint x --file -", "--file"),
        ("--checkpoint x --proof ./x", "the same file"),
        ("--checkpoint -", "a file"),
        ("--checkpoint no/such/folder", "folder does not exist"),
        ("--checkpoint .", "not a regular file"),
    ] {
        let refusal = run(&format!("solve domineering 4x4 {options}")).exits(2).err;
        assert!(refusal.contains(reason), "{options}: {refusal}");
    }
}

#[test]
fn five_stops_cost_little() {
    let folder = tempfile::tempdir().unwrap();
    for (name, question) in [("a", "domineering 8x8"), ("b", "connect4 43443335")] {
        let whole = answer(&format!("solve {question}"), 0);
        let nodes = |record: &Value| record["nodes"].as_u64().unwrap();
        let solve = format!("solve {question} --checkpoint {}", folder.path().join(name).display());
        let part = || nodes(&answer(&format!("{solve} --nodes {}", nodes(&whole) / 6), 3));
        let (parts, last) = ((0..5).map(|_| part()).sum::<u64>(), answer(&solve, 0));
        assert_eq!(last["verdict"], whole["verdict"]);
        assert!(parts + nodes(&last) <= nodes(&whole) * 6 / 5, "{parts} and {last}, for {whole}");
    }
    let foreign = format!("solve connect4 --checkpoint {}", folder.path().join("a").display());
    assert!(run(&foreign).exits(2).err.contains("another game"));
}

#[test]
fn a_killed_search_leaves_a_file_that_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let solve = format!("solve connect4 --threads 2 --memory 4MiB --checkpoint {}", path.display());
    let mut child = spawn(&mut command(&solve));
    while fs::metadata(&path).map_or(0, |file| file.len()) < 10_000 {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_has(&answer(&format!("{solve} --nodes 100"), 3), &json!({"nodes": 100}));
    assert!(fs::metadata(&path).unwrap().len() >= 10_000);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_keeps_the_older_file_and_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let solve = format!("solve domineering 8x8 --checkpoint {} --json", path.display());
    run(&format!("{solve} --nodes 100")).exits(3);
    let older = fs::read(&path).unwrap();

    // A limit on the size of files fails a write as a full disk does.
    let limited = format!("ulimit -f 16; exec \"$0\" {solve}");
    let mut shell = std::process::Command::new("sh");
    let cramped =
        Run::of(shell.args(["-c", &limited, env!("CARGO_BIN_EXE_plybound")]), b"").exits(0);
    assert!(cramped.err.starts_with("warning: ") && cramped.record()["verdict"] == "win");
    assert_eq!(fs::read(&path).unwrap(), older);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn progress_goes_to_standard_error_as_json_lines() {
    let stopped = run("solve domineering 11x11 --time 300ms --progress=50ms --json").exits(3);
    let last: Value = serde_json::from_str(stopped.err.lines().last().unwrap()).unwrap();
    assert_eq!(last["nodes"], stopped.record()["nodes"]);
    assert_eq!(last["line"][0]["move"], stopped.record()["move"]);
    assert!(!last["line"][0]["waiting"].as_array().unwrap().is_empty());
}
