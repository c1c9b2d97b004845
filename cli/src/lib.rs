#![doc = include_str!("../README.md")]

mod args;
mod batch;
mod best;
mod budget;
mod console;
mod dispatch;
mod erased;
mod error;
mod input;
mod perft;
mod play;
mod proof;
mod report;
mod solve;
mod task;
pub mod units;

use std::{fmt, process::ExitCode, sync::Arc};

use clap::FromArgMatches;
use plybound::Notation;

use args::Subcommand;
use console::Console;
use erased::Rules;
use error::{Error, Exit};

/// The whole command line, for the games that you give it.
///
/// ```no_run
/// use plybound::games::{checkers::Checkers, connect4::Connect4};
/// use plybound_cli::Command;
///
/// fn main() -> std::process::ExitCode {
///     Command::new("parlour", "1.0").game::<Checkers>().game::<Connect4>().run()
/// }
/// ```
#[must_use]
pub struct Command {
    name: &'static str,
    version: &'static str,
    games: Vec<Arc<Rules>>,
}

impl Command {
    /// A program with no games yet. The name is the one that help and completions use.
    pub fn new(name: &'static str, version: &'static str) -> Self {
        Self { name, version, games: Vec::new() }
    }

    /// Adds a game under its [`NAME`](Notation::NAME). While there is only one, the command line
    /// may leave the name out.
    pub fn game<G: Notation + Clone + 'static>(mut self) -> Self {
        self.games.push(Arc::new(Rules::new::<G>(|position| Box::new(position))));
        self
    }

    /// Adds a game whose smaller positions fit a faster type, such as a narrower bitboard. `narrow`
    /// converts those that do. Both types must write positions and moves alike.
    pub fn narrowing_game<G, Narrow>(mut self, narrow: fn(&G) -> Option<Narrow>) -> Self
    where
        G: Notation + Clone + 'static,
        Narrow: Notation + Clone + 'static,
    {
        self.games.push(Arc::new(Rules::new(move |position: G| match narrow(&position) {
            Some(narrowed) => Box::new(narrowed),
            None => Box::new(position),
        })));
        self
    }

    /// Does what the process's arguments ask. Return the status from `main`: 0 answered, 1 proof
    /// rejected, 2 bad input, 3 out of budget before a proof.
    #[must_use]
    pub fn run(self) -> ExitCode {
        let grammar = dispatch::grammar(self.name, self.version, &self.games);
        let subcommand = Subcommand::from_arg_matches(&grammar.clone().get_matches())
            .unwrap_or_else(|misuse| misuse.exit());
        let console = Arc::new(match subcommand {
            Subcommand::Solve(_) | Subcommand::Best(_) | Subcommand::Perft(_) => {
                Console::for_long_work()
            }
            _ => Console::plain(),
        });
        let ending = dispatch::run(subcommand, grammar, &self.games, &console);
        console.finish();
        let exit = ending.unwrap_or_else(|error| match error {
            Error::ClosedPipe => Exit::Answered,
            Error::Message(message) => {
                console.complain(&message);
                Exit::BadInput
            }
        });
        ExitCode::from(exit.status())
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = Vec::from_iter(self.games.iter().map(|rules| rules.name));
        f.debug_struct("Command").field("name", &self.name).field("games", &games).finish()
    }
}
