//! Counts instructions, by running this program again under `iai-callgrind`.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use crate::{Work, baseline::Row};

/// Set in the copy of this program that starts the runner.
const MEASURING: &str = "PLYBOUND_GATE_MEASURING";
const POSITIONS: &str = "plybound-gate positions ";
const INSTALL_RUNNER: &str = "cargo install iai-callgrind-runner --version 0.16.1 --locked";

/// The runner clears the environment of the copies that it starts, and gives them this flag.
pub fn is_measuring(arguments: &[String]) -> bool {
    env::var_os(MEASURING).is_some() || arguments.first().is_some_and(|flag| flag == "--iai-run")
}

/// Outside the count, as are setting the work up and freeing its memory.
pub fn print_positions((name, positions, _): (&str, u64, Work)) {
    println!("\n{POSITIONS}{name} {positions}");
}

pub fn measure() -> Result<Vec<Row>, String> {
    for (tool, remedy) in
        [("valgrind", "your system's package"), ("iai-callgrind-runner", INSTALL_RUNNER)]
    {
        if Command::new(tool).arg("--version").output().is_err() {
            return Err(format!("the gate needs {tool}: use {remedy}"));
        }
    }
    run().map_err(|cause| format!("cannot count instructions: {cause}"))
}

fn run() -> io::Result<Vec<Row>> {
    let home = tempfile::tempdir()?;
    let output = Command::new(env::current_exe()?)
        .env(MEASURING, "1")
        .arg("--home")
        .arg(home.path())
        .args(["--nocapture", "--callgrind-args=--cache-sim=no"])
        .stderr(Stdio::inherit())
        .output()?;
    let log = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        return Err(io::Error::other(format!("a benchmark failed\n{log}")));
    }
    let files = files_under(home.path())?;
    let row = |line: &str| {
        let (name, positions) = line.split_once(' ')?;
        let ending = format!(".{name}.out");
        let file = files.iter().find(|file| file.to_string_lossy().ends_with(&ending))?;
        let instructions = own_instructions(&fs::read_to_string(file).ok()?);
        let positions = positions.parse().ok()?;
        (instructions > 0).then(|| Row { name: name.into(), instructions, positions })
    };
    let lines = log.lines().filter_map(|line| line.strip_prefix(POSITIONS));
    let nothing = |what: &str| io::Error::other(format!("nothing was counted for {what}"));
    let rows = lines.map(|line| row(line).ok_or_else(|| nothing(line)));
    let rows = rows.collect::<io::Result<Vec<_>>>()?;
    if rows.is_empty() { Err(nothing("any benchmark")) } else { Ok(rows) }
}

fn files_under(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    Ok(files)
}

/// The instructions that a Callgrind file charges to the benchmark's own code. The C library picks
/// its `memcpy` and `memset` by processor, so shared objects are left out.
fn own_instructions(profile: &str) -> u64 {
    let (mut lines, mut is_own, mut total) = (profile.lines(), false, 0);
    while let Some(line) = lines.next() {
        if let Some(object) = line.strip_prefix("ob=") {
            is_own =
                !object.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').ends_with(".so");
        } else if line.starts_with("calls=") {
            // The next line is the cost of the call, which the callee is charged for too.
            lines.next();
        } else if is_own && line.starts_with(|c: char| c.is_ascii_digit()) {
            total += line.split(' ').nth(1).and_then(|cost| cost.parse().ok()).unwrap_or(0);
        }
    }
    total
}

#[cfg(test)]
mod tests {
    #[test]
    fn calls_and_shared_objects_are_not_counted() {
        let profile = "summary: 9999\nob=/a.so/gate-1\nfn=step\n0 30\ncob=/lib/libc.so.6\n\
                       calls=1 0\n0 500\n7 4\nob=/lib/libc.so.6\nfn=memcpy\n0 500\n";
        assert_eq!(super::own_instructions(profile), 34);
    }
}
