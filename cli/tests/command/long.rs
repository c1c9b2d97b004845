//! `--threads`, `--checkpoint`, `--progress` and `--parts`.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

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
fn threads_choose_a_move_within_the_budget_and_leave_a_level_as_it_is() {
    for driver in ["aspiration", "monte-carlo"] {
        let best = |rest| answer(&format!("best connect4 {rest} --driver {driver}"), 0);
        let won = best("4433 --threads 3 --nodes 200k");
        assert_has(&won, &json!({"verdict": "win", "proved": true}));
        assert!(["2", "5"].contains(&won["move"].as_str().unwrap()), "{won}");

        let guessed = best("--threads 3 --nodes 5000 --memory 1MiB");
        assert!(guessed["nodes"].as_u64().unwrap() <= 5000 && guessed["move"].is_string());
        assert!(guessed["memory_bytes"].as_u64().unwrap() <= 1 << 20);

        let [one, many] = ["--level 5", "--level 5 --threads 3"].map(best);
        assert_eq!((&one["move"], &one["nodes"]), (&many["move"], &many["nodes"]));
    }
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
fn a_finished_checkpoint_answers_for_every_move_in_little_memory() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let solve = format!("solve domineering 7x7 --all-moves --checkpoint {}", path.display());
    let (whole, size) = (answer(&solve, 0), fs::metadata(&path).unwrap().len());
    let again = answer(&format!("{solve} --memory 16k --nodes 2000"), 0);
    assert_eq!((&again["verdict"], &again["moves"]), (&whole["verdict"], &whole["moves"]));
    assert!(fs::metadata(&path).unwrap().len() >= size);
}

#[test]
fn a_killed_search_leaves_a_file_that_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work");
    let solve =
        format!("solve connect4 --plain --threads 2 --memory 4MiB --checkpoint {}", path.display());
    let mut child = spawn(&mut command(&solve));
    while fs::metadata(&path).map_or(0, |file| file.len()) < 10_000 {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(10));
    }
    // That save has replaced the file, and the lock has gone with the name.
    assert!(run(&format!("{solve} --nodes 100")).exits(2).err.contains("in use by another run"));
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

#[cfg(unix)]
#[test]
fn progress_goes_to_standard_error_as_json_lines() {
    let mut child = spawn(&mut command("solve domineering 11x11 --progress=50ms --json"));
    // The first report shows that the search is under way.
    let mut first = String::new();
    BufReader::with_capacity(1, child.stderr.as_mut().unwrap()).read_line(&mut first).unwrap();
    assert!(serde_json::from_str::<Value>(&first).unwrap()["nodes"].as_u64() > Some(0));
    let interrupt = ["-c".into(), format!("kill -INT {}", child.id())];
    assert!(std::process::Command::new("sh").args(interrupt).status().unwrap().success());
    let stopped = Run::end_of(child).exits(3);
    let last: Value = serde_json::from_str(stopped.err.lines().last().unwrap()).unwrap();
    assert_eq!(last["nodes"], stopped.record()["nodes"]);
    assert_eq!(last["line"][0]["move"], stopped.record()["move"]);
    assert!(!last["line"][0]["waiting"].as_array().unwrap().is_empty());
}

fn parts_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| !path.ends_with("root.proof")).collect()
}

#[test]
fn a_proof_in_parts_verifies_and_needs_every_part() {
    let home = tempfile::tempdir().unwrap();
    for (name, question, claim) in [
        ("a", "domineering 5x5 --plain --parts=500", "is a loss for Left"),
        ("b", "connect4 4344333544 --parts=500 --threads 3", "connect4 4344333544 is a"),
        ("c", "reversi 4x4 --margin --parts=3 --threads 2", "is a loss by 10"),
    ] {
        let folder = home.path().join(name);
        let solve = format!("solve {question} --proof {}", folder.display());
        let (written, verify) = (answer(&solve, 0), format!("verify {}", folder.display()));
        let verified = run(&verify).exits(0).out;
        let positions = written["proof"]["positions"].to_string();
        assert!(verified.contains(claim), "{verified}");
        assert!(verified.replace(',', "").contains(&format!("\n{positions} positions")));
        assert!(run(&solve).exits(2).err.contains("new or empty"));

        let parts = parts_in(&folder);
        assert!(parts.len() > 2, "{question}");
        let alone = run(&format!("{verify}/root.proof")).exits(1).err;
        assert!(alone.contains("verify the folder"), "{alone}");
        fs::remove_file(&parts[0]).unwrap();
        assert!(run(&verify).exits(1).err.contains("is missing"));
        fs::copy(&parts[1], &parts[0]).unwrap();
        let misplaced = run(&verify).exits(1).err;
        assert!(misplaced.contains("is about") || misplaced.contains("does not show"));
    }
}

#[test]
fn a_false_or_circular_part_is_rejected() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/proofs/v3");
    let sample =
        |name: &str| fs::read_to_string(sample.join("domineering-win").join(name)).unwrap();
    let (root, part) = (sample("root.proof"), sample("answer.proof"));
    let verify = |root: &str, part: &str, status| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("root.proof"), root).unwrap();
        fs::write(folder.path().join("answer.proof"), part).unwrap();
        let run = run(&format!("verify {}", folder.path().display())).exits(status);
        run.out + &run.err
    };
    assert!(verify(&root, &part, 0).contains("in 2 parts"));

    let citing = |text: &str, name: &str| {
        let (head, rest) = text.split_once("strategy ").unwrap();
        let player = rest.lines().next().unwrap();
        format!("{}strategy {player}\npart {name}\nend 0\n", head.replace("proof 1", "proof 3"))
    };
    let only_a_draw = part.replace("proof 1", "proof 3").replace("loss", "draw\nonly opponent");
    let one_sided_root = root.replace("verdict win", "verdict draw\nonly mover");
    for (root, part, reason) in [
        (&root, &part.replace("0 b3-c3 a1-a2\n", ""), "in answer.proof: reply b3-c3"),
        (&root, &citing(&part, "answer.proof"), "circular"),
        (&citing(&root, "root.proof"), &part, "circular"),
        (&root, &only_a_draw, "does not show a win"),
        (&one_sided_root, &part, "one strategy does not show"),
        (&root.replace("answer.proof", "../answer.proof"), &part, "not the name of a file"),
        (&root.replace("proof 3", "proof 1"), &part, "needs version 3"),
        (&root.replace("b1-b2", "a1-a2"), &part, "is about"),
    ] {
        let complaint = verify(root, part, 1);
        assert!(complaint.contains(reason), "{reason}: {complaint}");
    }
}
