//! The subcommands, one a file, and the arguments that they share.

mod census;
mod output;
mod subject;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Errors of the cut search on every position, by depth and guess
    Census(census::Arguments),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Census(arguments) => arguments.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
