//! `plybound-bench census`.

use anyhow::Result;
use plybound::Notation;
use plybound_bench::{Board, Lab, report::Report, studies};

use super::{
    output::Output,
    subject::{PlainSubject, Study},
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: PlainSubject,
    /// Stop at this depth, not at the longest line
    #[arg(long)]
    depth: Option<u8>,
    #[command(flatten)]
    output: Output,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        self.output.emit(&self.subject.run(self)?)
    }
}

impl Study for Arguments {
    fn study<G: Notation + Clone>(&self, lab: &mut Lab, boards: Vec<Board<G>>) -> Result<Report> {
        Ok(studies::census(lab, &boards, self.depth)?)
    }
}
