//! The `plybound-bench` command.

mod commands;

use std::{env, process::ExitCode};

use clap::Parser;
use plybound_cli::printable;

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
    let arguments = Arguments::try_parse().unwrap_or_else(|misuse| {
        // The complaint quotes an argument, so have it made about printable ones.
        let shown =
            env::args_os().map(|argument| printable(&argument.to_string_lossy()).into_owned());
        Arguments::try_parse_from(shown).err().unwrap_or(clap::Error::new(misuse.kind())).exit()
    });
    arguments.command.run().unwrap_or_else(|error| {
        eprintln!("error: {}", printable(&format!("{error:#}")));
        ExitCode::from(BAD_INPUT)
    })
}
