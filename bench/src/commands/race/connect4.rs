//! The race on a file of Connect Four positions.
//!
//! The peer reads one position a line and prints it with its score, which is positive for a win. If
//! it adds its nodes and microseconds, those count as its time, so that clearing its table does not.

use std::path::PathBuf;

use anyhow::{Context, Result};
use plybound::{Driver, EngineOptions, SolverOptions, games::connect4::Connect4};
use plybound_analysis::units::parse_size;
use plybound_bench::{Lab, studies::TestSet};
use plybound_host::Size;

use super::{Lap, Race, program::Program};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A test file in Pascal Pons's format
    file: PathBuf,
    /// Only the first N positions
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Find the length of the game as well as the verdict
    #[arg(long)]
    distance: bool,
    /// All our memory: table, frames and move lists
    #[arg(long, value_name = "SIZE", default_value = "80MiB", value_parser = parse_size)]
    memory: usize,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    race: Race,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let games: Vec<_> =
            TestSet::read(&self.file, self.first.unwrap_or(usize::MAX))?.positions().collect();
        let question = if self.distance { "distance" } else { "verdict" };
        let title = format!("Connect Four {name}, {} positions, {question}", games.len());
        let (ours, theirs) = (|| self.our_lap(&games), || self.their_lap(&games));
        self.race.run(
            &title,
            &[self.program.files(), vec![self.file.clone()]].concat(),
            vec![("plybound".into(), Box::new(ours)), (self.program.name(), Box::new(theirs))],
        )
    }

    fn our_lap(&self, games: &[Connect4]) -> Result<Lap> {
        Lap::timed(|| {
            let mut lab = Lab::new(Size::Memory(self.memory), 0);
            let (mut nodes, mut answers) = (0, Vec::new());
            for game in games {
                let (answer, plies, stats) = if self.distance {
                    let choice = lab.choose(game, EngineOptions::new(Driver::Distance))?;
                    (choice.answer, choice.plies, choice.stats)
                } else {
                    let solution = lab.solve(game, SolverOptions::default())?;
                    (solution.answer, None, solution.stats)
                };
                let sign = answer.proved().context("no proof")? as i32;
                answers.push(
                    plies
                        .map_or(sign, |plies| sign * TestSet::winners_score(game, plies))
                        .to_string(),
                );
                nodes += stats.nodes;
            }
            Ok((Some(nodes), answers))
        })
    }

    fn their_lap(&self, games: &[Connect4]) -> Result<Lap> {
        let input: String =
            games.iter().map(|game| format!("{game}\n").replace("start", "")).collect();
        let (output, seconds) = self.program.run(&input)?;
        let mut answers = Vec::new();
        let mut reported = Some((0, 0));
        for line in output.lines() {
            let mut numbers =
                line.split(' ').skip(1).map_while(|field| field.trim().parse::<i64>().ok());
            let score =
                numbers.next().with_context(|| format!("the peer printed no score in {line:?}"))?;
            answers.push(if self.distance { score } else { score.signum() }.to_string());
            let cost = numbers.next().zip(numbers.next());
            reported = reported.zip(cost).map(|(sum, cost)| (sum.0 + cost.0, sum.1 + cost.1));
        }
        let seconds = reported.map_or(seconds, |(_, microseconds)| microseconds as f64 / 1e6);
        Ok(Lap { seconds, nodes: reported.map(|(nodes, _)| nodes as u64), answers })
    }
}
