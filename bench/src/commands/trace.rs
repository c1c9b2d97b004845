//! `plybound-bench trace`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, report::Report, studies};

use super::subject::{NodeBudget, Study};

#[derive(clap::Args)]
pub struct Arguments {
    /// Stop at this depth
    #[arg(long, default_value_t = u8::MAX, hide_default_value = true)]
    depth: u8,
    #[command(flatten)]
    budget: NodeBudget,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::trace(lab, &boards, self.depth, self.budget.nodes)?)
    }
}
