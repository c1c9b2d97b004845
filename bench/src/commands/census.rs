//! `plybound-bench census`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, report::Report, studies};

use super::subject::Study;

#[derive(clap::Args)]
pub struct Arguments {
    /// Stop at this depth, not at the longest line
    #[arg(long)]
    depth: Option<u8>,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::census(lab, &boards, self.depth)?)
    }
}
