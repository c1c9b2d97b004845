//! The readers, through `Positions`.

mod any_file;
mod connect4;
mod pdn;
mod property;
mod reversi;
mod spreadsheets;

use std::io::Cursor;

use plybound::Notation;
use plybound_files::{Positions, Record};

fn positions<G: Notation + 'static>(file: &str) -> Positions<G> {
    Positions::new(Cursor::new(file.to_owned()))
}

/// Each position, or its line and its error.
fn described<G: Notation + 'static>(positions: Positions<G>) -> Vec<String> {
    let describe = |Record::<G> { line, position, .. }| {
        position.map_or_else(|cause| format!("{line}: {cause}"), |game| game.to_string())
    };
    positions.map(|record| describe(record.unwrap())).collect()
}

fn read<G: Notation + 'static>(file: &str) -> Vec<String> {
    described(positions::<G>(file))
}

/// Each of `expected` is a position, or a line's number, a colon and a part of its error.
#[track_caller]
fn assert_reads<G: Notation + 'static>(file: &str, expected: &[&str]) {
    let found = read::<G>(file);
    let fits = |(found, expected): (&String, &&str)| match expected.split_once(": ") {
        Some((line, cause)) => found.starts_with(&format!("{line}: ")) && found.contains(cause),
        None => G::parse(expected).is_ok_and(|game| game.to_string() == *found),
    };
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{file}\n{found:#?}"
    );
}

/// Each game as its start, `|` and its moves, or as its line and its error.
fn games<G: Notation + 'static>(file: &str) -> Vec<String> {
    let describe = |Record { line, position, game, .. }| match (position, game) {
        (Err(cause), _) => format!("{line}: {cause}"),
        (Ok(_), Some(game)) => format!("{} | {}", game.start, game.moves.join(" ")),
        (Ok(_), None) => "no record".into(),
    };
    positions::<G>(file).with_records().map(|record| describe(record.unwrap())).collect()
}
