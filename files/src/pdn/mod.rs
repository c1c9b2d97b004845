//! Portable Draughts Notation 3.0, mixed with positions on lines of their own.
//!
//! This file follows comments, tags and moves from one line to the next. [`token`] splits the text,
//! and [`games`] groups the tokens into a [`header`] and a [`body`] for each game.

mod body;
mod games;
mod header;
mod main_line;
mod token;

use std::{collections::VecDeque, sync::Arc};

use super::{
    format::{Format, Found, Held},
    lines::{Line, too_long},
    syntax::Syntax,
    tidy::trimmed,
};
use games::{Games, Lexeme};
use token::Token;

/// The most further lines that one tag or move may take.
const MAX_CONTINUATION: usize = 16;

pub struct Pdn {
    games: Games,
    open: Option<Open>,
    unread: VecDeque<(u64, Line)>,
}

/// A token that goes on past the end of its line.
struct Open {
    line: u64,
    /// The tag or the move so far. `None` for a comment.
    text: Option<String>,
    /// The lines to read again if it turns out never to end.
    held: Held<(u64, Line)>,
}

impl Pdn {
    pub fn new(game: Arc<dyn Syntax>) -> Self {
        Self { games: Games::new(game), open: None, unread: VecDeque::new() }
    }

    fn read_unread(&mut self, found: &mut Found) {
        while let Some((number, line)) = self.unread.pop_front() {
            match (self.open.take(), line) {
                (None, Line::Text(text)) if trimmed(&text).is_empty() => self.games.gap += 1,
                (None, Line::Text(text)) => self.scan(number, &text, true, found),
                (None, Line::TooLong) => self.games.fault(number, too_long().to_string(), found),
                (Some(mut open), Line::TooLong) => {
                    open.held.push((number, Line::TooLong), 0);
                    self.abandon(open, found);
                }
                (Some(open), Line::Text(text)) if open.text.is_none() => {
                    self.continue_comment(open, number, &text, found);
                }
                (Some(open), Line::Text(text)) => self.continue_token(open, number, &text, found),
            }
        }
    }

    fn scan(&mut self, line: u64, text: &str, mut starts_line: bool, found: &mut Found) {
        let mut text = token::skip_blanks(text);
        while !text.is_empty() {
            let (token, rest) = token::split(text);
            if let Token::OpenComment | Token::Unfinished = token {
                let text = matches!(token, Token::Unfinished).then(|| text.into());
                self.open = Some(Open { line, text, held: Held::new() });
                return;
            }
            let lexeme = Lexeme { token, line, starts_line, text, rest };
            let rest = self.games.take(&lexeme, found);
            self.games.doubt_comment(line, rest, found);
            text = token::skip_blanks(rest);
            (starts_line, self.games.gap) = (false, 0);
        }
    }

    /// A comment may quote a game. But if it has, and then meets a `{`, its own `}` was forgotten.
    fn continue_comment(&mut self, mut open: Open, number: u64, text: &str, found: &mut Found) {
        if !open.held.items.is_empty() || self.games.starts_entry(text) {
            open.held.push((number, Line::Text(text.into())), text.len());
        }
        let (inside, rest) = text.split_once('}').map_or((text, None), |(a, b)| (a, Some(b)));
        match rest {
            _ if inside.contains('{') && !open.held.items.is_empty() => self.abandon(open, found),
            Some(rest) => self.scan(number, rest, false, found),
            None if open.held.is_full() => self.abandon(open, found),
            None => self.open = Some(open),
        }
    }

    fn continue_token(&mut self, mut open: Open, number: u64, more: &str, found: &mut Found) {
        open.held.push((number, Line::Text(more.into())), more.len());
        let text = format!("{}\n{more}", open.text.as_deref().unwrap_or_default());
        let starts_entry = trimmed(more).starts_with('[') && self.games.starts_entry(more);
        match token::split(&text) {
            _ if starts_entry || open.held.items.len() > MAX_CONTINUATION => {
                self.abandon(open, found);
            }
            (Token::Unfinished, _) => self.open = Some(Open { text: Some(text), ..open }),
            (token @ (Token::Tag(..) | Token::Move(_)), rest) => {
                let lexeme =
                    Lexeme { token, line: open.line, starts_line: false, text: &text, rest };
                self.games.take(&lexeme, found);
                self.games.gap = 0;
                self.scan(number, rest, false, found);
            }
            _ => self.abandon(open, found),
        }
    }

    fn abandon(&mut self, open: Open, found: &mut Found) {
        if let Some(text) = &open.text {
            self.games.malformed(open.line, text.lines().next().unwrap_or_default(), found);
        } else {
            self.games.fault(open.line, "a comment opened with { is never closed".into(), found);
            if self.games.body.is_some() {
                self.games.end(false, found);
            }
        }
        open.held.items.into_iter().rev().for_each(|line| self.unread.push_front(line));
    }
}

impl Format for Pdn {
    fn read(&mut self, number: u64, line: Line, found: &mut Found) {
        self.unread.push_back((number, line));
        self.read_unread(found);
    }

    fn finish(&mut self, found: &mut Found) {
        while let Some(open) = self.open.take() {
            self.abandon(open, found);
            self.read_unread(found);
        }
        self.games.end(false, found);
    }

    fn keep_records(&mut self) {
        self.games.follows_solutions = true;
    }
}
