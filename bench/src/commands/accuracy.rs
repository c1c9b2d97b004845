//! `plybound-bench accuracy`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Guess, Lab, report::Report, studies};

use super::subject::Study;

#[derive(clap::Args)]
pub struct Arguments {
    /// What the search assumes at the cut
    #[arg(long, value_enum, default_value = "count")]
    guess: Guess,
    /// Stop at this depth, not at the longest line
    #[arg(long)]
    depth: Option<u8>,
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::accuracy(lab, &boards, self.guess, self.depth)?)
    }
}
