//! An analysis for people.

use indicatif::HumanCount;
use plybound::{Answer, MarginBounds, Verdict};
use plybound_analysis::{Analysis, Assessment, Chooser, Cost, Position, RankedLine, Stop};
use plybound_check::{AuditReport, Summary};

/// What goes under the board: a fact on each line.
pub fn page(position: &Position, analysis: &Analysis) -> String {
    let found = &analysis.root;
    let mover = position.player_name(position.mover());
    let turn = if position.outcome().is_some() { "game over, for" } else { "to move:" };
    let mut facts = vec![("position", format!("{position} ({turn} {mover})"))];
    facts.extend(results(analysis));
    facts.extend(found.depth.map(|depth| ("depth", depth.to_string())));
    facts.extend(certificate(found).map(|bounds| ("certificate", bounds)));

    let Cost { memory_bytes, table_hits, evictions, .. } = analysis.cost;
    facts.push(("searched", searched(&analysis.cost)));
    if analysis.leaves.is_none() {
        let (hits, evictions) = (counted(table_hits, "table hit"), counted(evictions, "eviction"));
        let bytes = counted(memory_bytes as u64, "byte");
        facts.push(("memory", format!("{bytes}, {hits}, {evictions}")));
    }
    format!("\n{}{}", self::facts(&facts), moves(analysis))
}

pub fn searched(cost: &Cost) -> String {
    format!("{} in {:.3} s", counted(cost.nodes, "position"), cost.seconds)
}

/// A line for each, under its label.
pub fn facts(facts: &[(&str, String)]) -> String {
    facts.iter().map(|(label, text)| fact(label, text)).collect()
}

/// Each `option` in backquotes becomes --option.
pub fn with_dashes(message: &str) -> String {
    let parts = message.split('`').zip(["", "--"].into_iter().cycle());
    parts.flat_map(|(part, dashes)| [dashes, part]).collect()
}

/// The line that follows a page once its proof is written.
pub fn proof_fact(analysis: &Analysis) -> String {
    let Some(Ok(summary)) = &analysis.proof else { return String::new() };
    fact("proof", &format!("{}, {}", counted(summary.bytes, "byte"), proof(summary)))
}

fn fact(label: &str, text: &str) -> String {
    format!("{label:<13}{text}\n")
}

/// One line, for one of many positions; and one more for each move.
pub fn summary(analysis: &Analysis) -> String {
    let facts = results(analysis).into_iter().map(|(label, fact)| match label {
        "verdict" | "search" | "stopped" => format!("{fact}; "),
        _ => format!("{label} {fact}; "),
    });
    let (facts, nodes) = (String::from_iter(facts), counted(analysis.cost.nodes, "position"));
    format!("{}: {facts}{nodes}\n{}", analysis.position, moves(analysis))
}

pub fn iteration(found: &Assessment, nodes: u64, line: &[String]) -> String {
    let depth = found.depth.map_or("-".into(), |depth| depth.to_string());
    let reach = found.playouts.map_or(format!("depth {depth:>3}"), |count| {
        format!("{:>20}", counted(count.into(), "playout"))
    });
    let score = found.score.map_or("no win yet".into(), |score| score.to_string());
    let (nodes, line) = (HumanCount(nodes).to_string(), line.join(" "));
    format!("{reach}  {score:>10}  {nodes:>13} positions  {line}\n")
}

/// Such as "win in 27 plies, proved" or "loss by 6, proved".
pub fn verdict(found: &Assessment) -> String {
    let length = found.plies.map_or(String::new(), |count| format!(" in {}", plies(count)));
    let by = found.margin.and_then(MarginBounds::exact).map_or(String::new(), by_margin);
    match found.answer {
        Answer::Proved(verdict) => format!("{verdict}{by}{length}, proved"),
        Answer::Guess(verdict) => format!("{verdict}{length}, a guess"),
        Answer::Unknown => "unknown".into(),
    }
}

/// What follows a verdict with this margin.
pub fn by_margin(margin: i32) -> String {
    if margin == 0 { String::new() } else { format!(" by {}", margin.unsigned_abs()) }
}

/// What is proved of a margin that the verdict does not already give.
fn open_margin(found: &Assessment) -> Option<String> {
    let is_open =
        |margin: &MarginBounds| margin.exact().is_none() && *margin != MarginBounds::UNKNOWN;
    found.margin.filter(is_open).map(|margin| margin.to_string())
}

/// The verdict, and whether a win comes by the deadline.
fn verdict_by(found: &Assessment, deadline: Option<u8>) -> String {
    let verdict = verdict(found);
    let Some(deadline) = deadline.map(|count| plies(count.into())) else { return verdict };
    match (found.answer.verdict(), found.win_within) {
        (None, Some(false)) => format!("no win within {deadline}"),
        (Some(Verdict::Win), Some(false)) => format!("{verdict}, but no win within {deadline}"),
        (Some(Verdict::Win), Some(true)) if found.plies.is_none() => {
            format!("{verdict}, within {deadline}")
        }
        (Some(Verdict::Win), None) => format!("{verdict}, but its length is unknown"),
        _ => verdict,
    }
}

pub fn playouts(count: u32) -> String {
    counted(count.into(), "Monte Carlo playout")
}

