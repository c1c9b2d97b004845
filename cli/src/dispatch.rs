//! From the command line to a subcommand.

use std::sync::Arc;

use clap::{Arg, CommandFactory, builder::PossibleValuesParser};

use crate::{
    args::{Input, Resources, Subcommand, Target},
    console::Console,
    erased::Rules,
    error::{Error, Exit, Result},
    input, play, proof,
    task::{self, Request, Task},
};

/// The command line of a program that knows these games. With only one, it need not be named.
pub fn grammar(name: &'static str, version: &'static str, games: &[Arc<Rules>]) -> clap::Command {
    let names = PossibleValuesParser::new(games.iter().map(|rules| rules.name));
    let fit = |arg: Arg| match (arg.get_id().as_str(), games.len()) {
        ("game", 1) => arg.value_name("POSITION").help("The position [default: the start]"),
        ("position", 1) => arg.hide(true),
        ("game", _) => arg.required(true).ignore_case(true).value_parser(names.clone()),
        // So that the complaint is about the number, not about an unknown option.
        _ if arg.get_action().takes_values() => arg.allow_negative_numbers(true),
        _ => arg,
    };
    let command = Subcommand::command().name(name).version(version);
    command.mut_subcommands(|subcommand| subcommand.mut_args(fit))
}

pub fn run(
    subcommand: Subcommand,
    mut grammar: clap::Command,
    games: &[Arc<Rules>],
    console: &Arc<Console>,
) -> Result<Exit> {
    let request = |input: &Input, jobs: u16| {
        let (rules, position) = resolve(&input.target, games)?;
        Ok(Request {
            rules,
            position,
            file: input.file.clone(),
            json: input.json,
            jobs: jobs.into(),
        })
    };
    let searching = |input: &Input, jobs: u16, resources: &Resources| {
        reserve(resources.bytes(), jobs)?;
        request(input, jobs)
    };
    let (request, task): (Result<Request>, Box<dyn Task>) = match subcommand {
        Subcommand::Solve(args) => {
            (searching(&args.input, args.jobs.count, &args.resources), Box::new(args))
        }
        Subcommand::Best(args) => {
            (searching(&args.input, args.jobs.count, &args.resources), Box::new(args))
        }
        Subcommand::Perft(args) => (request(&args.input, 1), Box::new(args)),
        Subcommand::Verify { file } => return proof::verify(&file, games, console),
        Subcommand::Play(args) => {
            let (rules, position) = resolve(&args.target, games)?;
            return play::run(&args, &*input::position(&rules, position.as_deref())?, console);
        }
        Subcommand::Completions { shell } => {
            let (name, mut script) = (grammar.get_name().to_owned(), Vec::new());
            clap_complete::generate(shell, &mut grammar, name, &mut script);
            return console.print(&String::from_utf8_lossy(&script)).map(|()| Exit::Answered);
        }
    };
    task::run(task, request?, console)
}

/// The game, and the position's words as one text, so that `8x8 R` needs no quotes.
fn resolve(target: &Target, games: &[Arc<Rules>]) -> Result<(Arc<Rules>, Option<String>)> {
    let first_word = target.game.as_deref();
    let named = first_word.and_then(|word| Rules::named(games, word));
    let rules = named.map_or_else(|| Rules::first(games), Ok)?;
    let words = first_word.filter(|_| named.is_none()).into_iter();
    let words = Vec::from_iter(words.chain(target.position.iter().map(String::as_str)));
    Ok((Arc::clone(rules), (!words.is_empty()).then(|| words.join(" "))))
}

/// Tables fill slowly, so ask for all the jobs' memory once now, untouched, and fail at once.
fn reserve(bytes: usize, jobs: u16) -> Result<()> {
    let total = bytes.saturating_mul(jobs.into());
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(total);
    std::hint::black_box(probe);
    reserved.map_err(|_| {
        Error::new(format_args!("memory too large: this machine cannot supply {total} bytes"))
    })
}
