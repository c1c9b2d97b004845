//! `solve --proof` and `verify`.

use std::fs;

use serde_json::json;

use crate::{
    answer, command, feed,
    support::{Run, assert_has},
};

const OLDER: &str = "an older file";

/// The run, and what the proof file then holds.
fn prove(args: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    fs::write(&path, OLDER).unwrap();
    let run = Run::of(command(&format!("solve {args} --json --proof")).arg(&path), b"");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    (run, fs::read_to_string(path).unwrap())
}

#[test]
fn what_solve_writes_verifies() {
    for (args, claim) in [
        ("domineering 4x5 --plain", "4x5 L is a win for Left"),
        ("domineering 5x5 --table 1k", "5x5 L is a loss for Left"),
        ("domineering 4x4 --method window --all-moves", "4x4 L is a win for Left"),
        ("connect4 4455 --depth 3", "4455 is a win for X"),
        ("connect4 23163416124767223154467471272416755633", "is a draw for X"),
        ("connect4 4x4", "4x4 is a draw for X"),
        ("checkers W:W31,27,19:B17,12,5 --distance", "is a win for White"),
        ("reversi 4x4 --margin", "is a loss by 10 for X"),
        ("reversi 4x4 --margin --plain", "is a loss by 10 for X"),
        ("reversi 4x4", "is a loss for X"),
    ] {
        let (run, proof) = prove(args);
        assert_eq!(run.exits(0).record()["proof"]["bytes"], proof.len());
        let out = feed("verify -", &proof).exits(0).out;
        assert!(out.contains(claim), "{out}");
        assert!(!args.contains("--plain") || out.contains("rules alone"), "{out}");
    }
}

#[test]
fn an_audit_confirms_what_its_budget_allows() {
    for args in ["domineering 5x5", "connect4 4455 --depth 3", "reversi 4x4 --margin"] {
        let record = feed("verify - --audit=5 --json", prove(args).1).exits(0).record();
        assert!(record["verified"] == true && record["audit"]["sampled"].as_u64() > Some(0));
        assert_has(
            &record["audit"],
            &json!({"confirmed": record["audit"]["sampled"], "refuted": 0}),
        );
    }
    let (_, proof) = prove("domineering 6x6");
    let out = feed("verify - --audit=1 --nodes 0 --seed 7", &proof).exits(0).out;
    assert!(out.contains("0 confirmed, 1 unfinished, 0 refuted"), "{out}");
    assert!(feed("verify - --audit --memory 1", &proof).exits(2).err.contains("too small"));
    for misuse in ["--audit=0", "--audit=2m", "--nodes 5", "--seed 1"] {
        feed(&format!("verify - {misuse}"), "").exits(2);
    }
    assert_has(
        &feed("verify - --json", "").exits(1).record(),
        &json!({"verified": false, "line": 1}),
    );
}

#[test]
fn every_proof_is_audited_and_says_what_it_took_on_trust() {
    let small = prove("domineering 4x4").1;
    let record = feed("verify - --json", &small).exits(0).record();
    assert!(record["audit"]["confirmed"].as_u64() > Some(0) && record["trusted"] == json!([]));
    assert!(!feed("verify -", &small).exits(0).out.contains("trust"));

    let large = prove("domineering 7x7").1;
    let record = feed("verify - --json", &large).exits(0).record();
    assert_eq!(record["trusted"], json!(["bounds"]));
    let most = record["proof"]["steps"].as_u64().map(|steps| steps + 100_000);
    assert!(record["audit"]["nodes"].as_u64() <= most, "{record}");
    assert!(feed("verify -", &large).exits(0).out.contains("taken on trust: the game's bounds"));
}

#[test]
fn writing_a_proof_stays_within_the_nodes() {
    let nodes = answer("solve domineering 6x6", 0)["nodes"].as_u64().unwrap() + 100;
    let (run, file) = prove(&format!("domineering 6x6 --nodes {nodes}"));
    assert!(run.err.contains("nodes ran out") && file == OLDER, "{run:?}");
    assert_has(&run.exits(3).record(), &json!({"proved": true, "stopped": "nodes"}));

    let folder = tempfile::tempdir().unwrap();
    let mut parts = command(&format!("solve domineering 6x6 --nodes {nodes} --parts=50 --proof p"));
    assert!(Run::of(parts.current_dir(&folder), b"").exits(3).err.contains("nodes ran out"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_proof_with_more_positions_than_its_memory_holds_is_written() {
    let (run, proof) = prove("domineering 6x6 --plain --memory 256k");
    assert!(run.exits(0).record()["proof"]["positions"].as_u64() > Some(50_000));
    feed("verify -", proof).exits(0);
}

#[test]
fn a_proof_survives_other_systems() {
    let (_, proof) = prove("domineering 4x4");
    let windows = format!("\u{feff}{}", proof.replace('\n', "\r\n"));
    feed("verify -", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes))).exits(0);
    feed("verify -", windows).exits(0);
    feed("verify -", proof.replace('\n', "\r")).exits(0);
}

#[test]
fn a_faulty_proof_is_rejected_with_its_line() {
    let (_, proof) = prove("domineering 4x4 --plain");
    for (faulty, line) in [
        (String::new(), "line 1:"),
        (proof.replace("domineering", "go"), "line 2:"),
        (proof.replace("4x4", "4y4"), "line 3:"),
        (proof.replace("verdict win", "verdict loss"), "line 6:"),
        (proof[..proof.len() / 2].into(), "line "),
    ] {
        let run = feed("verify -", faulty).exits(1);
        assert!(run.err.contains(line) && run.out.is_empty(), "{run:?}");
    }
    assert!(feed("verify -", "x".repeat(1 << 20)).exits(2).err.contains("limit"));
}

#[test]
fn the_least_memory_named_is_enough_for_the_proof_too() {
    let solve = "checkers W:WK18:BK14 --memory";
    let complaint = prove(&format!("{solve} 1")).0.exits(2).err;
    let least: u64 = complaint.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert_eq!(prove(&format!("{solve} {}", least - 1)).0.exits(2).out, "");
    prove(&format!("{solve} {least}")).0.exits(0);
}

#[test]
fn without_a_proof_the_older_file_stays() {
    for limit in ["--nodes 10", "--method cut --depth 2"] {
        let (run, file) = prove(&format!("domineering 6x6 --plain {limit}"));
        assert!(run.err.contains("no proof was written") && file == OLDER, "{run:?}");
        assert_eq!(run.exits(3).record()["proved"], false);
    }
}
