//! A game's moves. Without a `FEN` tag, its main line is played to find its position.

use plybound::MoveError;

use super::{header::Header, main_line::MainLine, token::Token};
use crate::{
    error::Error,
    format::{Entry, Found},
    syntax::Syntax,
    tidy::excerpt,
};

pub struct Body {
    first_line: u64,
    /// `None` once the game has had its answer or an error.
    main_line: Option<MainLine>,
    /// The `FEN` tag, if it waits for the moves that solve it.
    problem: Option<String>,
    /// Whether the tags have given the game its answer or its error.
    is_settled: bool,
    pub has_tags: bool,
    has_setup: bool,
    /// Whether the main line has had a move since its start or its last setup.
    has_played: bool,
    /// What suggests that the moves are not meant to be played from the start.
    elsewhere: Option<Elsewhere>,
    /// How many variations are open, and the line of the outermost.
    pub depth: u64,
    variation_line: u64,
}

#[derive(Clone)]
pub enum Elsewhere {
    /// Text that looks like a FEN, or a tag that promises one.
    LostFen,
    /// The position on the line before.
    Position(String),
    /// The first move number is not 1.
    LaterNumber,
    /// A setup came before, and no result.
    Setup,
    /// The tags before held this `FEN`, and may have been this game's but for a second `Event`.
    Problem { fen: String, is_followed: bool },
}

impl Body {
    /// Reports what the header settles. `elsewhere` is what came before it.
    pub fn after(
        header: &Header,
        elsewhere: Option<Elsewhere>,
        line: u64,
        game: &dyn Syntax,
        found: &mut Found,
    ) -> Self {
        header.report(found);
        Self {
            first_line: header.first_line().unwrap_or(line),
            main_line: (!header.settles_game()).then(|| MainLine::from(game.start_text().into())),
            problem: None,
            is_settled: header.settles_game(),
            has_tags: !header.is_empty(),
            has_setup: false,
            has_played: false,
            elsewhere: header.hints_at_fen().then_some(Elsewhere::LostFen).or(elsewhere),
            depth: 0,
            variation_line: line,
        }
    }

    /// The moves after the `FEN` tag on this line, which are played for the game's record.
    pub fn solving(fen: &str, line: u64) -> Self {
        Self {
            first_line: line,
            main_line: Some(MainLine::from(fen.into())),
            problem: Some(fen.into()),
            is_settled: true,
            has_tags: true,
            has_setup: false,
            has_played: false,
            elsewhere: None,
            depth: 0,
            variation_line: line,
        }
    }

    /// Whether the main line has had a move or a setup.
    pub fn has_moves(&self) -> bool {
        self.has_played || self.has_setup
    }

    /// Whether a line that starts with `1.` starts another game, as in a list of openings.
    pub fn may_restart(&self) -> bool {
        self.has_played && !self.is_settled && self.depth == 0
    }

    pub fn ends_with_setup(&self) -> bool {
        self.has_setup && !self.has_played
    }

    /// What puts the start of that game in doubt.
    pub fn doubt_for_next(&self) -> Option<Elsewhere> {
        match &self.elsewhere {
            _ if self.has_setup => Some(Elsewhere::Setup),
            Some(Elsewhere::LaterNumber) => None,
            same => same.clone(),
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
            Token::LaterNumber if !self.has_moves() && self.problem.is_none() => {
                self.elsewhere.get_or_insert(Elsewhere::LaterNumber);
            }
            Token::CloseVariation | Token::Move(_) | Token::AlgebraicMove(_) | Token::Setup(_) => {
                if let Token::Move(mv) = token
                    && !self.has_moves()
                {
                    self.check_start(mv, line, game, found);
                }
                self.has_played = !matches!(token, Token::Setup(_));
                self.has_setup |= !self.has_played;
                let followed = self.main_line.as_mut().map(|main| follow(main, token, line, game));
                if let Some(Err(message)) = followed {
                    self.fail(line, &message, found);
                }
            }
            _ => {}
        }
    }

    /// Refuses a game whose first move may be meant for another position than the start.
    fn check_start(&mut self, mv: &str, line: u64, game: &dyn Syntax, found: &mut Found) {
        let mv = String::from_iter(mv.split_whitespace());
        let why = match &self.elsewhere {
            Some(Elsewhere::LostFen) => "a FEN seems to be meant",
            Some(Elsewhere::Setup) => "no result parts them from a setup",
            Some(Elsewhere::LaterNumber) => "their first number is not 1",
            Some(Elsewhere::Position(before))
                if game.after(before, &mv) != Err(MoveError::Illegal) =>
            {
                "they fit the position before them"
            }
            Some(Elsewhere::Problem { fen, is_followed })
                if self.main_line.is_some()
                    && game.after(game.start_text(), &mv) == Err(MoveError::Illegal)
                    && game.after(fen, &mv) != Err(MoveError::Illegal) =>
            {
                // They can only be its solution, and its position has had its answer.
                let solution = Self::solving(fen, self.first_line);
                let main_line = solution.main_line.filter(|_| *is_followed);
                return *self = Self { main_line, ..solution };
            }
            _ => return self.elsewhere = None,
        };
        if self.main_line.is_some() {
            let message = format!(
                "these moves could be from the start or from another position, since {why}: put a setup before them, such as /FEN \"B:W21-32:B1-12\"/"
            );
            self.fail(line, &message, found);
        }
    }

    pub fn fail(&mut self, line: u64, message: &str, found: &mut Found) {
        self.main_line = None;
        found.push_back(Entry::new(line, Err(Error::new(message))));
    }

    /// With no moves, only a game that is plainly whole stands for the start.
    pub fn end(self, has_result: bool, found: &mut Found) {
        let is_given = self.has_moves() || self.problem.is_some();
        let Some(main_line) = self.main_line else { return };
        found.push_back(if self.depth > 0 {
            let unclosed = Error::new("a variation opened with ( is never closed");
            Entry::new(self.variation_line, Err(unclosed))
        } else if is_given || (has_result && !matches!(self.elsewhere, Some(Elsewhere::LostFen))) {
            match main_line.end() {
                Ok((position, record)) => {
                    let position = self.problem.unwrap_or(position);
                    Entry::new(self.first_line, Ok(position)).with_record(record)
                }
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
