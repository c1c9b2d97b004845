//! Groups tokens into games, and gives each game one entry.

use std::{mem, sync::Arc};

use super::{
    body::{Body, Elsewhere},
    header::{Header, Tag},
    token::{self, GAME_TYPE, Token, looks_like_fen, mentions_fen},
};
use crate::{
    cells::{self, Shape},
    error::Error,
    format::{Entry, Found},
    syntax::Syntax,
    tidy::{self, excerpt},
};

/// A token where it stands.
pub struct Lexeme<'t> {
    pub token: Token<'t>,
    pub line: u64,
    pub starts_line: bool,
    /// The line from the token on.
    pub text: &'t str,
    /// The line after the token.
    pub rest: &'t str,
}

pub struct Games {
    pub game: Arc<dyn Syntax>,
    /// Whether the moves after a `FEN` tag are played too.
    pub follows_solutions: bool,
    /// Empty once there is a body.
    pub header: Header,
    pub body: Option<Body>,
    /// The blank lines since the last token.
    pub gap: u64,
    /// A position on a line of its own has ended a game, whose result may still come.
    awaits_result: bool,
    /// What the next moves could be played from, if not from the start.
    elsewhere: Option<Elsewhere>,
    /// Of the last line that named columns. A cell beside a FEN would be read as one more piece.
    table: Option<Shape>,
}

impl Games {
    pub fn new(game: Arc<dyn Syntax>) -> Self {
        Self {
            game,
            follows_solutions: false,
            header: Header::default(),
            body: None,
            gap: 0,
            awaits_result: false,
            elsewhere: None,
            table: None,
        }
    }

