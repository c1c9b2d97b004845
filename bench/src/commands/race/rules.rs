//! The race on games that are given by their rules alone, against the solver that a user would
//! otherwise write.

use anyhow::{Context, Result, bail};
use plybound::{Game, SolverOptions};
use plybound_analysis::units::parse_size;
use plybound_bench::{
    report::{Axis, Cell, Plot, Report, Table},
    row,
};
use plybound_host::Size;
use plybound_rules::{
    Breakthrough, CaptureGo, Clobber, Col, Cram, Domineering, FourInARow, Hex, Joust, Konane, NoGo,
    OrderAndChaos, Othello, Quarto, SixMethods, Snort, Sowing, Textbook, ToadsAndFrogs,
};

use super::{Lap, Race, Runner, median, select};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Race only the games whose names start like this, such as hex or "hex 4x5". A debug build has only hex 4x4
    game: Option<String>,
    /// Race the games that the learned move order was not tuned on
    #[arg(long)]
    held_out: bool,
    /// Each side's memory
    #[arg(long, value_name = "SIZE", default_value = "256MiB", value_parser = parse_size)]
    memory: usize,
    #[command(flatten)]
    race: Race,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        // This keeps the other games' searches, which take long to compile, out of a debug build.
        let mut games = match (self.held_out, cfg!(debug_assertions)) {
            (false, true) => vec![("hex 4x4", self.runners(Hex::new(4, 4)))],
            (true, true) => bail!("--held-out needs a build with --release"),
            (false, false) => self.tuned(),
            (true, false) => self.held_out(),
        };
        select(&mut games, self.game.as_deref())?;

        let title = "rules alone: speed over the textbook solver's";
        let columns = ["game", "verdict", "textbook_nodes", "textbook_ms"];
        let mut table = Table::new(title, columns).with_columns([
            "nodes",
            "speed",
            "six_methods_nodes",
            "six_methods_speed",
        ]);
        let mut speeds = [Vec::new(), Vec::new()];
        for (name, mut runners) in games {
            let laps = self.race.laps(name, &mut runners)?;
            let (textbook, theirs) = (&laps[0][0], median(&laps[0]));
            let mut cells = Vec::from_iter(row![name, &textbook.answers[0], textbook.nodes]);
            cells.push(Cell::Real(theirs, 1));
            for (laps, speeds) in laps[1..].iter().zip(&mut speeds) {
                speeds.push(theirs / median(laps));
                cells.extend(row![laps[0].nodes, Cell::ratio(theirs, median(laps), 2)]);
            }
            table.push(cells);
        }

        let mut plot = Plot::new(title, Axis::Whole("game"), Axis::Log("speed"));
        let mut means = vec!["geometric mean".into(), Cell::Missing, Cell::Missing, Cell::Missing];
        for (name, speeds) in ["with move_index", "six methods"].into_iter().zip(speeds) {
            let mean = speeds.iter().map(|speed| speed.ln()).sum::<f64>() / speeds.len() as f64;
            means.extend([Cell::Missing, Cell::Real(mean.exp(), 2)]);
            plot.line(name, (1..).map(f64::from).zip(speeds));
        }
        table.push(means);
        self.race.output.emit(&Report::new(table, plot))
    }

    #[inline]
    fn tuned(&self) -> Vec<(&'static str, Vec<Runner<'_>>)> {
        let quarto = [(1, 1), (14, 6), (7, 12), (8, 11), (4, 0), (11, 9)];
        vec![
            ("hex 4x4", self.runners(Hex::new(4, 4))),
            ("hex 4x5", self.runners(Hex::new(4, 5))),
            ("connect4 5x5", self.runners(FourInARow::with_gravity(5, 5))),
            ("connect4 5x6", self.runners(FourInARow::with_gravity(5, 6))),
            ("nogo 4x4", self.runners(NoGo::new(4, 4))),
            ("breakthrough 7x3", self.runners(Breakthrough::new(7, 3))),
            ("cram 5x6", self.runners(Cram::new(5, 6))),
            ("clobber 4x5", self.runners(Clobber::new(4, 5))),
            ("four-in-a-row 5x4", self.runners(FourInARow::new(5, 4))),
            ("col 5x5", self.runners(Col::new(5, 5))),
            ("konane 4x8", self.runners(Konane::new(4, 8))),
            ("kalah 5 pits of 3", self.runners(Sowing::<12>::new(3))),
            ("snort 4x6", self.runners(Snort::new(4, 6))),
            ("domineering 6x7", self.runners(Domineering::new(6, 7))),
            ("othello 4x8", self.runners(Othello::new(4, 8))),
            ("quarto, 6 placed", self.runners(Quarto::after(&quarto))),
        ]
    }

    #[inline]
    fn held_out(&self) -> Vec<(&'static str, Vec<Runner<'_>>)> {
        vec![
            ("joust 6x7", self.runners(Joust::new(6, 7))),
            ("joust 7x7", self.runners(Joust::new(7, 7))),
            ("capture-go 3x7", self.runners(CaptureGo::new(3, 7))),
            ("capture-go 4x5", self.runners(CaptureGo::new(4, 5))),
            ("toads 2x10", self.runners(ToadsAndFrogs::new(2, 10, 3))),
            ("toads 3x8", self.runners(ToadsAndFrogs::new(3, 8, 2))),
            ("order-and-chaos 4x4", self.runners(OrderAndChaos::new(4, 4))),
            ("order-and-chaos 4x5", self.runners(OrderAndChaos::new(4, 5))),
        ]
    }

    fn runners<G: Game<Key: Default + Into<u128>> + Copy + 'static>(
        &self,
        game: G,
    ) -> Vec<Runner<'_>> {
        vec![
            ("the textbook solver".into(), Box::new(move || self.their_lap(game))),
            ("plybound".into(), Box::new(move || self.our_lap(game))),
            ("plybound by six methods".into(), Box::new(move || self.our_lap(SixMethods(game)))),
        ]
    }

    /// On portable code, as the textbook's is, and with the time to get memory counted.
    fn our_lap<G: Game>(&self, game: G) -> Result<Lap> {
        Lap::timed(|| {
            let size = Size::Memory(self.memory);
            let solution = plybound_host::solver(game, size, SolverOptions::default())?.run();
            let verdict = solution.answer.proved().context("no proof")?;
            Ok((Some(solution.stats.nodes), vec![verdict.to_string()]))
        })
    }

    /// Only its search is timed, not the making and clearing of its table.
    fn their_lap<G: Game<Key: Default + Into<u128>>>(&self, mut game: G) -> Result<Lap> {
        let mut textbook = Textbook::new(self.memory).context("memory too large")?;
        Lap::timed(|| {
            let verdict = textbook.solve(&mut game);
            Ok((Some(textbook.nodes), vec![verdict.to_string()]))
        })
    }
}
