//! From the command line to a subcommand.

use std::sync::Arc;

use clap::{Arg, CommandFactory, builder::PossibleValuesParser};
use plybound_analysis::{Position, Rules};

use crate::{
    args::{Endgames, Input, Subcommand, Target},
    batch, book,
    console::Console,
    error::{Error, Exit, Result, refuse_if},
    history, hyphens,
    input::{self, Entries, NewFormat},
    play, process, puzzles, tables,
    task::{Question, Task},
    train, verify, work,
};

const NO_TABLES: Endgames = Endgames { tables: None };

/// The command line of a program that knows these games. With only one, it need not be named.
pub fn grammar(name: &'static str, version: &'static str, games: &[Rules]) -> clap::Command {
    let names = PossibleValuesParser::new(games.iter().map(|rules| rules.name()));
    let fit = |arg: Arg| match (arg.get_id().as_str(), games.len()) {
        ("game", 1) => arg.value_name("POSITION").help("The position [default: the start]"),
        ("position", 1) => arg.hide(true),
        ("game", _) => arg.required(true).ignore_case(true).value_parser(names.clone()),
        // So that the complaint is about the number, not about an unknown option.
        _ if arg.get_action().takes_values() => arg.allow_negative_numbers(true),
        _ => arg,
    };
    let command = Subcommand::command().name(name).version(version);
    command.mut_subcommands(|subcommand| match (subcommand.get_name(), games.len()) {
        ("tables", 1) => subcommand.mut_arg("game", |arg| arg.hide(true)),
        _ => subcommand.mut_args(fit),
    })
}

pub fn run(
    subcommand: Subcommand,
    mut grammar: clap::Command,
    games: &[Rules],
    formats: &[(&str, NewFormat)],
    console: &Arc<Console>,
) -> Result<Exit> {
    let progress = if let Subcommand::Solve(args) = &subcommand { args.progress } else { None };
    let ask = |question, input: Input, endgames: Endgames, jobs: u16| {
        let (rules, position) = resolve(&input.target, games)?;
        let rules = endgames.apply(&rules)?;
        let (csv, column) = (input.spreadsheet.csv, input.spreadsheet.column);
        let json = input.json || csv;
        let task = Task { question, moves: input.target.moves, json, csv, progress };
        task.budget().map_or(Ok(()), |budget| reserve(budget.bytes(), jobs))?;
        refuse_if(
            input.file.is_some() && position.is_some(),
            "give a POSITION or --file, not both",
        )?;
        refuse_if(
            input.file.is_none() && jobs > 1,
            "--jobs needs --file; --threads puts several threads on one position",
        )?;
        task.check_paths()?;
        let text = position.as_deref();
        let position = input::position(&rules, text)?;
        let position = task.with_history(&rules, position, text.unwrap_or_default(), None)?;
        let Some(path) = input.file else { return task.run(position, console) };
        if let Question::Solve(question, _) = &task.question {
            question.check(&position)?;
        }
        let format = input::format_named(formats, rules.file_format());
        let entries = Entries::open(&path, input::reader(format, Arc::new(rules.clone()), column))?;
        let entries = if task.wants_records() { entries.with_records() } else { entries };
        batch::run(task, rules, entries, jobs.into(), console)
    };
    match subcommand {
        Subcommand::Solve(args) => ask(
            Question::Solve(args.question(), args.resources.budget()),
            args.input,
            args.endgames,
            args.jobs.count,
        ),
        Subcommand::Best(args) => ask(
            Question::Best(
                args.question(&resolve(&args.input.target, games)?.0)?,
                args.resources.budget(),
            ),
            args.input,
            args.endgames,
            args.jobs.count,
        ),
        Subcommand::Review(args) => ask(
            Question::Review(
                args.question(&resolve(&args.input.target, games)?.0)?,
                args.resources.budget(),
            ),
            args.input,
            args.endgames,
            args.jobs.count,
        ),
        Subcommand::Puzzles(args) => {
            let (rules, position) = resolve(&args.target, games)?;
            let start = reach(&args.endgames.apply(&rules)?, position, &args.target)?;
            puzzles::run(&args, &rules, &start, console)
        }
        Subcommand::Work(args) => {
            let (rules, position) = resolve(&args.target, games)?;
            work::run(&args, &reach(&args.endgames.apply(&rules)?, position, &args.target)?)
        }
        Subcommand::Perft(args) => ask(Question::Perft(args.depth), args.input, NO_TABLES, 1),
        Subcommand::Moves(input) => ask(Question::Moves, input, NO_TABLES, 1),
        Subcommand::Verify(args) => verify::run(&args, games, console),
        Subcommand::Tables(args) => {
            let rules = args.game.as_deref().map_or(games.first(), |name| Rules::find(games, name));
            let unknown = || Error::new("`tables` takes a game's name, and no position");
            tables::run(&args, rules.ok_or_else(unknown)?, console)
        }
        Subcommand::Play(args) => {
            let (rules, position) = resolve(&args.target, games)?;
            let position = reach(&args.endgames.apply(&rules)?, position, &args.target)?;
            play::run(&args, &args.strength.question(&rules)?, &position, console)
        }
        Subcommand::Train(args) => {
            let (rules, position) = resolve(&args.target, games)?;
            train::run(&args, &reach(&rules, position, &args.target)?, console)
        }
        Subcommand::Book(args) => {
            let (rules, position) = resolve(&args.target, games)?;
            let rules = args.endgames.apply(&rules)?;
            book::run(&args, &rules, &reach(&rules, position, &args.target)?, console)
        }
        Subcommand::Completions { shell } => {
            let (name, mut script) = (grammar.get_name().to_owned(), Vec::new());
            clap_complete::generate(shell, &mut grammar, name, &mut script);
            console.print(&String::from_utf8_lossy(&script)).map(|()| Exit::Answered)
        }
    }
}

/// The game, and the position's words as one text, so that `8x8 R` needs no quotes.
fn resolve(target: &Target, games: &[Rules]) -> Result<(Rules, Option<String>)> {
    let first_word = target.game.as_deref();
    let named = first_word.and_then(|word| Rules::find(games, word));
    let rules = named.or(games.first()).ok_or(plybound_analysis::Error::NoGame)?;
    let words = first_word.filter(|_| named.is_none()).into_iter();
    let words = words.chain(target.position.iter().map(String::as_str));
    let words = Vec::from_iter(words.map(hyphens::unshield));
    Ok((rules.clone(), (!words.is_empty()).then(|| words.join(" "))))
}

/// The position after the target's moves.
fn reach(rules: &Rules, text: Option<String>, target: &Target) -> Result<Position> {
    let mut position = input::position(rules, text.as_deref())?;
    history::replay(&mut position, target.moves.as_deref())?;
    Ok(position)
}

/// Tables fill slowly, so ask for all the jobs' memory once now, untouched, and fail at once.
fn reserve(bytes: usize, jobs: u16) -> Result<()> {
    let total = bytes.saturating_mul(jobs.into());
    process::hold(total).map(drop).ok_or_else(|| {
        Error::new(format_args!("memory too large: this machine cannot supply {total} bytes"))
    })
}
