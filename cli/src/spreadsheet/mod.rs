//! `--column` and `--csv`.

mod guard;

use std::{convert::Infallible, iter, ops::Range};

use clap::Args;
use serde_json::Value;

use crate::{
    input::{Column, Entry, Row},
    task::Question,
};
use guard::{as_text, as_typed};

#[derive(Args)]
#[group(id = "spreadsheet")]
pub struct Options {
    /// The column of --file that holds the positions: its header, or its number from 1
    #[arg(long, value_name = "NAME", requires = "file", value_parser = column)]
    pub column: Option<Column>,
    /// Print the rows of --file as CSV, each with its answer
    #[arg(long, requires = "file", conflicts_with = "json")]
    pub csv: bool,
}

fn column(text: &str) -> Result<Column, Infallible> {
    Ok(text.parse().map_or_else(|_| Column::Named(text.into()), Column::Number))
}

/// The fields of the JSON answer that get a column. They depend on the question alone, since the
/// header is written before any answer is known.
fn fields(question: &Question) -> Vec<&'static str> {
    let asked = match question {
        Question::Solve(solve, _) => vec![
            ("verdict proved move plies", true),
            ("win_within", solve.depth.is_some() && solve.method.is_none()),
            ("margin margin_bounds", solve.margin),
            ("nimber", solve.nimber),
            ("solution", solve.distance),
            ("moves", solve.all_moves),
            ("nodes stopped", true),
        ],
        Question::Best(best, _) => vec![
            ("verdict proved move plies score depth variation", true),
            ("moves", best.top.is_some()),
            ("nodes", true),
        ],
        Question::Review(..) => vec![
            ("ply player move verdict proved plies margin score", true),
            ("best_move best_verdict best_proved best_plies best_margin best_score", true),
            ("changed suspect points_lost", true),
        ],
        Question::Perft(_) => vec![("leaves", true)],
        Question::Moves => vec![("moves", true)],
    };
    let asked =
        asked.into_iter().filter(|(_, is_asked)| *is_asked).flat_map(|(it, _)| it.split(' '));
    iter::once("position").chain(asked).chain(["error"]).collect()
}

/// What precedes the first entry's row.
pub fn header(question: &Question, first: &Entry) -> String {
    let heading = first.row.as_ref().map(|row| &row.heading);
    let mut names = heading.map_or(vec!["line".into()], |heading| heading.names.clone());
    for field in fields(question) {
        let mut name = field.to_owned();
        while names.iter().any(|taken| taken.trim().eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "answer_");
        }
        names.push(name);
    }
    let separator = separator(first.row.as_ref());
    let names = csv_line(names.iter().map(|name| as_typed(name, separator)), separator);
    match heading.is_some_and(|heading| heading.declares_separator) {
        true => format!("sep={}\n{names}", char::from(separator)),
        false => names,
    }
}

/// The cells of a `row`, or else the number of its `line`, and then the fields of its answer. A review
/// has a row for each move.
pub fn rows(question: &Question, line: u64, row: Option<&Row>, json: &str) -> String {
    let separator = separator(row);
    let kept = |(column, cell): (usize, &String), position: &Range<usize>| {
        if position.contains(&column) { as_text(cell) } else { as_typed(cell, separator) }
    };
    let cells = row.map_or(vec![line.to_string()], |row| {
        row.cells.iter().enumerate().map(|cell| kept(cell, &row.heading.position)).collect()
    });
    let answer: Value = serde_json::from_str(json).expect("an answer is one JSON object");
    let row = |answer: &Value| {
        let answer = fields(question).into_iter().map(|field| cell(answer, field));
        csv_line(cells.iter().cloned().chain(answer), separator)
    };
    match (question, &answer["moves"]) {
        (Question::Review(..), Value::Array(moves)) => moves.iter().map(row).collect(),
        _ => row(&answer),
    }
}

fn cell(answer: &Value, field: &str) -> String {
    match field.strip_prefix("best_").map_or(&answer[field], |field| &answer["best"][field]) {
        value @ (Value::Number(_) | Value::Bool(_)) => value.to_string(),
        value => as_text(&words(value)),
    }
}

/// A field in one cell: `4 4 5` for a line, `4:win 5:loss` for moves, `-2..6` for bounds.
fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(words)).join(" "),
        Value::Object(mv) if mv.contains_key("move") => {
            let parts =
                ["move", "verdict", "plies", "margin", "nimber", "score"].map(|it| &value[it]);
            let is_guess = value["proved"] == false && value["verdict"] != "unknown";
            let known = parts.into_iter().filter(|part| !part.is_null());
            Vec::from_iter(known.map(words)).join(":") + if is_guess { "?" } else { "" }
        }
        Value::Object(_) => format!("{}..{}", words(&value["lower"]), words(&value["upper"])),
        other => other.to_string(),
    }
}

fn separator(row: Option<&Row>) -> u8 {
    row.map_or(b',', |row| row.heading.separator)
}

fn csv_line(cells: impl Iterator<Item = String>, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any text");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any text")).into_owned()
}
