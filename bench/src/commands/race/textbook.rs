//! The race to a fixed depth against the textbook alpha-beta, with no pruning on either side.
//!
//! The textbook's takes scores from deeper entries of its table, and sees repetitions in its own
//! way. So the two need not find the same value, and their answers are not compared.

use anyhow::{Result, anyhow};
use plybound::EngineOptions;
use plybound_bench::{
    Board, Sample,
    arena::{
        EnginePlayer,
        rivals::{AlphaBeta, RivalHints, TABLE_BYTES},
    },
    report::{Axis, Cell, Plot, Report, Table},
    row,
};
use plybound_host::Size;
use statrs::statistics::Statistics;

use super::{Lap, Race, Runner, median};
use crate::commands::roster::{Entry, GameName, Job, Player, USUAL_GAMES, name};

/// The random moves that lead to each position.
const PLIES: u16 = 8;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// The games to race on, with commas between
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = USUAL_GAMES)]
    game: Vec<GameName>,
    /// The depth to deepen to [default: from 3 to 12, by the game]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=40))]
    depth: Option<u8>,
    /// How many positions of each game, each eight random moves from the start
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    positions: u16,
    /// Chooses the random moves
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    race: Race,
}

/// The wider the game, the shallower.
fn usual_depth(game: GameName) -> u8 {
    match game {
        GameName::Amazons | GameName::Territory => 3,
        GameName::Hex => 4,
        GameName::Chess | GameName::LinesOfAction => 5,
        GameName::Breakthrough | GameName::Domineering => 6,
        GameName::Ultimate | GameName::Reversi => 9,
        GameName::Checkers | GameName::Connect4 => 12,
    }
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        self.race.output.spare(&[])?;
        let title = "to a fixed depth: speed over the textbook alpha-beta's";
        let columns = ["game", "depth", "textbook_nodes", "textbook_ms", "nodes", "ms", "speed"];
        let (mut table, mut speeds) = (Table::new(title, columns), Vec::new());
        for &game in &self.game {
            let depth = self.depth.unwrap_or(usual_depth(game));
            let mut runners = game.run(&Heat { arguments: self, game, depth })?;
            let laps = self.race.laps(&name(game), &mut runners)?;
            let speed = median(&laps[0]) / median(&laps[1]);
            let costs =
                laps.iter().flat_map(|laps| row![laps[0].nodes, Cell::Real(median(laps), 1)]);
            table.push(
                row![name(game), depth].into_iter().chain(costs).chain([Cell::Real(speed, 2)]),
            );
            speeds.push(speed);
        }
        let mut mean = vec![Cell::Missing; columns.len()];
        (mean[0], mean[columns.len() - 1]) =
            ("geometric mean".into(), Cell::Real(speeds.iter().geometric_mean(), 2));
        table.push(mean);
        let mut plot = Plot::new(title, Axis::Whole("game"), Axis::Log("speed"));
        plot.line("plybound", (1..).map(f64::from).zip(speeds));
        self.race.output.emit(&Report::new(table, plot))
    }
}

/// The race on one game.
struct Heat<'a> {
    arguments: &'a Arguments,
    game: GameName,
    depth: u8,
}

impl Job for Heat<'_> {
    type Output = Vec<Runner<'static>>;

    fn on<G: RivalHints + 'static>(&self, entry: &Entry<G>) -> Result<Self::Output> {
        let options = EngineOptions::default().max_depth(self.depth);
        let sample = Sample::new(self.arguments.positions.into(), PLIES, self.arguments.seed);
        let board = Board::new(name(self.game), [entry.start.clone()]).sample(sample)?;
        let runner = |name: &str, mut player: Player<G>| -> Runner<'static> {
            let games = board.starts().to_vec();
            (name.into(), Box::new(move || lap(&mut player, &games)))
        };
        Ok(vec![
            runner("the textbook", Box::new(AlphaBeta::plain().max_depth(self.depth))),
            runner("plybound", Box::new(EnginePlayer::timed(options, Size::Table(TABLE_BYTES)))),
        ])
    }
}

/// Only the searches are timed, not the making and clearing of the table before each.
fn lap<G: RivalHints>(player: &mut Player<G>, games: &[G]) -> Result<Lap> {
    let (mut seconds, mut nodes) = (0.0, 0);
    for game in games {
        player.begin(0);
        player.prepare(game.clone()).map_err(|cause| anyhow!(cause))?;
        let search = Lap::timed(|| {
            nodes += player.choose(game.clone()).map_err(|cause| anyhow!(cause))?.cost;
            Ok((None, Vec::new()))
        });
        seconds += search?.seconds;
    }
    Ok(Lap { seconds, nodes: Some(nodes), answers: Vec::new() })
}
