//! The subcommands, one a file, and the arguments that they share.

mod accuracy;
mod arena;
mod budget;
mod census;
mod connect4;
mod deepening;
mod margins;
mod memory;
mod ordering;
mod output;
mod race;
mod ranking;
mod roster;
mod scaling;
mod subject;
mod timed;
mod trace;

use std::process::ExitCode;

use anyhow::Result;
use subject::{OnBoards, OnPlainBoards};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Errors of the cut search on every position, by depth and guess
    Census(OnPlainBoards<census::Arguments>),
    /// Proofs within each node budget on every position, by method
    Budget(OnPlainBoards<budget::Arguments>),
    /// The cost of each method, from no table to an ample one
    Memory(OnPlainBoards<memory::Arguments>),
    /// One position's verdict depth by depth, beside the truth
    Trace(OnPlainBoards<trace::Arguments>),
    /// The cost of each method on boards too large to enumerate
    Ranking(OnPlainBoards<ranking::Arguments>),
    /// The cost of a cut search at each depth, with and without move ordering
    Ordering(OnBoards<ordering::Arguments>),
    /// Verdicts and moves of the cut search, weighted by how often play meets a position
    Accuracy(OnPlainBoards<accuracy::Arguments>),
    /// Where the counting guess errs, and what searching on there buys
    Margins(OnBoards<margins::Arguments>),
    /// Deepening to a depth beside searching it directly
    Deepening(OnBoards<deepening::Arguments>),
    /// Check verdicts and distances against Connect Four test files
    Connect4(connect4::Arguments),
    /// Our time beside a peer's
    Race(race::Arguments),
    /// The time of an exact proof against its memory
    Scaling(scaling::Arguments),
    /// Three reply searches against one ply, in the arena
    Replies(arena::Replies),
    /// Each difficulty level against the one below, in the arena
    Levels(arena::Levels),
    /// Playing strength by node budget or table size, in the arena
    Strength(arena::Strength),
    /// Our searches and their rivals at equal processor time, in the arena
    Match(timed::Arguments),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Census(arguments) => arguments.run()?,
            Self::Budget(arguments) => arguments.run()?,
            Self::Memory(arguments) => arguments.run()?,
            Self::Trace(arguments) => arguments.run()?,
            Self::Ranking(arguments) => arguments.run()?,
            Self::Ordering(arguments) => arguments.run()?,
            Self::Accuracy(arguments) => arguments.run()?,
            Self::Margins(arguments) => arguments.run()?,
            Self::Deepening(arguments) => arguments.run()?,
            Self::Connect4(arguments) => return arguments.run(),
            Self::Race(arguments) => arguments.run()?,
            Self::Scaling(arguments) => arguments.run()?,
            Self::Replies(arguments) => arguments.run()?,
            Self::Levels(arguments) => arguments.run()?,
            Self::Strength(arguments) => arguments.run()?,
            Self::Match(arguments) => arguments.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
