//! The command's contract, tested on the real binary.

mod best;
mod books;
mod draws;
#[cfg(unix)]
mod endings;
mod files;
mod long;
mod margins;
mod monte_carlo;
mod moves;
#[cfg(unix)]
mod paths;
mod pdn;
mod play;
mod process;
mod proofs;
mod puzzles;
mod refusals;
mod review;
mod solve;
mod sums;
#[path = "../support/mod.rs"]
mod support;
mod train;
mod truth;

use std::process::Command;

use serde_json::Value;
use support::Run;

/// White wins in 27 plies, by 19-24 or 18-22.
const PUZZLE: &str = "W:WK15,K18,K19:B3,8,12,17,20,21,25,28,K29,K30,K31,K32";

/// `args` is split at spaces.
fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plybound"));
    command.args(args.split_whitespace());
    command
}

fn run(args: &str) -> Run {
    feed(args, "")
}

fn feed(args: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(args), input.as_ref())
}

/// The one JSON record of a run that must end with `status`.
#[track_caller]
fn answer(args: &str, status: i32) -> Value {
    run(&format!("{args} --json")).exits(status).record()
}

/// Less the one field that differs between runs.
fn timeless(mut record: Value) -> Value {
    record.as_object_mut().unwrap().remove("seconds");
    record
}
