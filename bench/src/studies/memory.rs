//! What each method costs when bytes are the budget that binds.

use std::iter;

use plybound::{Game, Solver};
use plybound_host::{MemoryError, Size};

use super::costs::{Costs, Trial};
use crate::{
    Board, Error, Lab, Prover,
    report::{Axis, Plot, Report, Table},
    row,
};

/// One bucket of the narrowest entries.
const SMALLEST_TABLE: usize = 64;
/// A table with no room for one bucket stores nothing, so it never evicts either.
const HOLDS_A_BUCKET: usize = 1 << 10;

/// Runs each prover on each board's starts, within `nodes` each, with no table and then with
/// tables that double until none evicts or the lab's memory is reached. The other provers are
/// compared with the first.
///
/// # Errors
/// If the game's keys are hashed, or two proofs disagree.
pub fn memory<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    provers: &[Prover<G>],
    nodes: u64,
) -> Result<Report, Error> {
    let (rival, others) = provers.split_first().ok_or(Error::NoProvers)?;
    let names = |provers: &[Prover<G>]| provers.iter().map(|p| p.name.clone()).collect::<Vec<_>>();
    let mut budgets: Vec<_> = (0..4).rev().map(|power| (nodes / 10u64.pow(power)).max(1)).collect();
    budgets.dedup();

    let title = format!("Positions expanded; a dash where some start has no proof within {nodes}");
    let mut table =
        Table::new(title, ["board", "table_bytes", "memory_bytes"]).with_columns(names(provers));
    let title = format!("Starts proved for less than {} spends in the same memory", rival.name);
    let mut cheaper =
        Table::new(title, ["board", "table_bytes", "starts"]).with_columns(names(others));
    let title = "Least memory_bytes that prove every start within a node budget";
    let mut least = Table::new(title, ["board", "method"])
        .with_columns(budgets.iter().map(|budget| format!("within_{budget}")));
    let (x, y) = (Axis::Bytes("table size"), Axis::Log("positions expanded"));
    let mut plot = Plot::new("The cost of a proof, by memory", x, y);

    for board in boards {
        let needs = board.starts.iter().map(|game| Solver::<G, _>::needs(game.limits()).bytes);
        let frames = needs.max().unwrap_or(0);
        let runs = sweep(lab, board, provers, nodes, frames)?;
        for (bytes, all) in &runs {
            let totals = all.iter().map(|costs| costs.total().into());
            table.push(row![&board.name, *bytes, bytes + frames].into_iter().chain(totals));
            let wins = all[1..].iter().map(|costs| costs.cheaper_than(&all[0]).into());
            cheaper.push(row![&board.name, *bytes, board.starts.len()].into_iter().chain(wins));
        }
        for (index, prover) in provers.iter().enumerate() {
            let enough = budgets.iter().map(|&budget| {
                let proves_all = |all: &[Costs]| all[index].within(budget) == board.starts.len();
                runs.iter().find(|(_, all)| proves_all(all)).map(|(bytes, _)| bytes + frames).into()
            });
            least.push(row![&board.name, &prover.name].into_iter().chain(enough));
            let points = table.points("table_bytes", &prover.name, runs.len());
            plot.line(board.line_name(boards, &prover.name), points);
        }
    }
    Ok(Report { table, details: vec![cheaper, least], plot })
}

/// Each table size tried, with each prover's costs. `frames` is the bytes needed beside the table.
fn sweep<G: Game + Clone>(
    lab: &mut Lab,
    board: &Board<G>,
    provers: &[Prover<G>],
    nodes: u64,
    frames: usize,
) -> Result<Vec<(usize, Vec<Costs>)>, Error> {
    let largest = match lab.size {
        Size::Memory(given) => {
            given.checked_sub(frames).ok_or(MemoryError::TooSmall { given, least: frames })?
        }
        Size::Table(bytes) => bytes,
        _ => usize::MAX,
    };
    let mut trial = Trial::of_starts(board)?;
    let mut runs = Vec::new();
    let doubling = iter::successors(Some(SMALLEST_TABLE), |bytes| bytes.checked_mul(2));
    for bytes in iter::once(0).chain(doubling).take_while(|&bytes| bytes <= largest) {
        let all = trial.run(lab, provers, Size::Table(bytes), nodes)?;
        let is_ample = bytes >= HOLDS_A_BUCKET && all.iter().all(|costs| !costs.evicted);
        runs.push((bytes, all));
        if is_ample {
            break;
        }
    }
    Ok(runs)
}
