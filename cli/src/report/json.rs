//! Reports for scripts. The names and meanings of these fields are a promise.

use plybound::{Certificate, Score, Witness};
use plybound_check::Summary;
use serde::Serialize;

use super::{Report, verdict_name};
use crate::{
    budget::{Cost, Stop},
    erased::Position,
};

#[derive(Serialize)]
struct Record<'r> {
    position: String,
    verdict: String,
    proved: bool,
    r#move: Option<&'r str>,
    plies: Option<u16>,
    depth: Option<u16>,
    #[serde(flatten)]
    cost: Cost,
    stopped: Option<Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Bounds>,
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
    bytes: u64,
}

#[derive(Serialize)]
struct Choice<'r> {
    score: Option<i32>,
    variation: &'r [String],
}

#[derive(Serialize)]
struct Move<'r> {
    r#move: &'r str,
    verdict: String,
    proved: bool,
    plies: Option<u16>,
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

#[derive(Serialize)]
struct BadLine<'r> {
    line: u64,
    error: &'r str,
}

pub fn answer(position: &dyn Position, report: &Report) -> String {
    let findings = &report.findings;
    let bound = |by: Witness| Bound { verdict: by.verdict.to_string(), depth: by.depth };
    let certificate = Some(findings.certificate).filter(|found| *found != Certificate::default());
    let moves = report.moves.as_ref().map(|moves| {
        let records = moves.iter().map(|(name, findings)| Move {
            r#move: name,
            verdict: verdict_name(findings.answer),
            proved: findings.is_proved(),
            plies: findings.plies,
        });
        records.collect()
    });
    let score = findings.score.map(Score::value);
    line(&Record {
        position: position.to_string(),
        verdict: verdict_name(findings.answer),
        proved: findings.is_proved(),
        r#move: findings.best_move.as_deref(),
        plies: findings.plies,
        depth: findings.depth,
        cost: report.cost,
        stopped: report.stopped,
        certificate: certificate
            .map(|found| Bounds { lower: found.lower.map(bound), upper: found.upper.map(bound) }),
        choice: report.variation.as_deref().map(|variation| Choice { score, variation }),
        solution: report.solution.as_deref(),
        moves,
        leaves: report.leaves.map(|leaves| report.stopped.is_none().then_some(leaves)),
        proof: report.proof.map(|Summary { positions, steps, knowledge_steps, bytes, .. }| {
            ProofSize { positions, steps, knowledge_steps, bytes }
        }),
    })
}

pub fn bad_line(number: u64, error: &str) -> String {
    line(&BadLine { line: number, error })
}

fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("every key is a string") + "\n"
}
