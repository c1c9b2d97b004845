//! Where a diagram that takes several lines starts and ends.

use crate::{
    error::Error,
    format::{Entry, Found},
    passage::Passage,
    tidy::trimmed,
};

/// The most cells that are taken for one row.
pub const MAX_ROW: usize = 16;
const ROWS: usize = 6;
const COLUMNS: usize = 7;

#[derive(Default)]
pub struct Diagrams {
    open: Option<Diagram>,
    /// Whether the line before could number the columns, and was read as a position.
    follows_numbers: bool,
}

struct Diagram {
    passage: Passage,
    rows: usize,
    blanks: usize,
    follows_numbers: bool,
}

impl Diagrams {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Returns whether the line is a part of a diagram. `text` is the line without its comment.
    pub fn take(&mut self, number: u64, line: &str, text: &str, found: &mut Found) -> bool {
        let follows_numbers = std::mem::take(&mut self.follows_numbers);
        if text.is_empty() {
            // A blank line ends a diagram, unless there is one after each of its rows.
            if let Some(open) = self.open.as_mut().filter(|_| trimmed(line).is_empty()) {
                open.blanks += 1;
                if open.blanks < open.rows || open.rows >= ROWS {
                    self.finish(found);
                }
            }
            return false;
        }
        let lettered = self.in_letters(text);
        let text = lettered.as_deref().unwrap_or(text);
        let marks = String::from_iter(text.chars().filter(|c| !c.is_whitespace() && *c != '|'));
        let is_rule = marks.len() > 7 && marks.chars().all(|mark| "-+=".contains(mark));
        let is_row = !is_rule
            // The game refuses red and yellow, since they do not say who began.
            && marks.chars().all(|mark| "XxOo.-_*RrYy".contains(mark))
            && (4..=MAX_ROW).contains(&marks.len().max(text.matches('|').count()));
        let are_numbers = matches!(&*marks, "1234567" | "0123456") && marks != text;
        let is_position = are_numbers && !text.contains(['0', '|']);
        if !(is_row || is_rule || are_numbers && (!is_position || self.is_open())) {
            self.finish(found);
            self.follows_numbers = is_position;
            return false;
        }
        let new = || Diagram { passage: Passage::new(number), rows: 0, blanks: 0, follows_numbers };
        let open = self.open.get_or_insert_with(new);
        open.passage.push(number, text);
        open.rows += usize::from(is_row);
        if are_numbers && open.rows > 0 {
            self.finish(found);
        }
        true
    }

    /// A row of an array as a program prints it, with 0, 1 and 2 for its cells. A low row may have no 0,
    /// and would pass for moves if it stood alone.
    fn in_letters(&self, text: &str) -> Option<String> {
        let cell = |word| ["0", "1", "2"].iter().zip(".XO".chars()).find(|it| *it.0 == word);
        let words = text.split([' ', '\t', ',', '|', '[', ']']).filter(|word| !word.is_empty());
        // A float is printed as `1.` or `1.0`.
        let words =
            words.map(|word| word.strip_suffix('.').or(word.strip_suffix(".0")).unwrap_or(word));
        let row: String = words.map(|word| Some(cell(word)?.1)).collect::<Option<_>>()?;
        let is_awaited = self.open.as_ref().is_some_and(|open| (1..ROWS).contains(&open.rows));
        (row.len() == COLUMNS && (row.contains('.') || is_awaited)).then_some(row)
    }

    pub fn finish(&mut self, found: &mut Found) {
        let Some(Diagram { passage, follows_numbers, .. }) = self.open.take() else { return };
        let doubt = Error::new(
            "the line above this diagram could be the numbers of its columns, but was read as \
             moves: put the numbers under the diagram, or a blank line after the moves",
        );
        let entry = passage.into_entry();
        found.push_back(if follows_numbers { Entry { text: Err(doubt), ..entry } } else { entry });
    }
}
