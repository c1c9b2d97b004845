//! An analysis as scripts see it. The names and meanings of these fields are a promise.

use plybound::{Answer, Certificate, MarginBounds, Score, Witness};
use plybound_check::Summary;
use serde::{Serialize, Serializer};

use crate::{Analysis, Assessment, Chooser, Cost, RankedLine, Stop, Verified};

#[derive(Serialize)]
struct Record<'r> {
    position: &'r str,
    verdict: String,
    proved: bool,
    r#move: Option<&'r str>,
    plies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_within: Option<Option<bool>>,
    #[serde(flatten)]
    margin: Option<Margin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<Option<u16>>,
    depth: Option<u16>,
    #[serde(flatten)]
    cost: Cost,
    stopped: Option<Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Bounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<Chooser>,
    #[serde(flatten)]
    choice: Option<Choice<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'r [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Move<'r>>>,
    /// An interrupted count is null, lest it be taken for the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    leaves: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<ProofSize>,
}

#[derive(Serialize)]
struct ProofSize {
    positions: u64,
    steps: u64,
    knowledge_steps: u64,
    table_steps: u64,
    bytes: u64,
}

impl From<&Summary> for ProofSize {
    fn from(summary: &Summary) -> Self {
        let Summary { positions, steps, knowledge_steps, table_steps, bytes, .. } = *summary;
        Self { positions, steps, knowledge_steps, table_steps, bytes }
    }
}

#[derive(Serialize)]
struct Verification<'r> {
    game: &'r str,
    position: &'r str,
    verdict: String,
    margin: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<u16>,
    verified: bool,
    proof: ProofSize,
    #[serde(skip_serializing_if = "Option::is_none")]
    audit: Option<AuditCounts<'r>>,
    trusted: Vec<&'static str>,
}

#[derive(Serialize)]
struct AuditCounts<'r> {
    sampled: u64,
    confirmed: u64,
    unfinished: u64,
    refuted: usize,
    nodes: u64,
    refutations: Vec<Refuted<'r>>,
}

#[derive(Serialize)]
struct Refuted<'r> {
    position: &'r str,
    promise: &'r str,
}

#[derive(Serialize)]
struct Choice<'r> {
    score: Option<i32>,
    playouts: Option<u32>,
    variation: &'r [String],
}

impl<'r> Choice<'r> {
    fn new(found: &Assessment, variation: &'r [String]) -> Self {
        Self { score: found.score.map(Score::value), playouts: found.playouts, variation }
    }
}

#[derive(Serialize)]
struct Move<'r> {
    r#move: &'r str,
    verdict: String,
    proved: bool,
    plies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_within: Option<Option<bool>>,
    #[serde(flatten)]
    margin: Option<Margin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<Option<u16>>,
    #[serde(flatten)]
    choice: Option<Choice<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u16>,
}

#[derive(Serialize)]
pub(crate) struct Margin {
    margin: Option<i32>,
    margin_bounds: Interval,
}

#[derive(Serialize)]
pub(crate) struct Interval {
    lower: Option<i32>,
    upper: Option<i32>,
}

impl From<MarginBounds> for Interval {
    fn from(bounds: MarginBounds) -> Self {
        Self { lower: bounds.lower(), upper: bounds.upper() }
    }
}

impl From<MarginBounds> for Margin {
    fn from(bounds: MarginBounds) -> Self {
        Self { margin: bounds.exact(), margin_bounds: bounds.into() }
    }
}

#[derive(Serialize)]
struct Bounds {
    lower: Option<Bound>,
    upper: Option<Bound>,
}

#[derive(Serialize)]
struct Bound {
    verdict: String,
    depth: u8,
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let root = &self.root;
        let win_within = |found: &Assessment| self.deadline.map(|_| found.win_within);
        let nimber = |found: &Assessment| self.asks_nimber.then_some(found.nimber);
        let bound = |by: Witness| Bound { verdict: by.verdict.to_string(), depth: by.depth };
        let certificate = Some(root.certificate).filter(|found| *found != Certificate::default());
        let record = |name, found: &Assessment| Move {
            r#move: name,
            verdict: verdict_name(found.answer),
            proved: found.is_proved(),
            plies: found.plies,
            win_within: win_within(found),
            margin: found.margin.map(Margin::from),
            nimber: nimber(found),
            choice: None,
            depth: None,
        };
        let all =
            self.moves.as_ref().map(|moves| moves.iter().map(|(name, found)| record(name, found)));
        let best = self.ranking.as_ref().map(|ranking| {
            ranking.iter().map(|RankedLine { found, variation }| Move {
                choice: Some(Choice::new(found, variation)),
                depth: found.depth,
                ..record(found.best_move.as_deref().unwrap_or_default(), found)
            })
        });
        let moves = all.map(Iterator::collect).or(best.map(Iterator::collect));
        let proof = self.proof.as_ref().and_then(|written| written.as_ref().ok());
        let record = Record {
            position: &self.position,
            verdict: verdict_name(root.answer),
            proved: root.is_proved(),
            r#move: root.best_move.as_deref(),
            plies: root.plies,
            win_within: win_within(root),
            margin: root.margin.map(Margin::from),
            nimber: nimber(root),
            depth: root.depth,
            cost: self.cost,
            stopped: self.stopped,
            certificate: certificate.map(|found| Bounds {
                lower: found.lower.map(bound),
                upper: found.upper.map(bound),
            }),
            search: self.chooser,
            choice: self.variation.as_deref().map(|variation| Choice::new(root, variation)),
            solution: self.solution.as_deref(),
            moves,
            leaves: self.leaves.map(|leaves| self.stopped.is_none().then_some(leaves)),
            proof: proof.map(ProofSize::from),
        };
        record.serialize(serializer)
    }
}

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let audit = self.audit.as_ref().map(|report| AuditCounts {
            sampled: report.sampled,
            confirmed: report.confirmed,
            unfinished: report.unfinished,
            refuted: report.refuted.len(),
            nodes: report.nodes,
            refutations: (report.refuted.iter())
                .map(|it| Refuted { position: &it.position, promise: &it.promise })
                .collect(),
        });
        let sources = [
            ("bounds", self.trusts_bounds()),
            ("tables", self.trusts_tables()),
            ("splitting", self.trusts_splitting()),
        ];
        let record = Verification {
            game: &self.claim.game,
            position: &self.claim.position,
            verdict: self.claim.verdict.to_string(),
            margin: self.claim.margin,
            nimber: self.claim.nimber,
            verified: audit.as_ref().is_none_or(|audit| audit.refuted == 0),
            proof: ProofSize::from(&self.summary),
            audit,
            trusted: sources.into_iter().filter(|source| source.1).map(|source| source.0).collect(),
        };
        record.serialize(serializer)
    }
}

pub(crate) fn verdict_name(answer: Answer) -> String {
    answer.verdict().map_or("unknown".into(), |verdict| verdict.to_string())
}
