//! Tables with a position in each row, for any game.
//!
//! [`opening`] finds the header and the position's column, and [`rows`] reads what follows. A file
//! that turns out to be no table goes to the game's own format, line for line.

mod cell;
mod names;
mod opening;
mod rows;
mod splitter;

use std::{mem, sync::Arc};

use crate::{
    format::{Entry, Format, Found, Held, NewFormat},
    lines::Line,
    record::GameRecord,
    row::Column,
    syntax::Syntax,
};
use cell::CellReader;
use opening::{Finding, Opening};
use rows::Rows;

/// Reads a spreadsheet that was saved as text, and leaves any other file to another format.
pub struct Spreadsheet {
    other: Box<dyn Format>,
    state: State,
}

enum State {
    Opening(Opening, Held<(u64, Line)>),
    Table(Box<Rows>),
    Other,
    /// The column that was asked for is not there, and that has been said.
    Refused,
}

impl Spreadsheet {
    /// `other` reads the files that are no tables, and any cell that is not simply a position.
    pub fn new(game: Arc<dyn Syntax>, other: NewFormat) -> Self {
        let reader = CellReader { game: Arc::clone(&game), format: other, keeps_records: false };
        Self { other: other(game), state: State::Opening(Opening::new(reader), Held::new()) }
    }

    /// Reads the lines that were held, now that it is known what they are.
    fn settle(&mut self, finding: Finding, found: &mut Found) {
        let State::Opening(opening, held) = mem::replace(&mut self.state, State::Other) else {
            return;
        };
        let (mut above, mut doubt) = (0, None);
        match finding {
            Finding::Table(heading) => {
                above = heading.line;
                self.state = State::Table(Box::new(Rows::new(heading, opening.reader)));
            }
            Finding::Lines { after } => above = after,
            Finding::Doubt { line, cause } => doubt = Some(Entry::new(line, Err(cause))),
            Finding::Missing(cause) => {
                let line = held.items.first().map_or(1, |(number, _)| *number);
                found.push_back(Entry::new(line, Err(cause)));
                self.state = State::Refused;
            }
        }
        for (number, line) in held.items.into_iter().filter(|(number, _)| *number > above) {
            self.read(number, line, found);
            // The other format has seen the header, so it will not take a row for one position.
            if let Some(doubt) = doubt.take_if(|doubt| doubt.line == number) {
                found.retain(|entry| entry.line != number);
                found.push_back(doubt);
            }
        }
    }
}

impl Format for Spreadsheet {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        match &mut self.state {
            State::Opening(opening, held) => {
                let finding = match &line {
                    Line::Text(text) if opening.declare(text) => return,
                    Line::Text(text) => opening.take(number, text),
                    Line::TooLong => Some(opening.conclude()),
                };
                if finding.is_none() && !opening.has_begun() {
                    return self.other.read(number, line, found);
                }
                let length = line.length();
                held.push((number, line), length);
                if let Some(finding) =
                    finding.or_else(|| held.is_full().then(|| opening.conclude()))
                {
                    self.settle(finding, found);
                }
            }
            State::Table(rows) => rows.read(number, line, found),
            State::Other => self.other.read(number, line, found),
            State::Refused => {}
        }
    }

    fn finish(&mut self, found: &mut Found) {
        if let State::Opening(opening, _) = &self.state {
            self.settle(opening.conclude(), found);
        }
        match &mut self.state {
            State::Table(rows) => rows.finish(found),
            _ => self.other.finish(found),
        }
    }

    fn choose_column(&mut self, column: &Column) -> bool {
        if let State::Opening(opening, _) = &mut self.state {
            opening.column = Some(column.clone());
        }
        true
    }

    fn keep_records(&mut self) {
        if let State::Opening(opening, _) = &mut self.state {
            opening.reader.keeps_records = true;
        }
        self.other.keep_records();
    }

    fn record_in(&self, position: &str) -> Option<GameRecord> {
        self.other.record_in(position)
    }
}
