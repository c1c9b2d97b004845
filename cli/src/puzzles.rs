//! `puzzles`.

use std::{cell::OnceCell, path::PathBuf, time::Duration};

use clap::{Args, value_parser};
use plybound_analysis::{
    Budget, Observer, Position, Puzzle, Puzzles, Rules,
    limits::MAX_THREADS,
    units::{parse_count, parse_duration, parse_size},
};
use plybound_host::Size;

use crate::{
    args::{Endgames, Target, depth, threads},
    console::Console,
    error::{Error, Exit, Result},
    prose::{self, json_line},
};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub target: Target,
    /// The plies of each solution, counting both players' moves
    #[arg(long, value_name = "D", value_parser = depth())]
    depth: u8,
    /// How many to find
    #[arg(long, value_name = "N", value_parser = parse_count, default_value = "10")]
    count: u64,
    /// Pass over the puzzles that a lower level solves
    #[arg(long, value_name = "1..10", value_parser = value_parser!(u8).range(1..=10))]
    min_difficulty: Option<u8>,
    /// Chooses the games that they come from; the same seed gives the same puzzles
    #[arg(long, value_name = "S", value_parser = parse_count, default_value = "0")]
    seed: u64,
    /// Give up after this many games in a row without a new puzzle
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = Puzzles::PATIENCE)]
    patience: u64,
    /// Stop after this long in all: 500ms, 2s, 1m30s
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Pass over a position that this many nodes do not settle [default: 1m]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    nodes: Option<u64>,
    /// Play on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<u16>,
    /// Memory for each thread's search
    #[arg(long, value_name = "SIZE", value_parser = parse_size, default_value = "64MiB")]
    memory: usize,
    /// Play and rate by the file that `train` wrote, in place of the game's own evaluation
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    pub endgames: Endgames,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Options {
    fn question(&self, rules: &Rules) -> Result<Puzzles> {
        let mut question = Puzzles::new(self.depth, self.count);
        question.min_difficulty = self.min_difficulty.unwrap_or(question.min_difficulty);
        question.seed = self.seed;
        question.patience = self.patience;
        question.threads =
            self.threads.unwrap_or_else(|| plybound_host::cores().min(MAX_THREADS.into()) as u16);
        question.weights = self.weights.as_ref().map(|it| rules.read_weights(it)).transpose()?;
        Ok(question)
    }

    fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        (budget.memory, budget.nodes, budget.time) =
            (Size::Memory(self.memory), self.nodes, self.time);
        budget
    }
}

pub fn run(options: &Options, rules: &Rules, start: &Position, console: &Console) -> Result<Exit> {
    let (failure, mut number) = (OnceCell::new(), 0);
    let mut print = |puzzle: Puzzle| {
        number += 1;
        console.note(|| format!("{number} of {} found", options.count));
        let printed = match options.json {
            true => console.print(&json_line(&puzzle)),
            false => show(&puzzle, number, start, console),
        };
        printed.map_err(|cause| failure.set(cause)).is_ok()
    };
    let mut watch = Watch { console, failure: &failure };
    let found = options.question(rules)?.find(start, &options.budget(), &mut watch, &mut print)?;
    console.finish();
    failure.into_inner().map_or(Ok(()), Err)?;
    let Some(shortfall) = found.shortfall() else { return Ok(Exit::Answered) };
    console.warn(&prose::with_dashes(&shortfall));
    Ok(Exit::Unfinished)
}

fn show(puzzle: &Puzzle, number: u64, start: &Position, console: &Console) -> Result<()> {
    let mut position = start.clone();
    puzzle.history.iter().try_for_each(|mv| position.play(mv).map(drop))?;
    console.print(if number > 1 { "\n" } else { "" })?;
    console.draw(&position, None)?;
    let plies = prose::plies(puzzle.solution.len() as u16);
    console.print(&prose::facts(&[
        ("puzzle", format!("{number}: {} to move, and win in {plies}", puzzle.player)),
        ("position", puzzle.position.clone()),
        ("difficulty", puzzle.difficulty.to_string()),
        ("solution", puzzle.solution.join(" ")),
    ]))
}

struct Watch<'w> {
    console: &'w Console,
    /// Why the output cannot be written.
    failure: &'w OnceCell<Error>,
}

impl Observer for Watch<'_> {
    fn is_cancelled(&mut self) -> bool {
        self.console.is_interrupted() || self.failure.get().is_some()
    }

    fn searched(&mut self, nodes: u64) {
        self.console.advance(nodes);
    }
}
