//! `plybound-bench memory`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, report::Report, studies};

use super::subject::{Contest, Study};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    contest: Contest,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::memory(
            lab,
            &boards,
            &self.contest.provers(&boards)?,
            self.contest.budget.nodes,
        )?)
    }
}
