//! `plybound-bench budget`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, Phase, report::Report, studies};

use super::subject::{Study, provers};

#[derive(clap::Args)]
pub struct Arguments {
    /// Which positions of each board to use
    #[arg(long, value_enum, default_value = "deep")]
    positions: Phase,
    /// Add the certificates that keep their table between iterations
    #[arg(long)]
    keep: bool,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::budget(lab, &boards, &provers(&boards, self.keep), self.positions)?)
    }
}
