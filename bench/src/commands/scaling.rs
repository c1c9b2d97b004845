//! `plybound-bench scaling`: the time of an exact proof against its memory.

use anyhow::Result;
use cpu_time::ThreadTime;
use plybound::{Notation, SolverOptions, Status};
use plybound_analysis::units::{parse_count, parse_size};
use plybound_bench::{
    Board, Lab, progress,
    report::{Axis, Cell, Plot, Report, Table},
    row,
};
use plybound_host::Size;

use super::{
    output::Output,
    subject::{Study, Subject},
};

/// An exact search of a game that need not end may not end either.
const ENDLESS_NODES: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The least memory; it doubles from here
    #[arg(long, value_name = "SIZE", default_value = "4KiB", value_parser = parse_size)]
    from: usize,
    /// The most memory
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = parse_size)]
    to: usize,
    /// Runs at each size; the fastest counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// The most positions that one search may expand [default: 10m if play can go on for ever]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    nodes: Option<u64>,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        anyhow::ensure!(
            (1..=self.to).contains(&self.from),
            "--from must be above 0 and at most --to"
        );
        self.output.spare(&[])?;
        self.output.emit(&self.subject.run(self)?)
    }
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, _: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        let title = "Time to a proof against memory";
        let mut table =
            Table::new(title, ["position", "memory_bytes", "nodes", "evictions", "cpu_ms"]);
        let mut plot = Plot::new(title, Axis::Bytes("memory"), Axis::Log("milliseconds"));
        let doubling = std::iter::successors(Some(self.from), |bytes| bytes.checked_mul(2));
        let sizes: Vec<_> = doubling.take_while(|&bytes| bytes <= self.to).collect();
        for game in boards.iter().filter_map(|board| board.starts().first()) {
            let default = if game.limits().is_endless() { ENDLESS_NODES } else { u64::MAX };
            let nodes = self.nodes.unwrap_or(default);
            let mut points = Vec::new();
            for &bytes in progress(game.to_string(), sizes.len()).wrap_iter(sizes.iter()) {
                let (mut fastest, mut stats) = (f64::INFINITY, Default::default());
                for _ in 0..self.rounds {
                    // Getting the memory from the system is part of the cost.
                    let start = ThreadTime::now();
                    let solution = Lab::new(Size::Memory(bytes), 0)
                        .solve(game, SolverOptions::default().nodes(nodes))?;
                    anyhow::ensure!(
                        solution.status != Status::OutOfNodes,
                        "{game} has no exact proof within {nodes} nodes in {bytes} bytes: raise \
                         --nodes, unless it is drawn by endless play"
                    );
                    stats = solution.stats;
                    fastest = fastest.min(start.elapsed().as_secs_f64() * 1e3);
                }
                table.push(row![
                    game.to_string(),
                    bytes,
                    stats.nodes,
                    stats.evictions,
                    Cell::Real(fastest, 1)
                ]);
                points.push((bytes as f64, fastest));
            }
            plot.line(game.to_string(), points);
        }
        Ok(Report::new(table, plot))
    }
}
