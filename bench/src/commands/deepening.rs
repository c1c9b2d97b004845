//! `plybound-bench deepening`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, report::Report, studies};

use super::subject::{NodeBudget, Study};

#[derive(clap::Args)]
pub struct Arguments {
    /// The deepest search
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..255))]
    depth: u8,
    #[command(flatten)]
    budget: NodeBudget,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::deepening(lab, &boards, self.depth, self.budget.nodes)?)
    }
}
