//! Moves one after another: `f5d6c3`, or with all that PGN puts among them.

use super::{Move, ParseError, Reversi, shape::Shape};
use crate::Game;

/// A game as it is read.
pub(super) struct Replay<'w> {
    pub game: Reversi,
    /// Of the moves that the text has had.
    pub count: usize,
    /// Told of each move, with the position before it.
    watcher: &'w mut dyn FnMut(&Reversi, Move),
}

impl<'w> Replay<'w> {
    pub fn new(watcher: &'w mut dyn FnMut(&Reversi, Move)) -> Self {
        Self { game: Reversi::START, count: 0, watcher }
    }

    /// Plays moves such as `f5d6c3` or `1. F5 D6 {a comment} 2. C3 1-0`.
    pub fn transcript(&mut self, mut text: &str) -> Result<(), ParseError> {
        loop {
            text = skip_remarks(text);
            if is_end(text) {
                return Ok(());
            }
            let not_a_move = ParseError::NotAMove { number: self.count + 1 };
            let (mv, rest) = read_move(self.game.shape, text).ok_or(not_a_move)?;
            self.play(mv)?;
            text = rest;
        }
    }

    /// Records seldom show passes, so one that is due is played whether it is written or not.
    pub fn play(&mut self, mv: Move) -> Result<(), ParseError> {
        self.count += 1;
        let number = self.count;
        if self.game.outcome().is_some() {
            return Err(ParseError::GameOver { number });
        }
        if self.game.legal == 0 {
            self.advance(Move::PASS);
            if mv == Move::PASS {
                return Ok(());
            }
        }
        if self.game.legal & mv.disc() == 0 {
            return Err(ParseError::IllegalMove { number });
        }
        self.advance(mv);
        Ok(())
    }

    fn advance(&mut self, mv: Move) {
        (self.watcher)(&self.game, mv);
        self.game.play(mv);
    }
}

/// What follows `word`, if the text starts with it in either case.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The move that begins the text, and the rest of the text.
pub(super) fn read_move<'a>(shape: &Shape, text: &'a str) -> Option<(Move, &'a str)> {
    if let Some(rest) = ["pass", "pa", "ps"].iter().find_map(|word| strip_word(text, word)) {
        return Some((Move::PASS, rest));
    }
    let &[column, row] = text.as_bytes().first_chunk()?;
    let column = column.to_ascii_lowercase().wrapping_sub(b'a');
    Some((Move(shape.square(column, row.wrapping_sub(b'1'))?), text.get(2..)?))
}

/// The text before its first move or move number, and the rest.
pub(super) fn split_at_moves(text: &str) -> (&str, &str) {
    let split_here = |(at, _)| {
        let (before, rest) = text.split_at_checked(at)?;
        let is_number = before.ends_with(char::is_whitespace) && after_move_number(rest).is_some();
        (is_number || read_move(Shape::STANDARD, rest).is_some()).then_some((before, rest))
    };
    text.char_indices().find_map(split_here).unwrap_or((text, ""))
}

/// Whether nothing is left but a result: `*`, `1-0`, `1/2-1/2`, or the discs, `34-30`.
pub(super) fn is_end(text: &str) -> bool {
    let discs = || after_digits(after_digits(text)?.strip_prefix(['-', ':'])?);
    let rest = text.strip_prefix('*').or_else(|| text.strip_prefix("1/2-1/2")).or_else(discs);
    rest.map_or(text, skip_remarks).is_empty()
}

/// Passes over gaps, move numbers, comments, variations and marks such as `!?` and `$7`.
pub(super) fn skip_remarks(mut text: &str) -> &str {
    loop {
        let is_gap =
            |found: char| found.is_whitespace() || matches!(found, ',' | '-' | '.' | '!' | '?');
        text = text.trim_start_matches(is_gap);
        let rest = match text.as_bytes().first() {
            Some(b'$') => text.get(1..).and_then(after_digits),
            Some(b'{' | b'(') => after_brackets(text),
            _ => after_move_number(text),
        };
        let Some(rest) = rest else { return text };
        text = rest;
    }
}

pub(super) fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|found: char| found.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

fn after_move_number(text: &str) -> Option<&str> {
    after_digits(text)?.strip_prefix('.')
}

/// What follows the comment or the variation that starts the text, unless it is never closed.
fn after_brackets(text: &str) -> Option<&str> {
    let (mut depth, mut in_comment) = (0usize, false);
    let end = text.bytes().position(|byte| {
        match byte {
            b'{' | b'}' => in_comment = byte == b'{',
            b'(' if !in_comment => depth += 1,
            b')' if !in_comment => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && !in_comment
    })?;
    text.get(end + 1..)
}
