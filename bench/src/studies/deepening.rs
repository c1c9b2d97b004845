//! Whether deepening to a depth is cheaper than searching it directly.

use plybound::{Driver, EngineOptions, Game, Status};

use crate::{
    Board, Error, Lab, progress,
    report::{Axis, Cell, Plot, Report, Table},
    row,
};

/// Scores each board's starts at every depth up to `max_depth` in three ways: directly, by
/// deepening with full windows, and by deepening with aspiration windows. Stops at the first depth
/// where some search needs over `nodes`.
///
/// # Errors
/// If a search cannot have its memory, or depth 1 is already over the budget.
pub fn deepening<G: Game + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    max_depth: u8,
    nodes: u64,
) -> Result<Report, Error> {
    let title = "Positions expanded to finish a depth, all iterations included";
    let mut table = Table::new(title, ["board", "depth", "starts", "direct", "deepened"])
        .with_columns(["aspiration", "deepened_ratio", "aspiration_ratio", "cheaper_on"]);
    let (x, y) = (Axis::Whole("depth"), Axis::Linear("cost over the direct search's"));
    let mut plot = Plot::new("Deepening beside searching a depth directly", x, y);

    for board in boards {
        board.first()?;
        let bar = progress(&board.name, 3 * usize::from(max_depth) * board.starts.len());
        let mut spend = |options: EngineOptions| -> Result<Option<Vec<u64>>, Error> {
            let costs = bar.wrap_iter(board.starts.iter()).map(|game| {
                let choice = lab.choose(game, options.nodes(nodes))?;
                Ok((choice.status != Status::OutOfNodes).then_some(choice.stats.nodes))
            });
            costs.collect()
        };
        let mut rows = 0;
        for depth in 1..=max_depth {
            let [full, narrow] =
                [Driver::Full, Driver::Aspiration].map(|d| EngineOptions::new(d).max_depth(depth));
            let Some(direct) = spend(full.first_depth(depth))? else { break };
            let Some(deepened) = spend(full)? else { break };
            let Some(aspiration) = spend(narrow)? else { break };

            let cheaper = deepened.iter().zip(&direct).filter(|(own, rival)| own < rival).count();
            let totals = [direct, deepened, aspiration].map(|costs| costs.iter().sum::<u64>());
            let ratio = |total: u64| Cell::ratio(total as f64, totals[0] as f64, 2);
            let label = row![&board.name, depth, board.starts.len()].into_iter();
            let beside = row![ratio(totals[1]), ratio(totals[2]), cheaper];
            table.push(label.chain(totals.map(Cell::from)).chain(beside));
            rows += 1;
        }
        if rows == 0 {
            return Err(board.lacks(format!("depth up to {max_depth} that fits in {nodes} nodes")));
        }
        for name in ["deepened", "aspiration"] {
            let points = table.points("depth", &format!("{name}_ratio"), rows);
            plot.line(board.line_name(boards, name), points);
        }
    }
    Ok(Report::new(table, plot))
}
