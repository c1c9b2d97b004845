//! The subcommands, one a file, and the arguments that they share.

mod arena;
mod census;
mod output;
mod subject;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Errors of the cut search on every position, by depth and guess
    Census(census::Arguments),
    /// Three reply searches against one ply, in the arena
    Replies(arena::Replies),
    /// Each difficulty level against the one below, in the arena
    Levels(arena::Levels),
    /// Playing strength by node budget or table size, in the arena
    Strength(arena::Strength),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Census(arguments) => arguments.run()?,
            Self::Replies(arguments) => arguments.run()?,
            Self::Levels(arguments) => arguments.run()?,
            Self::Strength(arguments) => arguments.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
