//! The answer for one position, and its two forms.

pub mod json;
pub mod prose;

use plybound::Answer;
use plybound_check::Summary;

use crate::{
    budget::{Cost, Stop},
    erased::Findings,
    error::Exit,
};

/// The parts that a subcommand or an option does not ask for are `None`.
#[derive(Default)]
pub struct Report {
    pub findings: Findings,
    pub cost: Cost,
    pub stopped: Option<Stop>,
    pub exit: Exit,
    pub variation: Option<Vec<String>>,
    /// Empty where the distance is not known.
    pub solution: Option<Vec<String>>,
    pub moves: Option<Vec<(String, Findings)>>,
    pub leaves: Option<u64>,
    /// Of the proof file, once it is written.
    pub proof: Option<Summary>,
}

impl Default for Findings {
    fn default() -> Self {
        Self::of(Answer::Unknown)
    }
}

fn verdict_name(answer: Answer) -> String {
    answer.verdict().map_or("unknown".into(), |verdict| verdict.to_string())
}
