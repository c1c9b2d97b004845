//! `plybound-bench margins`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, Phase, report::Report, studies};

use super::subject::Study;

#[derive(clap::Args)]
pub struct Arguments {
    /// Which positions of each board to use
    #[arg(long, value_enum, default_value = "all")]
    positions: Phase,
    /// Stop at this depth, not at the longest line
    #[arg(long)]
    depth: Option<u8>,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::margins(lab, &boards, self.positions, self.depth)?)
    }
}
