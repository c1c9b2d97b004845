//! Signals, and limits that the shell sets.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command},
};

use crate::support::{Run, spawn};

/// The command, run in `folder` after the shell has done `setup`.
fn after(setup: &str, args: &str, folder: &Path) -> Command {
    let mut shell = Command::new("sh");
    let script = format!("{setup}; exec \"$0\" {args}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_plybound")]).current_dir(folder);
    shell
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Reads up to a line that holds `text`.
fn await_line(child: &mut Child, text: &str) -> String {
    let lines = BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).lines();
    lines.map(Result::unwrap).find(|line| line.contains(text)).expect("the line comes")
}

#[test]
fn people_see_the_answer_before_its_proof_and_a_signal_leaves_no_draft() {
    for signal in ["TERM", "HUP", "XCPU"] {
        let folder = tempfile::tempdir().unwrap();
        // With no table, writing this proof takes minutes.
        let solve = "solve domineering 8x8 --table 4k --proof P";
        let mut child = spawn(&mut after(":", solve, folder.path()));
        assert!(await_line(&mut child, "verdict").contains("win, proved"));
        send(signal, &child);
        assert!(Run::end_of(child).exits(3).err.contains("interrupted"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let solve = "solve domineering --file - --json";
    let mut child = spawn(&mut after("trap '' INT HUP", solve, Path::new(".")));
    for signal in ["INT", "HUP", "INT"] {
        child.stdin.as_mut().unwrap().write_all(b"4x4\n").unwrap();
        assert!(await_line(&mut child, "verdict").contains("\"stopped\":null"));
        send(signal, &child);
    }
    Run::end_of(child).exits(0);
}

#[test]
fn a_file_size_limit_costs_neither_the_answer_nor_a_stray_file() {
    let folder = tempfile::tempdir().unwrap();
    let solve = "solve domineering 5x5 --plain --proof P --json";
    let run = Run::of(&mut after("ulimit -f 1", solve, folder.path()), b"").exits(2);
    assert!(run.record()["proved"] == true && run.err.contains("too large"), "{run:?}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// The least `ulimit -v`, to within 500 KiB, at which a small search gets its answer.
#[cfg(target_os = "linux")]
fn least_address_space() -> u32 {
    let runs = |kib: &u32| {
        let solve = "solve domineering 2x2 --memory 1m";
        let output =
            after(&format!("ulimit -c 0; ulimit -v {kib}"), solve, Path::new(".")).output();
        output.unwrap().status.success()
    };
    (4000..200_000).step_by(500).find(runs).expect("it runs in 200 MB")
}

#[cfg(target_os = "linux")]
#[test]
fn short_memory_costs_the_proof_but_not_the_answer() {
    let (least, mut failures) = (least_address_space(), 0);
    for kib in (least + 500..least + 7000).step_by(1000) {
        let folder = tempfile::tempdir().unwrap();
        let solve = "solve domineering 6x6 --plain --table 1m --proof P --json";
        let run = Run::of(&mut after(&format!("ulimit -v {kib}"), solve, folder.path()), b"");
        assert_eq!(run.record()["proved"], true);
        assert_eq!(folder.path().read_dir().unwrap().count(), usize::from(run.status == 0));
        assert!(run.status == 0 || run.err.contains("this machine has no more memory"), "{run:?}");
        failures += u32::from(run.status != 0);
    }
    assert!(failures > 0);
}

#[cfg(target_os = "linux")]
#[test]
fn jobs_that_do_not_fit_are_not_started() {
    let lines = "4x4\n".repeat(1000);
    for (kib, jobs) in
        [(420_000, "4"), (1_000_000, "400 --memory 1m"), (100_000, "64 --memory 64k")]
    {
        let solve = format!("solve domineering --file - --json --jobs {jobs}");
        let mut command = after(&format!("ulimit -v {kib}"), &solve, Path::new("."));
        let run = Run::of(&mut command, lines.as_bytes()).exits(0);
        assert_eq!(run.out.matches("\"proved\":true").count(), 1000);
        assert_eq!(run.err.contains("warning: running"), jobs != "4", "{}", run.err);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn verifying_does_without_the_threads_that_do_not_fit() {
    let (folder, least) = (tempfile::tempdir().unwrap(), least_address_space());
    let solve = "solve domineering 5x5 --plain --proof P --parts=200";
    Run::of(&mut after(":", solve, folder.path()), b"").exits(0);
    for kib in (least..least + 24_000).step_by(3000) {
        let mut verify = after(&format!("ulimit -v {kib}"), "verify P --threads 8", folder.path());
        let run = Run::of(&mut verify, b"");
        assert!(run.status == 0 || (run.status == 2 && run.err.contains("memory")), "{run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn threads_and_tables_that_do_not_fit_end_in_an_error() {
    let (least, mut failures) = (least_address_space(), 0);
    for kib in (least + 500..least + 16_000).step_by(1100) {
        for args in [
            "tables checkers --pieces 2 --out T --threads 4 --check",
            "solve domineering 5x5 --memory 1m --threads 4",
            "solve domineering 4x4 --memory 1m --checkpoint C",
        ] {
            let folder = tempfile::tempdir().unwrap();
            let run = Run::of(&mut after(&format!("ulimit -v {kib}"), args, folder.path()), b"");
            assert!(run.status == 0 || run.status == 2 && run.err.contains("memory"), "{run:?}");
            failures += u32::from(run.status != 0);
        }
    }
    assert!(failures > 0);
}

#[test]
fn a_table_that_is_cut_or_overwritten_in_use_is_named() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data/tables/v1");
    for bytes in [0, 5000, 100_000] {
        let folder = tempfile::tempdir().unwrap();
        for file in sample.read_dir().unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let solve = "solve checkers --file - --tables . --json";
        let mut child = spawn(&mut after(":", solve, folder.path()));
        child.stdin.as_mut().unwrap().write_all(b"B:W30:B2,3\n").unwrap();
        await_line(&mut child, "verdict");
        fs::write(folder.path().join("checkers-3.table"), vec![1; bytes]).unwrap();
        child.stdin.as_mut().unwrap().write_all(b"W:W30,31:B2\n").unwrap();
        let run = Run::end_of(child).exits(2);
        assert!(!run.out.contains("\"proved\":true"), "{run:?}");
        assert!((run.out + &run.err).contains("checkers-3.table: it was cut or overwritten"));
    }
}
