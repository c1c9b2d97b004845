//! Reports for people.

use indicatif::HumanCount;
use plybound::{Answer, Verdict};
use plybound_check::Summary;

use super::Report;
use crate::{
    budget::{Cost, Stop},
    erased::{Findings, Position},
};

/// The board with the move marked, and then a fact on each line.
pub fn page(position: &dyn Position, report: &Report) -> String {
    let findings = &report.findings;
    let mover = position.player_name(position.mover());
    let turn = if position.outcome().is_some() { "game over, for" } else { "to move:" };
    let mut facts = vec![("position", format!("{position} ({turn} {mover})"))];
    facts.extend(results(report));
    facts.extend(findings.depth.map(|depth| ("depth", depth.to_string())));
    facts.extend(certificate(findings).map(|bounds| ("certificate", bounds)));

    let Cost { nodes, memory_bytes, seconds, table_hits, evictions } = report.cost;
    facts.push(("searched", format!("{} in {seconds:.3} s", counted(nodes, "position"))));
    if report.leaves.is_none() {
        let (hits, evictions) = (counted(table_hits, "table hit"), counted(evictions, "eviction"));
        let bytes = counted(memory_bytes as u64, "byte");
        facts.push(("memory", format!("{bytes}, {hits}, {evictions}")));
    }
    if let Some(summary) = &report.proof {
        facts.push(("proof", format!("{}, {}", counted(summary.bytes, "byte"), proof(summary))));
    }

    let mut page = position.picture(findings.best_move.as_deref()) + "\n";
    page.extend(facts.iter().map(|(label, fact)| format!("{label:<13}{fact}\n")));
    page + &moves(report)
}

/// One line, for one of many positions; and one more for each move.
pub fn summary(position: &dyn Position, report: &Report) -> String {
    let facts = results(report).into_iter().map(|(label, fact)| match label {
        "verdict" | "stopped" => format!("{fact}; "),
        _ => format!("{label} {fact}; "),
    });
    let (facts, nodes) = (String::from_iter(facts), counted(report.cost.nodes, "position"));
    format!("{position}: {facts}{nodes}\n{}", moves(report))
}

pub fn iteration(findings: &Findings, nodes: u64, line: &[String]) -> String {
    let depth = findings.depth.map_or("-".into(), |depth| depth.to_string());
    let score = findings.score.map_or("no win yet".into(), |score| score.to_string());
    let (nodes, line) = (HumanCount(nodes).to_string(), line.join(" "));
    format!("depth {depth:>3}  {score:>10}  {nodes:>13} positions  {line}\n")
}

/// Such as "win in 27 plies, proved".
pub fn verdict(findings: &Findings) -> String {
    match (findings.answer, findings.plies) {
        (Answer::Proved(verdict), Some(1)) => format!("{verdict} in 1 ply, proved"),
        (Answer::Proved(verdict), Some(plies)) => format!("{verdict} in {plies} plies, proved"),
        (Answer::Proved(verdict), None) => format!("{verdict}, proved"),
        (Answer::Guess(verdict), _) => format!("{verdict}, a guess"),
        (Answer::Unknown, _) => "unknown".into(),
    }
}

/// The size of a proof, and what it rests on.
pub fn proof(summary: &Summary) -> String {
    let basis = match summary.knowledge_steps {
        0 => "it rests on the rules alone".into(),
        steps => format!("the game's static knowledge settles {}", counted(steps, "step")),
    };
    let (positions, steps) =
        (counted(summary.positions, "position"), counted(summary.steps, "step"));
    format!("{positions}, {steps}; {basis}")
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

fn results(report: &Report) -> Vec<(&'static str, String)> {
    let findings = &report.findings;
    let mut facts = vec![match (report.leaves, report.stopped) {
        (Some(leaves), None) => ("leaves", leaves.to_string()),
        (Some(leaves), Some(_)) => ("leaves", format!("at least {leaves}")),
        (None, _) => ("verdict", verdict(findings)),
    }];
    facts.extend(findings.best_move.clone().map(|mv| ("move", mv)));
    if report.variation.is_some() && findings.answer == Answer::Unknown {
        facts.extend(findings.score.map(|score| ("score", score.to_string())));
    }
    if let Some(line) = report.solution.as_ref().or(report.variation.as_ref())
        && !line.is_empty()
    {
        let is_cut_short = findings.plies.is_some_and(|plies| line.len() < plies.into());
        facts.push(("line", line.join(" ") + if is_cut_short { " ..." } else { "" }));
    }
    let stopped = report.stopped.map(|stop| match stop {
        Stop::Nodes => "out of nodes",
        Stop::Time => "out of time",
        Stop::Plies => "out of plies",
        Stop::Interrupt => "interrupted",
    });
    facts.extend(stopped.map(|reason| ("stopped", reason.into())));
    facts
}

fn certificate(findings: &Findings) -> Option<String> {
    let lower = findings.certificate.lower.filter(|bound| bound.verdict > Verdict::Loss);
    let upper = findings.certificate.upper.filter(|bound| bound.verdict < Verdict::Win);
    let bounds = [("at least", lower), ("at most", upper)].into_iter().filter_map(|(side, by)| {
        by.map(|by| format!("{side} a {} at depth {}", by.verdict, by.depth))
    });
    bounds.reduce(|lower, upper| format!("{lower}, {upper}"))
}

fn moves(report: &Report) -> String {
    let moves = report.moves.as_deref().unwrap_or_default();
    let width = moves.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    moves.iter().map(|(name, found)| format!("  {name:<width$}  {}\n", verdict(found))).collect()
}
