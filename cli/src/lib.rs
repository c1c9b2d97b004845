#![doc = include_str!("../README.md")]

mod args;
mod batch;
mod book;
mod chart;
mod console;
mod dispatch;
mod error;
pub mod formats;
mod history;
mod hyphens;
mod narrator;
mod play;
mod printable;
mod process;
mod prose;
mod puzzles;
mod review;
mod spreadsheet;
mod tables;
mod task;
mod train;
mod verify;
mod work;

use std::{
    env, fmt,
    io::{self, Write},
    process::ExitCode,
    sync::Arc,
};

use clap::FromArgMatches;
use plybound::{Notation, endgame::Numbered, sum::Sum};
use plybound_analysis::{Named, Rules};
use plybound_files as input;

use args::Subcommand;
use console::Console;
use error::{Error, Exit};
pub use input::{Positions, Record, stdin_lines};
pub use plybound_analysis::SolveMethod;
pub use printable::printable;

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
    games: Vec<Rules>,
    formats: Vec<(&'static str, formats::NewFormat)>,
    method: Option<SolveMethod>,
    own_subcommands: Vec<OwnSubcommand>,
    default_subcommand: Option<&'static str>,
}

struct OwnSubcommand {
    name: &'static str,
    about: &'static str,
    run: fn() -> ExitCode,
}

impl Command {
    /// A program with no games yet. The name is the one that help and completions use.
    pub fn new(name: &'static str, version: &'static str) -> Self {
        Self {
            name,
            version,
            games: Vec::new(),
            formats: input::BUILT_IN.into(),
            method: None,
            own_subcommands: Vec::new(),
            default_subcommand: None,
        }
    }

    /// Adds a game under its [`NAME`](Notation::NAME). While there is only one, the command line
    /// may leave the name out.
    pub fn game<G: Notation + Clone + 'static>(mut self) -> Self {
        self.games.push(Rules::of::<G>());
        self
    }

    /// Adds a game that numbers its positions, and so has `tables` and `--tables` too.
    pub fn numbered_game<G: Notation + Numbered + Clone + 'static>(mut self) -> Self {
        self.games.push(Rules::numbered::<G>());
        self
    }

    /// Adds a game that falls into parts. `solve` searches it by those, and has `--nimber` if it is impartial.
    pub fn sum_game<G: Notation + Sum + 'static>(self) -> Self {
        self.rules(Rules::sum::<G>())
    }

    /// Adds a game whose smaller positions fit a faster type, such as a narrower bitboard. `narrow`
    /// converts those that do. Both types must write positions and moves alike.
    pub fn narrowing_game<G, Narrow>(mut self, narrow: fn(&G) -> Option<Narrow>) -> Self
    where
        G: Notation + Clone + 'static,
        Narrow: Notation + Clone + 'static,
    {
        self.games.push(Rules::narrowing(narrow));
        self
    }

    /// Adds a game that is chosen at run time, such as one of `plybound_bundled::games`.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.games.push(rules);
        self
    }

    /// Has `--file` read by this [format](formats) for each game whose
    /// [`FILE_FORMAT`](Notation::FILE_FORMAT) is `name`, which by default is the game's own name.
    pub fn file_format(mut self, name: &'static str, format: formats::NewFormat) -> Self {
        self.formats.insert(0, (name, format));
        self
    }

    /// Has `solve` use `method` unless it is given `--method`, `--depth` or `--keep`.
    pub fn default_method(self, method: SolveMethod) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Adds a subcommand of your own that takes no arguments, such as a protocol that the game's
    /// interfaces speak. `about` is its line in the help. The name must be a new one.
    pub fn subcommand(
        mut self,
        name: &'static str,
        about: &'static str,
        run: fn() -> ExitCode,
    ) -> Self {
        self.own_subcommands.push(OwnSubcommand { name, about, run });
        self
    }

    /// Has the program run this subcommand, in place of showing its help, when it has no arguments.
    pub fn default_subcommand(self, name: &'static str) -> Self {
        Self { default_subcommand: Some(name), ..self }
    }

    /// Does what the process's arguments ask. Return the status from `main`: 0 answered, 1 proof
    /// rejected, 2 bad input, 3 out of budget before a proof.
    #[must_use]
    pub fn run(self) -> ExitCode {
        let own = self.own_subcommands.iter().map(|it| clap::Command::new(it.name).about(it.about));
        let mut grammar = dispatch::grammar(self.name, self.version, &self.games).subcommands(own);
        if let Some((name, _)) = SolveMethod::NAMES.iter().find(|it| Some(it.1) == self.method) {
            let help = format!("How to search [default: {name}; with --depth, a kept bracket]");
            grammar =
                grammar.mut_subcommand("solve", |it| it.mut_arg("method", |it| it.help(help)));
        }
        let mut arguments = Vec::from_iter(env::args_os());
        if arguments.len() == 1 {
            arguments.extend(self.default_subcommand.map(Into::into));
        }
        let arguments = hyphens::shield(arguments, &grammar, &self.games);
        let matches = grammar.clone().try_get_matches_from(arguments);
        let matches = matches.unwrap_or_else(|misuse| exit_on(&misuse));
        let chosen = matches.subcommand_name();
        if let Some(own) = self.own_subcommands.iter().find(|own| Some(own.name) == chosen) {
            return (own.run)();
        }
        let mut subcommand =
            Subcommand::from_arg_matches(&matches).unwrap_or_else(|misuse| exit_on(&misuse));
        if let Subcommand::Solve(args) = &mut subcommand
            && args.depth.is_none()
            && !args.keep
        {
            args.method = args.method.or(self.method);
        }
        process::spare_address_space();
        process::keep_large_blocks_mapped();
        let console = Arc::new(match subcommand {
            Subcommand::Solve(_)
            | Subcommand::Best(_)
            | Subcommand::Book(_)
            | Subcommand::Review(_)
            | Subcommand::Puzzles(_)
            | Subcommand::Perft(_)
            | Subcommand::Tables(_)
            | Subcommand::Train(_) => Console::for_long_work(),
            _ => Console::plain(),
        });
        let ending = dispatch::run(subcommand, grammar, &self.games, &self.formats, &console);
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

/// clap repeats arguments as they are, among colours of its own.
fn exit_on(misuse: &clap::Error) -> ! {
    if !env::args_os().any(|arg| arg.to_string_lossy().contains(printable::is_active)) {
        misuse.exit();
    }
    let text = misuse.render().to_string();
    let text = printable::printable(&text);
    // There is nowhere left to report a failure.
    let _ = match misuse.use_stderr() {
        true => io::stderr().write_all(text.as_bytes()),
        false => io::stdout().write_all(text.as_bytes()),
    };
    std::process::exit(misuse.exit_code())
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = Vec::from_iter(self.games.iter().map(|rules| rules.name()));
        f.debug_struct("Command").field("name", &self.name).field("games", &games).finish()
    }
}
