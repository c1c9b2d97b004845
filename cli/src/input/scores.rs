//! Connect Four files, where the columns played may be followed by a score, as in Pascal Pons's
//! test sets. Spaces may also stand between columns, so `7 2` needs the other lines to explain it.

use std::{mem, sync::Arc};

use super::{
    format::{Entry, Format, Found, Held, too_long},
    lines::Line,
    syntax::Syntax,
    tidy::{self, QUOTES},
};
use crate::error::Error;

/// Nobody who spaces out the columns writes this many of them together, and then one or two.
const LONG_RUN: usize = 8;
const CELLS: usize = 42;

pub struct Scores {
    game: Arc<dyn Syntax>,
    are_required: bool,
    /// Whether some line has surely had a score, and whether some line has surely had none.
    seen_with: bool,
    seen_without: bool,
    /// From the first doubtful line on.
    held: Held<Reading>,
}

enum Reading {
    Sure(Entry),
    /// `leans_to_moves` settles it if the file does not.
    Doubtful {
        scored: Entry,
        whole: String,
        leans_to_moves: bool,
    },
}

/// A line that has the shape of a position and a score.
struct Split<'t> {
    moves: &'t str,
    score: i32,
    has_sign: bool,
    /// Whether two counts follow, as Pons's solver prints them.
    has_counts: bool,
}

impl Scores {
    pub fn new(game: Arc<dyn Syntax>) -> Self {
        let held = Held::new();
        Self { game, are_required: false, seen_with: false, seen_without: false, held }
    }

    pub fn required(game: Arc<dyn Syntax>) -> Self {
        Self { are_required: true, ..Self::new(game) }
    }

    fn reading(&mut self, number: u64, line: &str) -> Option<Reading> {
        // A semicolon may stand before the score, or start a comment after it.
        let text = tidy::position_on(line, &*self.game);
        let split = Split::of(tidy::bare_line(line, &*self.game)).or_else(|| Split::of(text));
        if text.is_empty() {
            return None;
        }
        if self.are_required {
            let unscored = || Entry::new(number, Err(lacks_score(text)));
            return Some(Reading::Sure(split.map_or_else(unscored, |split| split.entry(number))));
        }
        let is_position = self.game.is_position(text);
        let Some(split) = split.filter(Split::is_plausible) else {
            self.seen_without |= is_position;
            return Some(Reading::Sure(Entry::new(number, Ok(text.into()))));
        };
        // `3 0` and `4 8` may be mistyped lists.
        let may_be_list = is_position || split.moves.len() == 1 || split.has_counts;
        if split.has_sign || split.moves.len() >= LONG_RUN || !may_be_list {
            self.seen_with = true;
            return Some(Reading::Sure(split.entry(number)));
        }
        let leans_to_moves = !is_position || split.has_counts || text.contains(',');
        Some(Reading::Doubtful { scored: split.entry(number), whole: text.into(), leans_to_moves })
    }

    fn settle(&self, reading: Reading) -> Entry {
        let (scored, whole, leans_to_moves) = match reading {
            Reading::Sure(entry) => return entry,
            Reading::Doubtful { scored, whole, leans_to_moves } => (scored, whole, leans_to_moves),
        };
        let text = match (self.seen_with, self.seen_without) {
            (true, false) => return scored,
            (false, seen_without) if seen_without || leans_to_moves => Ok(whole),
            _ => Err(Error::new(format_args!(
                "{whole:?} could be moves, or moves and a score, and the other lines do not say \
                 which: write the moves with no space, or the score with a sign"
            ))),
        };
        Entry::new(scored.line, text)
    }
}

impl Format for Scores {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        let reading = match &line {
            Line::Text(line) => self.reading(number, line),
            Line::TooLong => Some(Reading::Sure(Entry::new(number, Err(too_long())))),
        };
        match reading {
            Some(Reading::Sure(entry)) if !self.holds_back() => found.push_back(entry),
            Some(reading) => self.held.push(reading, line.length()),
            None => {}
        }
        if self.held.is_full() {
            self.release(found);
        }
    }

    fn holds_back(&self) -> bool {
        !self.held.items.is_empty()
    }

    fn release(&mut self, found: &mut Found) {
        let held = mem::replace(&mut self.held, Held::new());
        found.extend(held.items.into_iter().map(|reading| self.settle(reading)));
    }
}

impl<'t> Split<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let (moves, score, has_counts) = match cells(text)[..] {
            [moves, score] => (moves, score, false),
            [moves, score, nodes, time]
                if is_digits(nodes) && is_digits(time) && nodes.len() + time.len() > 2 =>
            {
                (moves, score, true)
            }
            _ => return None,
        };
        let has_sign = !is_digits(score);
        Some(Self { moves, score: score.replace('−', "-").parse().ok()?, has_sign, has_counts })
    }

    /// A score is at most the stones that the winner has not yet played.
    fn is_plausible(&self) -> bool {
        let is_start = self.moves.eq_ignore_ascii_case("start");
        let stones = if is_start { 0 } else { self.moves.len() };
        let greatest = (CELLS + 1).saturating_sub(stones) / 2;
        (is_start || is_digits(self.moves))
            && (self.has_sign || self.score.unsigned_abs() as usize <= greatest)
    }

    fn entry(&self, number: u64) -> Entry {
        Entry { score: Some(self.score), ..Entry::new(number, Ok(self.moves.into())) }
    }
}

fn cells(text: &str) -> Vec<&str> {
    let cells = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    cells.map(|cell| cell.trim_matches(QUOTES)).filter(|cell| !cell.is_empty()).collect()
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn lacks_score(text: &str) -> Error {
    match cells(text)[..] {
        [_, score] => Error::new(format_args!("{} is not a score", tidy::excerpt(score))),
        _ => Error::new("expected the columns played and a score"),
    }
}
