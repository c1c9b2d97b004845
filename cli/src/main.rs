//! The `plybound` command, with the bundled games.

use std::process::ExitCode;

use plybound_cli::Command;

fn main() -> ExitCode {
    let command = Command::new("plybound", env!("CARGO_PKG_VERSION"));
    plybound_bundled::games().into_iter().fold(command, Command::rules).run()
}
