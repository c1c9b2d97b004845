//! `review`.

use std::path::PathBuf;

use clap::Args;
use plybound::{Answer, MarginBounds};
use plybound_analysis::{
    Analyst, Assessment, Budget, Change, GameReview, MoveReview, Position, Review, Rules,
};

use crate::{
    args::{Endgames, Input, Jobs, Resources},
    console::Console,
    error::{Error, Exit, Result},
    input::GameRecord,
    narrator::Narrator,
    prose::{self, counted, json_line},
};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub input: Input,
    /// Guess by the file that `train` wrote, in place of the game's own evaluation
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    pub endgames: Endgames,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub resources: Resources,
}

impl Options {
    pub fn question(&self, rules: &Rules) -> Result<Review> {
        let mut question = Review::default();
        question.weights = self.weights.as_ref().map(|it| rules.read_weights(it)).transpose()?;
        Ok(question)
    }
}

/// The `position` that `text` stands for, with the moves of its `record` or its spelling as its history.
pub fn with_history(
    rules: &Rules,
    position: Position,
    text: &str,
    record: Option<GameRecord>,
) -> Result<Position> {
    let Some(record) = record else {
        return Ok(rules.with_spelled_moves(&position, text).unwrap_or(position));
    };
    let mut position = rules.parse(&record.start)?;
    for (number, mv) in (1..).zip(&record.moves) {
        position.play(mv).map_err(|cause| Error::new(format_args!("move {number}: {cause}")))?;
    }
    Ok(position)
}

/// The text to print, and the status.
pub fn answer(
    end: &Position,
    (question, budget): (&Review, &Budget),
    json: bool,
    analyst: &mut Analyst,
    console: &Console,
) -> Result<(String, Exit)> {
    let review = analyst.review(end, question, budget, &mut Narrator::new(console, None, None))?;
    let exit = if review.stopped.is_some() { Exit::Unfinished } else { Exit::Answered };
    Ok((if json { json_line(&review) } else { page(&review, end) }, exit))
}

fn page(review: &GameReview, end: &Position) -> String {
    let numbered = || (1..).zip(&review.moves);
    let heading = ["ply", "player", "move", "worth", "best", "worth", ""].map(String::from);
    let rows = Vec::from_iter([heading].into_iter().chain(numbered().map(row)));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; 7] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; 7]| {
        let cells = row.iter().zip(widths).skip(1).map(|(cell, width)| format!("  {cell:width$}"));
        format!("{:>2$}{}", row[0], String::from_iter(cells), widths[0]).trim_end().to_owned()
            + "\n"
    };

    let list = |is_wanted: fn(Change) -> bool| {
        let wanted = numbered().filter(|(_, mv)| is_wanted(mv.change));
        let plies = Vec::from_iter(wanted.map(|(ply, _)| ply.to_string()));
        let noun = if plies.len() == 1 { "ply" } else { "plies" };
        (!plies.is_empty()).then(|| format!("at {noun} {}", plies.join(", ")))
    };
    let open =
        review.moves.iter().filter(|it| matches!(it.change, Change::Suspected | Change::Unknown));
    let (open, all) = (open.count(), counted(review.moves.len() as u64, "move"));
    let changes = match list(|change| matches!(change, Change::Proved { .. })) {
        Some(plies) => format!("{plies}, proved"),
        None if open == 0 => "nowhere, proved".into(),
        None => "nowhere that is proved".into(),
    };
    let result = |verdict| format!("a {verdict} for {}", end.player_name(end.mover()));
    let guesser = if review.by_monte_carlo { "Monte Carlo" } else { "the engine" };
    let mut facts = Vec::from_iter(end.outcome().map(|verdict| ("result", result(verdict))));
    facts.push(("changed", changes));
    facts.extend(list(|it| it == Change::Suspected).map(|it| ("suspect", it + ", a guess")));
    facts.extend(
        (open > 0).then(|| ("not proved", format!("{open} of {all}, scored by {guesser}"))),
    );
    facts.push(("searched", prose::searched(&review.cost)));
    facts.extend(review.stopped.map(|_| ("stopped", "interrupted".into())));
    let start = prose::facts(&[("start", review.start.clone())]);
    format!("{start}{}{}\n", String::from_iter(rows.iter().map(line)), prose::facts(&facts))
}

fn row((ply, review): (u32, &MoveReview)) -> [String; 7] {
    let better = review.best.best_move.clone().filter(|best| *best != review.r#move);
    let best = better.as_ref().map_or(String::new(), |_| worth(&review.best));
    let (player, mv, played) = (review.player.into(), review.r#move.clone(), worth(&review.played));
    [ply.to_string(), player, mv, played, better.unwrap_or_default(), best, remark(review)]
}

fn worth(found: &Assessment) -> String {
    match (found.answer, found.score) {
        (Answer::Unknown, Some(score)) => format!("{score}, a guess"),
        _ => match found.margin.and_then(|it| it.lower().zip(it.upper())) {
            Some((lower, upper)) if found.is_proved() && lower < upper => {
                format!("{} ({})", prose::verdict(found), MarginBounds::between(lower, upper))
            }
            _ => prose::verdict(found),
        },
    }
}

fn remark(review: &MoveReview) -> String {
    match (review.change, review.points_lost()) {
        (Change::Proved { from, to }, _) => format!("?? turns a {from} into a {to}"),
        (Change::Suspected, _) => "? perhaps a mistake".into(),
        (_, Some(points @ 1..)) => format!("gives up {}", counted(points as u64, "point")),
        _ if review.is_forced => "forced".into(),
        _ => String::new(),
    }
}
