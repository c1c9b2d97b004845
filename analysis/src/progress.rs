//! How far a search has got.

use plybound::{MarginBounds, Verdict};
use serde::{Serialize, Serializer};

/// The state of a search for a verdict, a length or a margin. It serialises to a line of the
/// command's `--progress`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// Wall-clock time since the question was put.
    pub seconds: f64,
    /// The positions expanded in that time.
    pub nodes: u64,
    /// A rough guess at those that the pass in hand still needs.
    pub nodes_left: Option<u64>,
    /// With [`all_moves`](crate::Solve::all_moves), the move after which the `line` starts.
    pub after: Option<String>,
    /// The depth of the last finished iteration.
    pub depth: Option<u16>,
    /// What is proved of the margin where the `line` starts, if that is the question.
    #[serde(rename = "margin_bounds", skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "interval")]
    pub margin: Option<MarginBounds>,
    /// The line in hand: with several threads, the first one's. Only a depth-first search has one.
    pub line: Vec<Step>,
}

/// One position of the line in hand. Moves that the game prunes, and some that took no search, are
/// in neither list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The move being searched.
    pub r#move: String,
    /// Roughly how many positions have been expanded since the search came to this one.
    pub nodes: u64,
    /// The moves that have been searched, and have not settled the position.
    pub settled: Vec<String>,
    /// The moves still to come, in the order in which the search now means to try them.
    pub waiting: Vec<String>,
    /// If it is proved, a ceiling on all other moves: the mover's verdict is no better than the best
    /// of this and the verdicts of `move` and the `waiting` moves.
    #[serde(serialize_with = "verdict")]
    pub others_at_most: Option<Verdict>,
}

fn verdict<S: Serializer>(verdict: &Option<Verdict>, serializer: S) -> Result<S::Ok, S::Error> {
    verdict.map(|verdict| verdict.to_string()).serialize(serializer)
}

fn interval<S: Serializer>(
    bounds: &Option<MarginBounds>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    bounds.map(crate::json::Interval::from).serialize(serializer)
}
