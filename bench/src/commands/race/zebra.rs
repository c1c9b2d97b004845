//! The race on files of Reversi endings, for their exact margins.

use std::{cmp::Ordering, fs, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use plybound::{Driver, EngineOptions, Game, Notation, Player, games::reversi::Reversi};
use plybound_analysis::units::parse_size;
use plybound_bench::Lab;
use plybound_host::Size;

use super::{Lap, Race, program::Program};

/// One line of play, no opening book, and a table of 2²² entries.
const OPTIONS: [&str; 7] = ["-n", "1", "-b", "0", "-h", "22", "-script"];

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Files with an 8×8 position on each line, such as the French Othello Federation's endgames
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only the first N positions of all the files together
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// All our memory: table, frames and move lists
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = parse_size)]
    memory: usize,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    race: Race,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let games = self.read()?;
        let (ours, theirs) = (|| self.our_lap(&games), || self.their_lap(&games));
        self.race.run(
            &format!("Reversi, {} positions, margin", games.len()),
            &[self.program.files(), self.files.clone()].concat(),
            vec![("plybound".into(), Box::new(ours)), (self.program.name(), Box::new(theirs))],
        )
    }

    fn read(&self) -> Result<Vec<Reversi>> {
        let mut games = Vec::new();
        for file in &self.files {
            let name = file.display();
            let text = fs::read_to_string(file).with_context(|| format!("cannot read {name}"))?;
            let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
            for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
                let game =
                    Reversi::parse(line).map_err(|cause| anyhow!("{name}:{number}: {cause}"))?;
                ensure!(game.side() == 8, "{name}:{number}: Zebra plays only on 8x8");
                games.push(game);
            }
        }
        games.truncate(self.first.unwrap_or(usize::MAX));
        ensure!(!games.is_empty(), "there is no position to race on");
        Ok(games)
    }

    /// Its answers are Black's margins, as Zebra's are.
    fn our_lap(&self, games: &[Reversi]) -> Result<Lap> {
        Lap::timed(|| {
            let mut lab = Lab::new(Size::Memory(self.memory), 0);
            let (mut nodes, mut answers) = (0, Vec::new());
            for game in games {
                let choice = lab.choose(game, EngineOptions::new(Driver::Margin))?;
                let margin = choice.margin.exact().context("no proof")?;
                let is_black = game.mover() == Player::First;
                answers.push(if is_black { margin } else { -margin }.to_string());
                nodes += choice.stats.nodes;
            }
            Ok((Some(nodes), answers))
        })
    }

    fn their_lap(&self, games: &[Reversi]) -> Result<Lap> {
        let folder = tempfile::tempdir()?;
        let [script, results] = ["script", "results"].map(|name| folder.path().join(name));
        fs::write(&script, String::from_iter(games.iter().map(|game| format!("{game}\n"))))?;
        let options = OPTIONS.map(PathBuf::from).into_iter().chain([script, results.clone()]);
        // It looks for its weights in the working directory.
        let (output, seconds) = self.program.run_in_its_folder(options)?;
        let results = fs::read_to_string(results)
            .with_context(|| format!("{} wrote no results", self.program.name()))?;
        let answers = results.lines().map(|line| {
            let margin = blacks_margin(line).map(|margin| margin.to_string());
            margin.with_context(|| format!("the peer wrote no score in {line:?}"))
        });
        let nodes = output.lines().find_map(|line| line.strip_prefix("Total nodes:"));
        let nodes = nodes.and_then(|count| count.trim().parse().ok());
        Ok(Lap { seconds, nodes, answers: answers.collect::<Result<_>>()? })
    }
}

/// From each side's final discs, as in `35 - 29`. The empty squares go to the winner.
fn blacks_margin(line: &str) -> Option<i32> {
    let (black, white) = line.split_once('-')?;
    let discs = |text: &str| text.trim().parse::<u8>().ok().map(i32::from);
    let (black, white) = (discs(black)?, discs(white)?);
    Some(match black.cmp(&white) {
        Ordering::Greater => 64 - 2 * white,
        Ordering::Equal => 0,
        Ordering::Less => 2 * black - 64,
    })
}
