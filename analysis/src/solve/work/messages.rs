//! What a manager and its worker say to each other. Both come from one release, so none of it is a promise.
//!
//! A *value* is the mover's margin if that is the question, and otherwise 1, 0 or −1 for the verdict.

use std::path::PathBuf;

use plybound::{Bounds, MarginBounds};
use serde::{Deserialize, Serialize};

use crate::Assessment;

/// What the manager wants next.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Request {
    /// In order, as far as the time goes and each ends as expected.
    pub(super) jobs: Vec<Job>,
    /// Lines after which the legal moves are wanted.
    pub(super) lists: Vec<Vec<String>>,
    /// Only the first request decides this.
    pub(super) keeps_table: bool,
    /// For a slice, and for a job that is run whole.
    pub(super) seconds: f64,
    pub(super) job_seconds: f64,
    /// A result that cost so many nodes goes to the other workers.
    pub(super) shared_nodes: u64,
    /// A position of the open line that has cost fewer is not worth splitting.
    pub(super) split_nodes: u64,
    pub(super) wants_a_guess: bool,
}

/// Is the value after this `line` of moves at least `least`?
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Job {
    pub line: Vec<String>,
    pub least: i32,
    /// The answer for which the next job is still wanted.
    pub expects: bool,
    pub proof: Option<PathBuf>,
}

/// What the worker has found.
#[derive(Debug, Default, Serialize)]
pub struct Reply {
    pub(super) spelling: String,
    /// One for each job that it has worked on. Only the last can be open.
    pub(super) findings: Vec<Finding>,
    pub(super) lists: Vec<Vec<Move>>,
    pub(super) keeps_table: bool,
    /// Workers may exchange entries only if they have the same number here.
    pub keys: Option<u64>,
    /// At the root's value.
    pub(super) guess: Option<i32>,
}

impl Reply {
    /// The positions that were expanded for it.
    pub fn nodes(&self) -> u64 {
        self.findings.iter().map(|finding| finding.nodes).sum()
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Finding {
    pub spelling: String,
    /// Proved bounds on the value, and the move that achieves the lower.
    pub lower: Option<i32>,
    pub upper: Option<i32>,
    pub r#move: Option<String>,
    /// Whether the time ended first. If not, and the bounds do not answer the job, no time would help.
    pub is_open: bool,
    /// The line in hand, from the job's position on.
    pub splits: Vec<Split>,
    pub nodes: u64,
    pub seconds: f64,
}

impl Finding {
    /// `verdicts` is what is proved short of a verdict.
    pub fn of(found: &Assessment, verdicts: Bounds, is_for_margin: bool) -> Self {
        let (lower, upper) = if is_for_margin {
            let margin = found.margin.unwrap_or(MarginBounds::UNKNOWN);
            (margin.lower(), margin.upper())
        } else {
            let proved = found.answer.proved();
            let [lower, upper] =
                [verdicts.lower(), verdicts.upper()].map(|it| proved.unwrap_or(it) as i32);
            // These two say nothing by themselves.
            (
                Some(lower).filter(|&it| it > -1 || upper == -1),
                Some(upper).filter(|&it| it < 1 || lower == 1),
            )
        };
        Self { lower, upper, r#move: found.best_move.clone(), ..Self::default() }
    }

    /// Whether the value is at least `least`, if the bounds say.
    pub fn answer(&self, least: i32) -> Option<bool> {
        let reaches = self.lower.is_some_and(|lower| lower >= least);
        (reaches || self.upper.is_some_and(|upper| upper < least)).then_some(reaches)
    }
}

#[derive(Debug, Serialize)]
pub struct Split {
    /// The one in hand, those that wait, and then the rest.
    pub moves: Vec<Move>,
    /// How many of them the search still means to try.
    pub candidates: usize,
    /// The value is no better than the best of this and those candidates.
    pub ceiling: Option<i32>,
    pub failures: usize,
    pub nodes: u64,
}

#[derive(Debug, Serialize)]
pub struct Move {
    pub r#move: String,
    pub position: String,
    pub moves_again: bool,
    /// A hash that symmetric positions share.
    pub twin: u32,
}
