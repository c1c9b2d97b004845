//! The studies, through the command and through the library.

mod arena;
mod command;
mod own_game;
mod reference;
mod timed;

use std::{collections::HashMap, fs, process::Command};

/// A line of a CSV file, by column name.
type Record = HashMap<String, String>;

/// What a run of `plybound-bench` left behind.
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
    csv: String,
    svg: String,
}

impl Run {
    fn of(arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_plybound-bench"));
        command.current_dir(&folder).args(arguments).args(["--svg", "plot.svg"]);
        if !arguments.contains(&"--csv") {
            command.args(["--csv", "table.csv"]);
        }
        let output = command.output().unwrap();
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap_or_default();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            csv: read("table.csv"),
            svg: read("plot.svg"),
        }
    }

    /// A run that must succeed, draw a plot, and show no progress off a terminal.
    fn ok(arguments: &[&str]) -> Self {
        let run = Self::of(arguments);
        assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{arguments:?}");
        assert!(run.svg.starts_with("<svg") && run.svg.contains("<circle"), "{arguments:?}");
        run
    }

    /// Asserts that a command line is bad input, and that the error holds `cause`.
    #[track_caller]
    fn assert_refuses(line: &str, cause: &str) {
        let run = Self::of(&words(line));
        assert_eq!((run.status, &*run.stdout), (Some(2), ""), "{line}");
        assert!(run.stderr.contains(cause), "{line}: {}", run.stderr);
    }

    fn records(&self) -> Vec<Record> {
        csv::Reader::from_reader(self.csv.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// One column of the CSV, in the rows that have these values.
    fn column(&self, name: &str, filter: &[(&str, &str)]) -> Vec<String> {
        let wanted = |record: &Record| filter.iter().all(|&(name, value)| record[name] == value);
        self.records().into_iter().filter(wanted).map(|record| record[name].clone()).collect()
    }

    /// Asserts that a printed line has these words, however it is aligned.
    #[track_caller]
    fn assert_prints(&self, words: &str) {
        let matches = |line: &str| line.split_whitespace().eq(words.split_whitespace());
        assert!(self.stdout.lines().any(matches), "no line {words:?} in\n{}", self.stdout);
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}
