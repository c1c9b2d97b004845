//! A game's moves. Without a `FEN` tag, its main line is played to find its position.

use super::{header::Header, main_line::MainLine, token::Token};
use crate::{
    error::Error,
    input::{
        format::{Entry, Found},
        syntax::Syntax,
        tidy::excerpt,
    },
};

pub struct Body {
    first_line: u64,
    /// `None` once the game has had its answer or an error.
    main_line: Option<MainLine>,
    pub has_fen: bool,
    pub has_tags: bool,
    hints_at_fen: bool,
    /// Whether the main line has had a move or a setup.
    pub has_moves: bool,
    /// How many variations are open, and the line of the outermost.
    pub depth: u64,
    variation_line: u64,
}

impl Body {
    /// Reports what the header settles.
    pub fn after(mut header: Header, line: u64, game: &dyn Syntax, found: &mut Found) -> Self {
        header.report(found);
        Self {
            first_line: header.first_line().unwrap_or(line),
            main_line: (!header.settles_game()).then(|| MainLine::from(game.start_text().into())),
            has_fen: header.has_fen(),
            has_tags: !header.is_empty(),
            hints_at_fen: header.hints_at_fen(),
            has_moves: false,
            depth: 0,
            variation_line: line,
        }
    }

    /// Whether the answer depends on the text that comes next.
    pub fn is_playing(&self) -> bool {
        self.main_line.is_some() && self.depth == 0
    }

    pub fn take(&mut self, token: Token, line: u64, game: &dyn Syntax, found: &mut Found) {
        match token {
            Token::OpenVariation if self.depth == 0 => {
                (self.depth, self.variation_line) = (1, line)
            }
            Token::OpenVariation => self.depth += 1,
            Token::CloseVariation if self.depth > 0 => self.depth -= 1,
            _ if self.depth > 0 => {}
            Token::CloseVariation | Token::Move(_) | Token::AlgebraicMove(_) | Token::Setup(_) => {
                self.has_moves = true;
                let followed = self.main_line.as_mut().map(|main| follow(main, token, line, game));
                if let Some(Err(message)) = followed {
                    self.fail(line, &message, found);
                }
            }
            _ => {}
        }
    }

    pub fn fail(&mut self, line: u64, message: &str, found: &mut Found) {
        self.main_line = None;
        found.push_back(Entry::new(line, Err(Error::new(message))));
    }

    /// With no moves, only a game that is plainly whole stands for the start.
    pub fn end(self, has_result: bool, found: &mut Found) {
        let Some(main_line) = self.main_line else { return };
        found.push_back(if self.depth > 0 {
            let unclosed = Error::new("a variation opened with ( is never closed");
            Entry::new(self.variation_line, Err(unclosed))
        } else if self.has_moves || (has_result && !self.hints_at_fen) {
            match main_line.end() {
                Ok(position) => Entry::new(self.first_line, Ok(position)),
                Err((line, doubt)) => Entry::new(line, Err(Error::new(doubt))),
            }
        } else {
            let empty = Error::new("the game that starts here has no FEN tag and no moves");
            Entry::new(self.first_line, Err(empty))
        });
    }
}

fn follow(main: &mut MainLine, token: Token, line: u64, game: &dyn Syntax) -> Result<(), String> {
    match token {
        Token::Move(text) => main.play(text, line, game),
        Token::Setup(fen) => {
            *main = MainLine::from(game.canonical(fen).map_err(|cause| cause.to_string())?);
            Ok(())
        }
        Token::AlgebraicMove(text) => {
            Err(format!("{} is algebraic: English checkers has squares 1 to 32", excerpt(text)))
        }
        _ => Err("this ) closes no variation".into()),
    }
}
