//! How the proving methods rank on boards too large to enumerate.

use plybound::Game;

use super::costs::{Trial, curves};
use crate::{
    Board, Error, Lab, Prover,
    report::{Report, Table},
    row,
};

/// Runs each prover on each board's starts, usually a [`Sample`](crate::Sample), within `nodes`.
/// The other provers are compared with the first.
///
/// # Errors
/// If the game's keys are hashed, or two proofs disagree.
pub fn ranking<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    provers: &[Prover<G>],
    nodes: u64,
) -> Result<Report, Error> {
    let rival = &provers.first().ok_or(Error::NoProvers)?.name;
    let title = format!("Cost of a proof beside {rival}, within {nodes} nodes");
    let mut table =
        Table::new(title, ["board", "method", "positions", "proved", "total", "median"])
            .with_columns(["typical_ratio", "cheaper_on", "proved_alone"]);
    let mut plot = curves();
    for board in boards {
        let all = Trial::of_starts(board)?.run(lab, provers, lab.size, nodes)?;
        for (prover, costs) in provers.iter().zip(&all) {
            table.push(row![
                &board.name,
                &prover.name,
                costs.positions(),
                costs.within(nodes),
                costs.total(),
                costs.percentile(50),
                costs.ratio_to(&all[0]),
                costs.cheaper_than(&all[0]),
                costs.ahead_of(&all[0], nodes),
            ]);
            plot.line(board.line_name(boards, &prover.name), costs.curve());
        }
    }
    Ok(Report::new(table, plot))
}
