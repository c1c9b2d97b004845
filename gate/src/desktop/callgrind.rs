//! Counts instructions, by running this program again under `iai-callgrind`.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use iai_callgrind::{Callgrind, EntryPoint, LibraryBenchmarkConfig};

use super::Work;
use crate::baseline::Row;

/// Set in the copy of this program that starts the runner.
const MEASURING: &str = "PLYBOUND_GATE_MEASURING";
const POSITIONS: &str = "plybound-gate positions ";
/// The function that `iai-callgrind` puts around the call of a [`Work`].
const CALL: &str = "__iai_callgrind_wrapper_mod::*";
/// In the profile that is written when that function returns.
const AFTER_CALL: &str = "\ndesc: Trigger: --dump-after=";
const INSTALL_RUNNER: &str = "cargo install iai-callgrind-runner --version 0.16.1 --locked";

/// The runner clears the environment of the copies that it starts, and gives them this flag.
pub fn is_measuring(arguments: &[String]) -> bool {
    env::var_os(MEASURING).is_some() || arguments.first().is_some_and(|flag| flag == "--iai-run")
}

/// By default only the calling thread is counted. So all are, from the call until it returns.
pub fn config() -> LibraryBenchmarkConfig {
    // Of two options with the same pattern, Callgrind keeps only one.
    let (zero, dump) = (format!("--zero-before=*::{CALL}"), format!("--dump-after=*{CALL}"));
    let arguments = ["--cache-sim=no", "--separate-threads=no", &zero, &dump];
    let mut config = LibraryBenchmarkConfig::default();
    config.tool(Callgrind::with_args(arguments).entry_point(EntryPoint::None));
    config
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
        .arg("--nocapture")
        .stderr(Stdio::inherit())
        .output()?;
    let log = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        return Err(io::Error::other(format!("a benchmark failed\n{log}")));
    }
    let files = files_under(home.path())?;
    let lines = log.lines().filter_map(|line| line.strip_prefix(POSITIONS)?.split_once(' '));
    let rows = lines.map(|(name, positions)| {
        let positions = positions.parse().map_err(io::Error::other)?;
        Ok(Row { name: name.into(), figures: vec![instructions_of(name, &files)?, positions] })
    });
    let rows = rows.collect::<io::Result<Vec<_>>>()?;
    if rows.is_empty() { Err(io::Error::other("no benchmark ran")) } else { Ok(rows) }
}

/// A benchmark's files are in a folder that is named after it, with a log for each process.
fn instructions_of(name: &str, files: &[PathBuf]) -> io::Result<u64> {
    let folder = format!("__work.{name}");
    let own = |extension: &'static str| {
        let is_own =
            |file: &&PathBuf| file.parent().is_some_and(|parent| parent.ends_with(&folder));
        files.iter().filter(is_own).filter(move |file| file.extension() == Some(extension.as_ref()))
    };
    if own("log").count() > 1 {
        return Err(io::Error::other(format!(
            "{name} starts a process, and only threads are counted"
        )));
    }
    let profiles = own("out").map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let calls = profiles.iter().filter(|profile| profile.contains(AFTER_CALL));
    match calls.map(|profile| own_instructions(profile)).sum() {
        0 => Err(io::Error::other(format!("nothing was counted for {name}"))),
        instructions => Ok(instructions),
    }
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
