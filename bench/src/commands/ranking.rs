//! `plybound-bench ranking`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, report::Report, studies};

use super::subject::{NodeBudget, Study, provers};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    budget: NodeBudget,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::ranking(lab, &boards, &provers(&boards, true), self.budget.nodes)?)
    }
}