    /// Returns what is left to read of the line.
    pub fn take<'t>(&mut self, lexeme: &Lexeme<'t>, found: &mut Found) -> &'t str {
        let &Lexeme { token, line, starts_line, text, rest } = lexeme;
        let in_variation = self.body.as_ref().is_some_and(|body| body.depth > 0);
        match token {
            Token::Tag(name, value) => self.add(Tag::new(line, name, value, self.gap), found),
            Token::Comment if !self.is_open() && is_json(text) => {
                self.fault(line, "this is JSON: give one position a line, or PDN".into(), found);
                return "";
            }
            Token::Comment | Token::OpenComment => {}
            Token::BadTag | Token::Unfinished => self.malformed(line, text, found),
            Token::Stray(word) => return self.stray(word, lexeme, found),
            Token::Separator if in_variation && rest.contains(')') => {}
            Token::Separator if self.is_open() => self.end(true, found),
            Token::Separator if mem::take(&mut self.awaits_result) || !starts_line => {
                self.elsewhere = None
            }
            Token::Separator => self.fault(line, "this result ends no game".into(), found),
            _ => {
                if matches!(token, Token::FirstNumber)
                    && starts_line
                    && self.body.as_ref().is_some_and(Body::may_restart)
                {
                    let doubt = self.body.as_ref().and_then(Body::doubt_for_next);
                    self.end(false, found);
                    self.elsewhere = doubt;
                }
                let (header, before) = (mem::take(&mut self.header), self.elsewhere.take());
                let body = self.body.take();
                let body = body.unwrap_or_else(|| self.body_after(&header, before, line, found));
                self.body.insert(body).take(token, line, &*self.game, found);
            }
        }
        rest
    }

    /// Refuses a main line that may go on after the `;` with which `rest` starts.
    pub fn doubt_comment(&mut self, line: u64, rest: &str, found: &mut Found) {
        let comment = rest.trim_start_matches([' ', '\t', ',']).strip_prefix(';');
        if self.body.as_ref().is_some_and(Body::is_playing)
            && comment.is_some_and(token::is_only_moves)
        {
            let message = "the moves after the `;` could be a comment, or more of the game: remove the `;`, or put them in braces";
            self.fault(line, message.into(), found);
        }
    }

    /// Reports a fault in its place, and leaves a game with no `FEN` tag without an answer.
    pub fn fault(&mut self, line: u64, message: String, found: &mut Found) {
        match &mut self.body {
            Some(body) => body.fail(line, &message, found),
            None if self.header.is_empty() => {
                found.push_back(Entry::new(line, Err(Error::new(message))));
            }
            None => self.add(Tag::fault(line, message), found),
        }
    }

    /// `text` starts a tag or a move that does not end as it should.
    pub fn malformed(&mut self, line: u64, text: &str, found: &mut Found) {
        let Some(inside) = text.strip_prefix('[') else {
            return self.fault(line, format!("{} is not a whole move", excerpt(text)), found);
        };
        // Rules that cannot be read must not pass for English ones.
        let tag = match inside.trim_start().to_ascii_lowercase().starts_with(GAME_TYPE) {
            true => Tag::new(line, GAME_TYPE, text, self.gap),
            false => Tag::fault(line, "malformed tag: expected [Name \"value\"]".into()),
        };
        self.add(tag, found);
    }

    pub fn end(&mut self, has_result: bool, found: &mut Found) {
        (self.awaits_result, self.elsewhere) = (false, None);
        let header = mem::take(&mut self.header);
        self.end_header(header, has_result, found);
        if let Some(body) = self.body.take() {
            body.end(has_result, found);
        }
    }

    /// Whether the line begins a game or is a position, as the lines of a comment seldom do.
    pub fn starts_entry(&self, line: &str) -> bool {
        let line = tidy::trimmed(line);
        matches!(token::split(line).0, Token::Tag(..) | Token::FirstNumber)
            || cells::position_on(line, &*self.game).is_ok_and(|text| self.game.is_position(text))
    }

    fn is_open(&self) -> bool {
        self.body.is_some() || !self.header.is_empty()
    }

    fn add(&mut self, tag: Tag, found: &mut Found) {
        if let Some(body) = &self.body {
            let unused = body.ends_with_setup().then_some(Elsewhere::Setup);
            self.end(false, found);
            self.elsewhere = unused;
        }
        self.elsewhere
            .take_if(|doubt| !matches!(doubt, Elsewhere::Setup | Elsewhere::Problem { .. }));
        if let Some(ended) = self.header.push(tag) {
            if let Some((_, fen)) = ended.problem().filter(|_| self.gap == 0)
                && !matches!(self.elsewhere, Some(Elsewhere::Setup))
            {
                let is_followed = self.follows_solutions;
                self.elsewhere = Some(Elsewhere::Problem { fen: fen.into(), is_followed });
            }
            self.end_header(ended, false, found);
        }
    }

    fn end_header(&self, header: Header, has_result: bool, found: &mut Found) {
        if let Some(line) = header.first_line() {
            self.body_after(&header, None, line, found).end(has_result, found);
        }
    }

    fn body_after(
        &self,
        header: &Header,
        before: Option<Elsewhere>,
        line: u64,
        found: &mut Found,
    ) -> Body {
        match header.problem() {
            Some((line, fen)) if self.follows_solutions && self.game.is_position(fen) => {
                Body::solving(fen, line)
            }
            _ => Body::after(header, before, line, &*self.game, found),
        }
    }

    /// Text that is not PDN may be a position on its own.
    fn stray<'t>(&mut self, word: &str, lexeme: &Lexeme<'t>, found: &mut Found) -> &'t str {
        let &Lexeme { line, starts_line, text, rest, .. } = lexeme;
        if starts_line || !self.is_open() || looks_like_fen(word) {
            let is_in_table = self.table.is_some_and(|table| table.fits(text));
            let read = cells::position_on(text, &*self.game).and_then(|text| match is_in_table {
                true => cells::refuse_row(text, true, &*self.game).map(|()| text),
                false => Ok(text),
            });
            let text = *read.as_ref().unwrap_or(&text);
            if text.is_empty() {
                return "";
            }
            if !self.is_open() || looks_like_fen(text) || self.game.is_position(text) {
                // In a numbered list of positions, the number is no game.
                self.body.take_if(|body| !starts_line && !body.has_tags && !body.has_moves());
                let (awaits_result, refusal) =
                    (self.is_open() || self.awaits_result, self.header.refusal());
                if !text.contains(':') {
                    self.table = Shape::of_header(text).or(self.table);
                }
                let earlier = self.elsewhere.take();
                self.end(false, found);
                self.awaits_result = awaits_result;
                self.elsewhere = match self.game.canonical(text) {
                    Ok(position)
                        if self
                            .game
                            .canonical(self.game.start_text())
                            .is_ok_and(|start| start == position) =>
                    {
                        None
                    }
                    Ok(position) => Some(Elsewhere::Position(position)),
                    Err(_) if mentions_fen(text) => Some(Elsewhere::LostFen),
                    Err(_) => earlier,
                };
                found.push_back(Entry::new(line, refusal.map_or(read.map(String::from), Err)));
                return "";
            }
        }
        // Words among moves that do not bear on the answer are passed over with them.
        if starts_line || self.body.as_ref().is_none_or(Body::is_playing) {
            let message = format!("{} is not a tag, a move or a result", excerpt(word));
            self.fault(line, message, found);
        }
        if self.body.is_some() { rest } else { "" }
    }
}

/// By the grammar it is a comment, which would drop it in silence.
fn is_json(text: &str) -> bool {
    text.trim_start_matches(['{', ' ']).starts_with('"') && text.contains("\":")
}
