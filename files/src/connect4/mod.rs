//! Connect Four files, where boards may stand among lines of columns played.
//!
//! The game's `parse` reads a board, so [`diagram`] and [`json`] only find where each starts and
//! ends. [`scores`] reads the other lines.

mod diagram;
mod json;
mod numbers;
mod scores;

use std::sync::Arc;

pub use scores::Scores;

use crate::{
    format::{Entry, Format, Found},
    lines::Line,
    record::GameRecord,
    syntax::Syntax,
    tidy,
};
use diagram::Diagrams;
use json::Json;

pub struct Boards {
    game: Arc<dyn Syntax>,
    json: Json,
    diagrams: Diagrams,
    columns: Scores,
}

impl Boards {
    pub fn new(game: Arc<dyn Syntax>) -> Self {
        let columns = Scores::new(Arc::clone(&game));
        Self { game, json: Json::default(), diagrams: Diagrams::default(), columns }
    }

    /// Returns whether the line is a board or a part of one.
    fn take(&mut self, number: u64, line: &str, found: &mut Found) -> bool {
        let game = &*self.game;
        if self.json.continues(line, found) || json::starts_value(line) {
            self.diagrams.finish(found);
            self.columns.finish(found);
            self.json.take(number, line, game, found);
            return true;
        }
        let text = tidy::bare_line(line, game);
        let mut ended = Found::new();
        let is_in_diagram = self.diagrams.take(number, line, text, &mut ended);
        let is_board = !is_in_diagram && is_whole_board(text, game);
        if !ended.is_empty() || is_board {
            self.columns.finish(found);
        }
        found.extend(ended);
        found.extend(is_board.then(|| Entry::new(number, Ok(text.into()))));
        is_in_diagram || is_board
    }
}

/// Whether the line is a row of the UCI data set, or a diagram on one line.
fn is_whole_board(text: &str, game: &dyn Syntax) -> bool {
    let is_cell = |mark| "xXoObB".contains(mark);
    let cells = text.chars().filter(|mark| !",;\t\" ".contains(*mark));
    cells.take_while(|&mark| is_cell(mark)).count() > diagram::MAX_ROW
        || text.contains(['/', '.']) && game.is_position(text)
}

impl Format for Boards {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        match &line {
            Line::Text(text) if self.take(number, text, found) => return,
            Line::Text(_) => {}
            Line::TooLong if self.json.is_open() || self.diagrams.is_open() => self.finish(found),
            Line::TooLong => {}
        }
        self.columns.read(number, line, found);
    }

    fn finish(&mut self, found: &mut Found) {
        self.columns.finish(found);
        self.diagrams.finish(found);
        self.json.finish(found);
    }

    /// A board has none: the order of its moves is only one of those that reach it.
    fn record_in(&self, position: &str) -> Option<GameRecord> {
        let spelling = self.game.canonical(position).ok()?;
        let (start, moves) = match spelling.split_once(' ') {
            Some(sized) => sized,
            None => (self.game.start_text(), &*spelling),
        };
        let moves = match numbers::is_wide(start) {
            true => Vec::from_iter(moves.split(',').map(String::from)),
            false => Vec::from_iter(moves.chars().map(String::from)),
        };
        let are_played = numbers::is_list(position) && moves.iter().all(|mv| tidy::is_number(mv));
        are_played.then(|| GameRecord::new(start, moves))
    }
}
