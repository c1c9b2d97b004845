//! `perft`.

use crate::{
    args::Perft,
    budget::Budget,
    erased::Position,
    error::{Exit, Result},
    report::Report,
    task::{Desk, Task},
};

impl Task for Perft {
    fn answer(&self, position: &dyn Position, desk: &mut Desk) -> Result<Report> {
        let mut budget = Budget::new(None, None, desk.console);
        let mut counter = position.counter(self.depth);
        let stopped = budget.run(&mut *counter)?;
        let cost = budget.cost(counter.bytes());
        let mut report =
            Report { cost, stopped, leaves: Some(counter.leaves()), ..Report::default() };
        match stopped {
            None => report.findings.depth = Some(self.depth.into()),
            Some(_) => report.exit = Exit::Unfinished,
        }
        Ok(report)
    }
}
