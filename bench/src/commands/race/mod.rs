//! `plybound-bench race`: our time beside a peer's, turn and turn about, on one thread each.

mod connect4;
mod library;
mod obsequi;
mod program;
mod rules;
mod scores;
mod textbook;
mod zebra;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use cpu_time::ThreadTime;
use plybound_bench::{
    progress,
    report::{Axis, Cell, Plot, Report, Table},
    row,
};

use super::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    peer: Peer,
}

#[derive(clap::Subcommand)]
enum Peer {
    /// Domineering, against a build of Nathan Bullock's Obsequi
    Obsequi(obsequi::Arguments),
    /// Connect Four, against a program that talks like Pascal Pons's solver
    Connect4(connect4::Arguments),
    /// Scored search to a fixed depth, against the `minimax` crate
    Minimax(library::Arguments),
    /// Games by their rules alone, against a textbook alpha-beta solver
    Rules(rules::Arguments),
    /// Margins of Dots and Boxes and Kalah, against a textbook MTD(f) solver
    Scores(scores::Arguments),
    /// Scored search to a fixed depth, against a textbook alpha-beta
    Ab(textbook::Arguments),
    /// Reversi endings, against a build of Gunnar Andersson's `scrzebra`
    Zebra(zebra::Arguments),
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        match &self.peer {
            Peer::Obsequi(arguments) => arguments.run(),
            Peer::Connect4(arguments) => arguments.run(),
            Peer::Minimax(arguments) => arguments.run(),
            Peer::Rules(arguments) => arguments.run(),
            Peer::Scores(arguments) => arguments.run(),
            Peer::Ab(arguments) => arguments.run(),
            Peer::Zebra(arguments) => arguments.run(),
        }
    }
}

/// One runner's pass over all the work.
struct Lap {
    /// Processor time, which other work on the machine disturbs less than the clock's.
    seconds: f64,
    /// As the runner counts them.
    nodes: Option<u64>,
    /// In words that every runner shares.
    answers: Vec<String>,
}

impl Lap {
    /// Times work done on this thread, which gives its positions and its answers.
    fn timed(work: impl FnOnce() -> Result<(Option<u64>, Vec<String>)>) -> Result<Self> {
        let start = ThreadTime::now();
        let (nodes, answers) = work()?;
        Ok(Self { seconds: start.elapsed().as_secs_f64(), nodes, answers })
    }
}

type Runner<'a> = (String, Box<dyn FnMut() -> Result<Lap> + 'a>);

#[derive(clap::Args)]
struct Race {
    /// Laps for each runner; the median counts
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    #[command(flatten)]
    output: Output,
}

impl Race {
    /// Runs each runner in turn, `rounds` times over. Times are compared with the first runner's,
    /// and answers must equal its answers. `inputs` are the files that they read.
    fn run(&self, title: &str, inputs: &[PathBuf], mut runners: Vec<Runner<'_>>) -> Result<()> {
        self.output.spare(inputs)?;
        let laps = self.laps(title, &mut runners)?;
        let columns =
            ["runner", "nodes", "median_ms", "fastest_ms", "slowest_ms", "time_over_first"];
        let mut table = Table::new(title, columns);
        let mut plot = Plot::new(title, Axis::Whole("round"), Axis::Log("milliseconds"));
        let mut first_median = None;
        for ((name, _), laps) in runners.iter().zip(laps) {
            let times = laps.iter().map(|lap| lap.seconds * 1e3);
            plot.line(name, (1..).map(f64::from).zip(times.clone()));
            let (fastest, slowest) =
                (times.clone().fold(f64::MAX, f64::min), times.fold(0.0, f64::max));
            let median = median(&laps);
            let ratio = Cell::ratio(median, *first_median.get_or_insert(median), 2);
            let [median, fastest, slowest] = [median, fastest, slowest].map(|ms| Cell::Real(ms, 1));
            table.push(row![name, laps[0].nodes, median, fastest, slowest, ratio]);
        }
        self.output.emit(&Report::new(table, plot))
    }

    /// Each runner's laps.
    fn laps(&self, title: &str, runners: &mut [Runner<'_>]) -> Result<Vec<Vec<Lap>>> {
        let mut laps: Vec<Vec<Lap>> = runners.iter().map(|_| Vec::new()).collect();
        for _ in progress(title, self.rounds.into()).wrap_iter(0..self.rounds) {
            for (number, (name, lap)) in runners.iter_mut().enumerate() {
                laps[number].push(lap()?);
                compare(name, &laps[0][0].answers, &laps[number][laps[number].len() - 1].answers)?;
            }
        }
        Ok(laps)
    }
}

/// Keeps the `games` whose names start with `wanted`.
fn select<T>(games: &mut Vec<(&str, T)>, wanted: Option<&str>) -> Result<()> {
    let names = Vec::from_iter(games.iter().map(|&(name, _)| name)).join(", ");
    let wanted = wanted.unwrap_or_default().to_lowercase();
    games.retain(|(name, _)| name.starts_with(&wanted));
    ensure!(!games.is_empty(), "no game starts with {wanted:?}: they are {names}");
    Ok(())
}

/// In milliseconds.
fn median(laps: &[Lap]) -> f64 {
    let mut times: Vec<f64> = laps.iter().map(|lap| lap.seconds * 1e3).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn compare(name: &str, expected: &[String], found: &[String]) -> Result<()> {
    if found.len() != expected.len() {
        bail!("{name} gave {} answers to {} positions", found.len(), expected.len());
    }
    match (1..).zip(expected.iter().zip(found)).find(|(_, (expected, found))| expected != found) {
        Some((number, (expected, found))) => {
            bail!("on position {number}, {name} says {found} and the first runner {expected}")
        }
        None => Ok(()),
    }
}