pub fn plies(count: u16) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// The size of a proof, and what it rests on.
pub fn proof(summary: &Summary) -> String {
    let sources = [
        ("the game's static knowledge settles", summary.knowledge_steps),
        ("endgame tables settle", summary.table_steps),
    ];
    let cited = sources.into_iter().filter(|&(_, steps)| steps > 0);
    let cited = cited.map(|(source, steps)| format!("{source} {}", counted(steps, "step")));
    let cited =
        cited.chain(summary.splits.then(|| "it rests on the way in which the game splits".into()));
    let basis = cited.reduce(|one, other| format!("{one}, and {other}"));
    let basis = basis.unwrap_or_else(|| "it rests on the rules alone".into());
    let (positions, steps) =
        (counted(summary.positions, "position"), counted(summary.steps, "step"));
    let parts = Some(summary.parts).filter(|&parts| parts > 0);
    let parts = parts.map_or(String::new(), |parts| format!(" in {}", counted(parts, "part")));
    format!("{positions}, {steps}{parts}; {basis}")
}

/// A line of what an audit found.
pub fn audit(report: &AuditReport) -> String {
    if report.sampled == 0 {
        return String::new();
    }
    let [confirmed, unfinished, refuted] =
        [report.confirmed, report.unfinished, report.refuted.len() as u64].map(HumanCount);
    let sampled = counted(report.sampled, "position");
    format!(
        "audit of {sampled}: {confirmed} confirmed, {unfinished} unfinished, {refuted} refuted\n"
    )
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

fn results(analysis: &Analysis) -> Vec<(&'static str, String)> {
    let found = &analysis.root;
    let mut facts = vec![match (analysis.leaves, analysis.stopped) {
        (Some(leaves), None) => ("leaves", leaves.to_string()),
        (Some(leaves), Some(_)) => ("leaves", format!("at least {leaves}")),
        (None, _) => ("verdict", verdict_by(found, analysis.deadline)),
    }];
    if analysis.variation.is_none() || found.is_proved() {
        facts.extend(open_margin(found).map(|margin| ("margin", margin)));
    }
    facts.extend(found.nimber.map(|nimber| ("nimber", nimber.to_string())));
    facts.extend(found.best_move.clone().map(|mv| ("move", mv)));
    if analysis.variation.is_some() && found.answer == Answer::Unknown {
        facts.extend(found.score.map(|score| ("score", score.to_string())));
    }
    facts.extend(found.playouts.map(|count| ("search", playouts(count))));
    facts.extend(match analysis.chooser {
        Some(Chooser::Book) => Some(("search", "from the book".into())),
        Some(Chooser::Solver) => Some(("search", "by the solver, after the book".into())),
        _ => None,
    });
    if let Some(line) = analysis.solution.as_ref().or(analysis.variation.as_ref())
        && !line.is_empty()
    {
        let is_cut_short = found.plies.is_some_and(|plies| line.len() < plies.into());
        facts.push(("line", line.join(" ") + if is_cut_short { " ..." } else { "" }));
    }
    let stopped = analysis.stopped.map(|stop| match stop {
        Stop::Nodes => "out of nodes",
        Stop::Time => "out of time",
        Stop::Plies => {
            "out of plies (raise the game's `limits`, with `Limits::endless` if positions repeat)"
        }
        Stop::Memory => "out of memory",
        _ => "interrupted",
    });
    facts.extend(stopped.map(|reason| ("stopped", reason.into())));
    facts
}

fn certificate(found: &Assessment) -> Option<String> {
    let lower = found.certificate.lower.filter(|bound| bound.verdict > Verdict::Loss);
    let upper = found.certificate.upper.filter(|bound| bound.verdict < Verdict::Win);
    let bounds = [("at least", lower), ("at most", upper)].into_iter().filter_map(|(side, by)| {
        by.map(|by| format!("{side} a {} at depth {}", by.verdict, by.depth))
    });
    bounds.reduce(|lower, upper| format!("{lower}, {upper}"))
}

fn ranking(lines: &[RankedLine]) -> String {
    let worth = |found: &Assessment| match found.score {
        Some(score) if found.margin.and_then(MarginBounds::exact).is_none() => score.to_string(),
        _ => verdict(found),
    };
    let width = lines.iter().map(|line| worth(&line.found).len()).max().unwrap_or(0);
    let row = |line: &RankedLine| {
        format!("  {:>width$}  {}\n", worth(&line.found), line.variation.join(" "))
    };
    lines.iter().map(row).collect()
}

fn moves(analysis: &Analysis) -> String {
    if let Some(lines) = &analysis.ranking {
        return ranking(lines);
    }
    let moves = analysis.moves.as_deref().unwrap_or_default();
    let width = moves.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let verdict = |found| {
        let margin =
            open_margin(found).map_or(String::new(), |margin| format!("; margin {margin}"));
        let nimber = found.nimber.map_or(String::new(), |nimber| format!("; nimber {nimber}"));
        verdict_by(found, analysis.deadline) + &margin + &nimber
    };
    moves.iter().map(|(name, found)| format!("  {name:<width$}  {}\n", verdict(found))).collect()
}

pub fn json_line(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("every key is a string") + "\n"
}
