//! Reversi files, where games in PGN and GGF may stand among positions on lines of their own.
//!
//! The game's `parse` reads a whole record, so these files only find where each starts and ends.

mod ggf;
mod pgn;

use std::{fmt, sync::Arc};

use plybound::{Notation, games::reversi::Reversi};

use crate::{
    format::{Format, Found},
    lines::Line,
    one_a_line::OneALine,
    passage::Passage,
    record::GameRecord,
    syntax::Syntax,
    tidy::trimmed,
};
use pgn::{Pgn, Step};

pub struct Records {
    game: Arc<dyn Syntax>,
    lines: OneALine,
    open: Option<Open>,
}

enum Open {
    Pgn(Pgn),
    Ggf(Passage),
}

impl Records {
    pub fn new(game: Arc<dyn Syntax>) -> Self {
        Self { lines: OneALine::new(Arc::clone(&game)), game, open: None }
    }

    fn close(&mut self, found: &mut Found) {
        match self.open.take() {
            Some(Open::Ggf(passage)) => found.push_back(passage.into_entry()),
            Some(Open::Pgn(pgn)) => match pgn.into_passage() {
                Ok(passage) => found.push_back(passage.into_entry()),
                Err((number, line)) => self.lines.read(number, Line::Text(line), found),
            },
            None => {}
        }
    }

    /// Gives the line to the open record, and returns whether that took it.
    fn extend(&mut self, number: u64, text: &str, found: &mut Found) -> bool {
        let game = &*self.game;
        let step = match &mut self.open {
            Some(Open::Pgn(pgn)) if !ggf::starts_game(text) => pgn.take(number, text, game),
            Some(Open::Ggf(_)) if ggf::starts_game(text) || pgn::is_tag(text) => Step::NotItsOwn,
            Some(Open::Ggf(_)) if game.is_position(text) => Step::NotItsOwn,
            Some(Open::Ggf(_)) => {
                let Some(Open::Ggf(passage)) = self.open.take() else { return false };
                self.open = ggf::read(passage, number, text, game, found).map(Open::Ggf);
                Step::More
            }
            _ => Step::NotItsOwn,
        };
        if step != Step::More {
            self.close(found);
        }
        step != Step::NotItsOwn
    }
}

impl Format for Records {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        let Line::Text(raw) = &line else {
            if let Some(Open::Pgn(pgn)) = &mut self.open
                && pgn.take_too_long(number)
            {
                return;
            }
            self.close(found);
            return self.lines.read(number, line, found);
        };
        let text = trimmed(raw);
        if self.extend(number, text, found) {
            return;
        }
        self.open = match ggf::starts_game(text) {
            true => Some(Open::Ggf(Passage::new(number))),
            false => Pgn::starting(number, text).map(Open::Pgn),
        };
        let Some(open) = self.open.take() else { return self.lines.read(number, line, found) };
        self.lines.finish(found);
        match open {
            Open::Ggf(passage) => {
                self.open = ggf::read(passage, number, text, &*self.game, found).map(Open::Ggf);
            }
            pgn @ Open::Pgn(_) => {
                self.open = Some(pgn);
                self.extend(number, text, found);
            }
        }
    }

    fn finish(&mut self, found: &mut Found) {
        self.close(found);
        self.lines.finish(found);
    }

    fn record_in(&self, position: &str) -> Option<GameRecord> {
        let mut record = None;
        let read = Reversi::read_game(position, &mut |before, mv| {
            let record =
                record.get_or_insert_with(|| GameRecord::new(before.to_string(), Vec::new()));
            record.moves.push(fmt::from_fn(|out| before.write_move(mv, out)).to_string());
        });
        // Another game may share the name of this format, and not its notation.
        record.filter(|record| read.is_ok() && self.game.is_position(&record.start))
    }
}
