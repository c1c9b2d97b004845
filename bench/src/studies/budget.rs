//! How many proofs arrive within each node budget.

use plybound::Game;

use super::costs::{Trial, curves};
use crate::{
    Board, Error, Lab, Phase, Population, Prover,
    report::{Report, Table},
    row,
};

const BUDGETS: [u64; 9] = [16, 32, 64, 128, 256, 512, 1024, 2048, 4096];
const PERCENTILES: [usize; 5] = [10, 25, 75, 90, 99];

/// Proves every position of each board's `phase` by each prover, and checks each proof against the
/// truth. The other provers are compared with the first.
///
/// # Errors
/// If a board is too large to enumerate or has no such positions, a proof is wrong, or a search
/// loses itself in endless play.
pub fn budget<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    provers: &[Prover<G>],
    phase: Phase,
) -> Result<Report, Error> {
    let rival = &provers.first().ok_or(Error::NoProvers)?.name;
    let within = BUDGETS.map(|budget| format!("within_{budget}"));
    let mut table = Table::new(format!("Cost of proving {phase}"), ["board", "method"])
        .with_columns(["positions", "total", "median", "worst"])
        .with_columns(&within);
    let mut spread =
        Table::new(format!("Percentiles, and cost beside {rival}"), ["board", "method"])
            .with_columns(PERCENTILES.map(|percent| format!("p{percent}")))
            .with_columns(["typical_ratio", "cheaper_on"]);
    let title = format!("Proofs that arrive within a budget where {rival} has none");
    let mut ahead = Table::new(title, ["board", "method"]).with_columns(&within);
    let mut plot = curves();

    for board in boards {
        let population = Population::of(lab, board)?;
        let chosen = population.in_phase(phase)?.into_iter();
        let positions = chosen.map(|index| &population.positions()[index]);
        let known = positions.map(|position| (&position.game, Some(position.truth)));
        let all = Trial::to_the_end(&board.name, known).run(
            lab,
            provers,
            lab.size,
            population.patience(),
        )?;
        for (index, (prover, costs)) in provers.iter().zip(&all).enumerate() {
            let label = || row![&board.name, &prover.name].into_iter();
            let (median, worst) = (costs.percentile(50), costs.percentile(100));
            let summary = row![costs.positions(), costs.total(), median, worst];
            table.push(label().chain(summary).chain(BUDGETS.map(|b| costs.within(b).into())));
            let percentiles = PERCENTILES.map(|percent| costs.percentile(percent));
            let beside = row![costs.ratio_to(&all[0]), costs.cheaper_than(&all[0])];
            spread.push(label().chain(percentiles).chain(beside));
            if index > 0 {
                ahead.push(label().chain(BUDGETS.map(|b| costs.ahead_of(&all[0], b).into())));
            }
            plot.line(board.line_name(boards, &prover.name), costs.curve());
        }
    }
    Ok(Report { table, details: vec![spread, ahead], plot })
}
