//! Connect Four files, where the columns played may be followed by a score, as in Pascal Pons's
//! test sets. Spaces may also stand between columns, so `7 2` needs another line to explain it.

use std::{mem, sync::Arc};

use super::numbers::{self, Gap, Split};
use crate::{
    cells::{self, Shape, could_be_row},
    error::{Error, Result},
    format::{Entry, Format, Found, Held},
    lines::{Line, too_long},
    syntax::Syntax,
    tidy::{self, excerpt, is_number},
};

/// No index of a table has this many digits.
const LONG_RUN: usize = 8;

pub struct Scores {
    game: Arc<dyn Syntax>,
    are_required: bool,
    seen: Seen,
    /// From the first doubtful line on, while no line has shown what kind of file this is.
    held: Held<Reading>,
}

/// What the lines so far have surely been.
#[derive(Default)]
struct Seen {
    scored: bool,
    unscored: bool,
    spaced_list: bool,
    comma_list: bool,
    /// A list with a score after it, which only its sign gave away.
    scored_list: bool,
    /// A row with a cell that is neither moves nor a score.
    other_row: bool,
    /// Of a header or such a row, if it came before any position.
    table: Option<Shape>,
}

enum Reading {
    Sure(Entry),
    Doubtful { scored: Entry, whole: String },
}

impl Scores {
    pub fn new(game: Arc<dyn Syntax>) -> Self {
        Self { game, are_required: false, seen: Seen::default(), held: Held::new() }
    }

    pub fn required(game: Arc<dyn Syntax>) -> Self {
        Self { are_required: true, ..Self::new(game) }
    }

    fn reading(&mut self, number: u64, line: &str) -> Option<Reading> {
        let sure = |text| Some(Reading::Sure(Entry::new(number, text)));
        let (bare, text) =
            (tidy::bare_line(line, &*self.game), cells::position_on(line, &*self.game));
        if let Ok("") = text {
            return None;
        }
        // A semicolon may stand before the score, or start a comment after it.
        let split = Split::of(bare).or_else(|| Split::of(text.as_ref().ok()?));
        let split = match split.filter(|split| self.are_required || split.is_plausible()) {
            Some(split) => split,
            None if self.are_required => return sure(text.and_then(|text| Err(lacks_score(text)))),
            None => return sure(self.unscored(line, text)),
        };
        let scored =
            Entry { score: Some(split.score), ..Entry::new(number, Ok(split.moves.into())) };
        if self.are_required || self.is_score(&split) {
            self.seen.scored |= self.game.is_position(split.moves);
            return Some(Reading::Sure(scored));
        }
        Some(Reading::Doubtful { scored, whole: split.text.into() })
    }

    /// Whether the line alone shows that it is neither a list of moves, nor an index and moves.
    fn is_score(&self, split: &Split) -> bool {
        let digits = split.moves.len();
        // `3 0` and `4 8` may be mistyped lists.
        let cannot_be_moves = || {
            digits > 1 && !self.game.is_position(&split.score.to_string())
                || digits > 2 && !self.seen.other_row && !self.game.is_position(split.text)
        };
        split.has_sign || digits >= LONG_RUN || !split.has_counts && cannot_be_moves()
    }

    /// The position of a line that has no score.
    fn unscored(&mut self, line: &str, text: Result<&str>) -> Result<String> {
        let text = text.inspect_err(|_| self.seen.note_row(line))?;
        if !self.game.is_position(text) {
            self.seen.scored_list |= numbers::is_list_and_signed_score(text);
            // An index may count from 0, which is no column.
            if numbers::starts_with_zero_cell(text) {
                self.seen.note_table(Some(Shape::of(line)));
            }
            self.seen.note_table(Shape::of_header(line));
            return Ok(text.into());
        }
        let is_in_table = self.seen.table.is_some_and(|table| table.fits(line));
        // The start is written with no columns, so its score can stand alone after a separator.
        let follows_gap = line.starts_with('\t') || self.seen.scored && line.starts_with(' ');
        let may_be_score = follows_gap && numbers::is_score_of_start(text);
        let may_be_row = is_in_table || self.seen.scored_list;
        let may_be_index = is_in_table && !self.seen.scored && numbers::cells(line).len() == 1;
        match numbers::gap_of_list(text) {
            Some(Gap::None) if may_be_score || may_be_index => {
                return Err(could_be_row(line));
            }
            Some(Gap::None) if is_number(text) && text.len() == 1 && text == line => {
                (self.seen.spaced_list, self.seen.comma_list) = (true, true);
            }
            Some(Gap::None) => {}
            Some(Gap::Spaces) if !may_be_row => self.seen.spaced_list = true,
            Some(Gap::Comma) if !may_be_row => self.seen.comma_list = true,
            _ => {
                self.seen.note_row(line);
                return Err(could_be_row(text));
            }
        }
        self.seen.unscored = true;
        Ok(text.into())
    }

    fn settle(&self, reading: Reading) -> Entry {
        let (scored, whole) = match reading {
            Reading::Sure(entry) => return entry,
            Reading::Doubtful { scored, whole } => (scored, whole),
        };
        let Seen { spaced_list, comma_list, other_row, .. } = self.seen;
        if self.seen.scored && !self.seen.unscored && !other_row {
            return scored;
        }
        let is_like_lists = match numbers::gap_of_list(&whole) {
            Some(Gap::Spaces) => spaced_list,
            // People put a space after a comma, and programs that save tables do not.
            Some(Gap::Comma) => comma_list || whole.contains(", ") && self.seen.table.is_none(),
            _ => false,
        };
        let is_list = is_like_lists && !self.seen.scored && !other_row;
        // The game says best what is wrong with a list that it cannot play.
        let is_mistyped = !self.seen.scored && !self.game.is_position(&whole);
        let text = match is_list || is_mistyped && !whole.contains(';') {
            true => Ok(whole),
            false => Err(Error::new(format_args!(
                "{} could be moves, moves and a score, or an index and moves, and the other lines \
                 do not say which: write the moves with nothing between them, or the score with a \
                 sign",
                excerpt(&whole)
            ))),
        };
        Entry::new(scored.line, text)
    }
}

impl Seen {
    fn has_position(&self) -> bool {
        self.scored || self.unscored
    }

    fn note_table(&mut self, shape: Option<Shape>) {
        if !self.has_position() {
            self.table = shape.or(self.table);
        }
    }

    fn note_row(&mut self, line: &str) {
        self.other_row = true;
        self.note_table(Some(Shape::of(line)));
    }
}

impl Format for Scores {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        let reading = match &line {
            Line::Text(line) => self.reading(number, line),
            Line::TooLong => Some(Reading::Sure(Entry::new(number, Err(too_long())))),
        };
        match reading {
            Some(Reading::Sure(entry)) if self.held.items.is_empty() => found.push_back(entry),
            Some(reading) => self.held.push(reading, line.length()),
            None => {}
        }
        if self.seen.has_position() || self.seen.other_row || self.held.is_full() {
            self.finish(found);
        }
    }

    fn finish(&mut self, found: &mut Found) {
        let held = mem::replace(&mut self.held, Held::new());
        found.extend(held.items.into_iter().map(|reading| self.settle(reading)));
    }
}

fn lacks_score(text: &str) -> Error {
    match numbers::cells(text)[..] {
        [("", _), (gap, score)] if !numbers::hides_cell(gap) => {
            Error::new(format_args!("{} is not a score", excerpt(score)))
        }
        _ => Error::new("expected the columns played and a score"),
    }
}
