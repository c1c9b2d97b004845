//! Pipes and signals.

use std::{
    io::{BufRead, BufReader, Write},
    process::Child,
};

use serde_json::{Value, json};

use crate::{
    command, run,
    support::{Run, assert_has, spawn},
};

/// Sends `lines` and waits for one answer, leaving the input open.
fn exchange(child: &mut Child, lines: &str) -> Value {
    child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
    let mut answer = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    serde_json::from_str(&answer).unwrap()
}

#[test]
fn answers_come_while_the_input_is_open() {
    let mut child = spawn(&mut command("best connect4 --depth 1 --file - --json --jobs 2"));
    assert_eq!(exchange(&mut child, "4\n")["position"], "4");
    assert_eq!(exchange(&mut child, "45\r")["position"], "45");
    assert_eq!(exchange(&mut child, "\n9\n")["line"], 3);
    Run::end_of(child).exits(2);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(&mut command("solve domineering --file - --json"));
    exchange(&mut child, "2x2\n");
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(b"2x2\n").is_ok() {}
    assert_eq!(Run::end_of(child).exits(0).err, "");
}

#[cfg(unix)]
pub fn interrupt(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known() {
    let stop = |mut child: Child| {
        let _still_open = child.stdin.take();
        interrupt(&child);
        Run::end_of(child).exits(3)
    };
    let solve = "solve domineering --file - --json --jobs 2";

    let mut waiting = spawn(&mut command(solve));
    exchange(&mut waiting, "2x2\n");
    assert_eq!(stop(waiting).out, "");

    // A pipe holds less than these comments, so once they are sent the first line has been taken.
    let mut searching = spawn(&mut command(solve));
    let lines = format!("11x11\n{}", "// filler\n".repeat(200_000));
    searching.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
    let expected = json!({"position": "11x11 L", "verdict": "unknown", "stopped": "interrupt"});
    assert_has(&stop(searching).record(), &expected);
}

#[test]
fn completions_know_the_options_and_the_games() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).exits(0).out.contains("all-moves"));
    }
    assert!(run("completions bash").out.contains("domineering"));
}
