//! What the cells of a header say of their columns.

use std::collections::HashSet;

use super::splitter::width;
use crate::tidy::trimmed;

const POSITION: [&str; 9] = [
    "position",
    "positions",
    "board",
    "fen",
    "moves",
    "transcript",
    "gamemoves",
    "movelist",
    "movesequence",
];
const INDEX: [&str; 8] = ["", "id", "index", "no", "nr", "number", "row", "unnamed0"];
const MOVER: [&str; 5] = ["mover", "turn", "side", "tomove", "sidetomove"];

/// Only its letters and digits, in lower case.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn is_same(name: &str, wanted: &str) -> bool {
    trimmed(name) == trimmed(wanted) || !plain(wanted).is_empty() && plain(name) == plain(wanted)
}

pub fn is_position(name: &str) -> bool {
    POSITION.contains(&&*plain(name))
}

pub fn is_index(name: &str) -> bool {
    INDEX.contains(&&*plain(name))
}

pub fn is_mover(name: &str) -> bool {
    MOVER.contains(&&*plain(name))
}

pub fn is_score(name: &str) -> bool {
    plain(name) == "score"
}

/// Whether the cells could name two columns or more. The column of an index often has no name.
pub fn are_names(cells: &[String]) -> bool {
    let names = cells.iter().map(|cell| trimmed(cell)).filter(|cell| !cell.is_empty());
    let is_name = |cell: &str| cell.starts_with(char::is_alphabetic) || cell == "#";
    // The cells of a board are letters too, but few different ones.
    let are_varied = 2 * HashSet::<&str>::from_iter(names.clone()).len() > names.clone().count();
    width(cells) > 1 && names.clone().all(is_name) && are_varied
}

/// Whether it has a word, as a title does and a mistyped position seldom does.
pub fn has_word(text: &str) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || ",;\"_".contains(c));
    words.map(|word| word.trim_end_matches([':', '.', '!', '?'])).any(|word| {
        let is_long = (3..=24).contains(&word.chars().count()) || !word.is_ascii();
        is_long && word.chars().all(char::is_alphabetic)
    })
}
