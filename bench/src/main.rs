//! The `plybound-bench` command.

mod commands;

use std::process::ExitCode;

use clap::Parser;

/// The exit status for bad input, as in the `plybound` command.
const BAD_INPUT: u8 = 2;

/// Measures plybound's searches.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    Arguments::parse().command.run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(BAD_INPUT)
    })
}
