//! `best`.

use plybound::Driver;

use crate::{
    args::{Best, Resources},
    budget::Budget,
    console::Console,
    erased::{Findings, Kind, Position, Searcher, Setup},
    error::Result,
    report::{Report, prose},
    task::{Desk, Task},
};

/// The budget when none is given: about a second, and unlike a second the same on every machine.
const DEFAULT_NODES: u64 = 5_000_000;

impl Task for Best {
    fn answer(&self, position: &dyn Position, desk: &mut Desk) -> Result<Report> {
        let options = self.strength.options(self.driver.map_or(Driver::default(), Driver::from));
        let kind = Kind::Scored(options.history(0));
        let setup = Setup { kind, plain: false, size: self.resources.size() };
        let mut search = position.searcher(setup, &mut desk.pages)?;
        think(&mut *search, &self.resources, self.depth, desk.console, desk.narrates)
    }
}

/// Chooses a move at the root. With `narrates`, prints a line for each iteration.
pub fn think(
    search: &mut dyn Searcher,
    resources: &Resources,
    depth: Option<u8>,
    console: &Console,
    narrates: bool,
) -> Result<Report> {
    let unlimited = resources.time.is_none() && depth.is_none();
    let nodes = resources.nodes.or(unlimited.then_some(DEFAULT_NODES));
    let mut budget = Budget::new(nodes, resources.time, console);
    let progress = |findings: &Findings| (findings.depth, findings.score);

    search.start(budget.limit(depth));
    let (mut seen, mut line) = (progress(&search.findings()), Vec::new());
    let stopped = budget.watch(search, |search| {
        let findings = search.findings();
        if seen != progress(&findings) {
            (seen, line) = (progress(&findings), search.variation());
            if narrates {
                console.print(&prose::iteration(&findings, search.stats().nodes, &line))?;
            }
        }
        Ok(())
    })?;

    // An unfinished iteration may have found a better move, or overwritten the line in the table.
    let findings = search.findings();
    if stopped.is_none() || line.first() != findings.best_move.as_ref() {
        line = search.variation();
    }
    if line.is_empty() {
        line.extend(findings.best_move.clone());
    }
    let cost = budget.cost(search.bytes());
    Ok(Report { findings, cost, stopped, variation: Some(line), ..Report::default() })
}
