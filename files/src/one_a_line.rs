//! Files with a position on each line. A record or a diagram that takes several lines is refused,
//! since its parts may be positions too.

use std::{mem, sync::Arc};

use super::{
    cells::{self, Shape},
    error::{Error, Result},
    format::{Entry, Format, Found},
    lines::{Line, too_long},
    syntax::Syntax,
    tidy::{excerpt, move_number, starts_game, trimmed},
};

/// The longest move that is looked for at the end of a line, in characters.
const LONGEST_MOVE: usize = 12;

pub struct OneALine {
    game: Arc<dyn Syntax>,
    header: Option<Shape>,
    has_read_position: bool,
    before: Before,
}

/// What the next line could be more of.
enum Before {
    Nothing,
    /// A position with numbered moves, not yet answered.
    Moves {
        line: u64,
        text: String,
    },
    /// A position of one row and no mover, with its line if it is not yet answered.
    Row {
        line: Option<u64>,
        text: String,
    },
    /// The tags of a game's record.
    Tags,
    /// The moves of a record that has been refused.
    Record,
    /// What may have been the end of such a record, unless a move number follows.
    Break,
}

impl OneALine {
    pub fn new(game: Arc<dyn Syntax>) -> Self {
        Self { game, header: None, has_read_position: false, before: Before::Nothing }
    }

    fn pass_blank(&mut self, found: &mut Found) {
        match self.before {
            Before::Row { .. } => self.finish(found),
            Before::Record => self.before = Before::Break,
            _ => {}
        }
    }

    /// Answers or refuses the line that was waiting for `text`, and refuses `text` as more of it.
    fn follow(&mut self, text: &str, found: &mut Found) -> Result<()> {
        let game = &*self.game;
        let starts_game = starts_game(text);
        match mem::replace(&mut self.before, Before::Nothing) {
            Before::Nothing => {}
            Before::Moves { line, text: first } => {
                let goes_on =
                    !game.is_position(text) || game.is_position(&format!("{first} {text}"));
                if goes_on && !starts_game && !is_tag(text) {
                    found.push_back(Entry::new(line, Err(part_of_record(&first))));
                    self.before = Before::Record;
                    return Err(part_of_record(text));
                }
                found.push_back(Entry::new(line, Ok(first)));
            }
            Before::Row { line, text: above } => {
                let row = text.trim_matches(ROW_ENDS);
                let joined = format!("{}/{row}", above.trim_matches(ROW_ENDS));
                if !row.contains(['/', '|']) && game.is_position(&joined) {
                    found.extend(line.map(|line| Entry::new(line, Err(part_of_diagram(&above)))));
                    if is_row(text) {
                        self.before = Before::Row { line: None, text: text.into() };
                    }
                    return Err(part_of_diagram(text));
                }
                found.extend(line.map(|line| Entry::new(line, Ok(above))));
            }
            Before::Record | Before::Break if starts_game => {}
            Before::Break if move_number(text).is_none() => {}
            _ if move_number(text).is_some() || ends_with_move(text, game) => {
                self.before = Before::Record;
                return Err(part_of_record(text));
            }
            within if !game.is_position(text) => self.before = within,
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, number: u64, line: &str, text: &str, found: &mut Found) -> Result<()> {
        self.follow(text, found)?;
        let has_header = self.header.is_some_and(|header| header.fits(line));
        let is_numbered = move_number(text).is_some();
        if is_numbered {
            self.before = Before::Break;
        }
        cells::refuse_row(text, has_header, &*self.game)?;
        // Until the first position, every line is parsed here to see whether it is a header.
        if !self.has_read_position || is_numbered || is_row(text) || is_tag(text) {
            let spelling = self.game.canonical(text).ok();
            self.has_read_position |= spelling.is_some();
            match spelling {
                Some(spelling) if spelling == text => self.before = Before::Nothing,
                Some(_) if is_numbered || is_row(text) => {
                    self.before = match is_numbered {
                        true => Before::Moves { line: number, text: text.into() },
                        false => Before::Row { line: Some(number), text: text.into() },
                    };
                    return Ok(());
                }
                Some(_) => {}
                None if is_tag(text) => self.before = Before::Tags,
                None if !self.has_read_position => {
                    self.header = Shape::of_header(line).or(self.header);
                }
                None => {}
            }
        }
        found.push_back(Entry::new(number, Ok(text.into())));
        Ok(())
    }
}

impl Format for OneALine {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        let Line::Text(line) = line else {
            let _ = self.follow("", found);
            return found.push_back(Entry::new(number, Err(too_long())));
        };
        let taken = match cells::position_on(&line, &*self.game) {
            Ok("") if trimmed(&line).is_empty() => return self.pass_blank(found),
            Ok("") => return,
            Ok(text) => self.take(number, &line, text, found),
            Err(doubt) => self.follow(trimmed(&line), found).and(Err(doubt)),
        };
        found.extend(taken.err().map(|cause| Entry::new(number, Err(cause))));
    }

    fn finish(&mut self, found: &mut Found) {
        if let Before::Moves { line, text } | Before::Row { line: Some(line), text } =
            mem::replace(&mut self.before, Before::Nothing)
        {
            found.push_back(Entry::new(line, Ok(text)));
        }
    }
}

const ROW_ENDS: [char; 4] = ['/', '|', ' ', '\t'];

fn is_row(text: &str) -> bool {
    text.trim_matches(ROW_ENDS).chars().all(|c| c == '.' || c == '#' || c.is_whitespace())
}

fn is_tag(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}

/// Whether the text is a position because its last word is a move from the one before.
fn ends_with_move(text: &str, game: &dyn Syntax) -> bool {
    let Ok(position) = game.canonical(text) else { return false };
    let leads_there = |(at, _)| {
        let front = if at == 0 { game.start_text() } else { &text[..at] };
        game.after(front, &text[at..]).is_ok_and(|next| next == position)
    };
    text.char_indices().rev().take(LONGEST_MOVE).any(leads_there)
}

fn part_of_record(text: &str) -> Error {
    Error::new(format_args!(
        "{} could be part of a game that takes several lines: give each game on one line, with \
         no tags",
        excerpt(text)
    ))
}

fn part_of_diagram(text: &str) -> Error {
    Error::new(format_args!(
        "{} could be part of a diagram that takes several lines: join its rows with `/`, or give \
         each board its mover",
        excerpt(text)
    ))
}
