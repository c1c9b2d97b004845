//! One position's verdict, depth by depth.

use plybound::{Answer, Notation, SolverOptions, Verdict};

use super::costs::confirm;
use crate::{
    Board, Error, Guess, Lab, progress,
    report::{Axis, Plot, Report, Table},
    row,
};

/// Cuts the search of each start at depth 0, 1, 2 … with each guess, until it rests on no guess,
/// passes `max_depth` or needs over `nodes`. The truth is the exact search's, if `nodes` allow it.
///
/// # Errors
/// If two proofs disagree.
pub fn trace<G: Notation + Clone>(
    lab: &mut Lab,
    boards: &[Board<G>],
    max_depth: u8,
    nodes: u64,
) -> Result<Report, Error> {
    let mut table = Table::new("The verdict by depth", ["position", "guess", "depth", "verdict"])
        .with_columns(["truth", "standing", "move", "nodes"]);
    let y = Axis::Whole("loss (-1), draw (0) or win (1)");
    let mut plot = Plot::new("The verdict by depth", Axis::Whole("depth"), y);
    let starts: Vec<_> = boards.iter().flat_map(|board| &board.starts).collect();
    let bar = progress("tracing", starts.len());

    for &game in bar.wrap_iter(starts.iter()) {
        let position = game.to_string();
        let prefix = if starts.len() > 1 { format!("{position} ") } else { String::new() };
        let truth = lab.solve(game, SolverOptions::default().nodes(nodes))?.answer.proved();
        let mut deepest = 0;
        for &guess in Guess::all_for(game) {
            let mut points = Vec::new();
            for depth in 0..=max_depth.min(game.limits().plies().try_into().unwrap_or(u8::MAX)) {
                let solution =
                    lab.solve(game, SolverOptions::new(guess.cut(depth)).nodes(nodes))?;
                let answer = solution.answer;
                confirm(&position, "the cut search", answer.proved(), truth)?;
                table.push(row![
                    &position,
                    guess.to_string(),
                    depth,
                    answer.verdict().map(|verdict| verdict.to_string()),
                    truth.map(|verdict| verdict.to_string()),
                    standing(answer, truth).map_or_else(|| solution.status.to_string(), Into::into),
                    solution.best_move.and_then(|mv| move_text(game, mv)),
                    solution.stats.nodes,
                ]);
                points.extend(answer.verdict().map(|verdict| point(depth, verdict)));
                deepest = deepest.max(depth);
                if !matches!(answer, Answer::Guess(_)) {
                    break;
                }
            }
            plot.line(format!("{prefix}{guess}"), points);
        }
        if let Some(truth) = truth {
            plot.line(format!("{prefix}truth"), [point(0, truth), point(deepest, truth)]);
        }
    }
    Ok(Report::new(table, plot))
}

fn standing(answer: Answer, truth: Option<Verdict>) -> Option<&'static str> {
    let verdict = answer.verdict()?;
    Some(match truth {
        _ if answer.proved().is_some() => "proved",
        Some(truth) if truth == verdict => "right",
        Some(_) => "WRONG",
        None => "guess",
    })
}

fn move_text<G: Notation>(game: &G, mv: G::Move) -> Option<String> {
    let mut text = String::new();
    game.write_move(mv, &mut text).ok().map(|()| text)
}

fn point(depth: u8, verdict: Verdict) -> (f64, f64) {
    (depth.into(), (verdict as i8).into())
}
