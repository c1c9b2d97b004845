//! The race on an empty Domineering board.

use anyhow::{Context, Result, anyhow, ensure};
use plybound::{
    Game, Notation, Player, SolverOptions, Verdict, games::domineering::contest::Board,
};
use plybound_analysis::units::parse_size;
use plybound_bench::Lab;
use plybound_bundled::Forecast;
use plybound_host::Size;

use super::{Lap, Race, program::Program};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// An empty board, such as 8x8 or "7x8 R"
    board: String,
    /// All our memory: table, frames and move lists
    #[arg(long, value_name = "SIZE", default_value = "48MiB", value_parser = parse_size)]
    memory: usize,
    #[command(flatten)]
    program: Program,
    #[command(flatten)]
    race: Race,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let board = Board::parse(&self.board).map_err(|cause| anyhow!("bad board: {cause}"))?;
        ensure!(board.covered() == 0, "Obsequi is raced on empty boards only");
        let ours = || match board.narrow() {
            Some(narrow) => self.our_lap(&narrow),
            None => self.our_lap(&Forecast::from(board)),
        };
        let theirs = || self.their_lap(&board);
        let title = format!("Domineering {board} in {} bytes", self.memory);
        self.race.run(
            &title,
            &self.program.files(),
            vec![("plybound".into(), Box::new(ours)), (self.program.name(), Box::new(theirs))],
        )
    }

    fn our_lap(&self, board: &(impl Game + Clone)) -> Result<Lap> {
        Lap::timed(|| {
            // New memory every lap, as the peer has.
            let solution =
                Lab::new(Size::Memory(self.memory), 0).solve(board, SolverOptions::default())?;
            let verdict = solution.answer.proved().context("no proof")?;
            Ok((Some(solution.stats.nodes), vec![verdict.to_string()]))
        })
    }

    fn their_lap(&self, board: &Board) -> Result<Lap> {
        let mover = if board.mover() == Player::First { "V" } else { "H" };
        let request = format!("solve rows {} cols {} {mover}\n", board.rows(), board.columns());
        let (output, seconds) = self.program.run(&request)?;
        // It ends with, for example, "winner V, move (1,2), nodes 908."
        let result = output.lines().rev().find_map(|line| line.strip_prefix("winner "));
        let result = result.with_context(|| format!("{} named no winner", self.program.name()))?;
        let verdict = if result.starts_with(mover) { Verdict::Win } else { Verdict::Loss };
        let nodes = result
            .rsplit_once("nodes")
            .and_then(|(_, count)| count.replace([' ', ',', '.'], "").parse().ok());
        Ok(Lap { seconds, nodes, answers: vec![verdict.to_string()] })
    }
}
