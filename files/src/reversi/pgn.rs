//! Where a game in PGN starts and ends.

use crate::{
    passage::Passage,
    syntax::Syntax,
    tidy::{self, is_number, move_number, starts_game},
};

/// What a line does to a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    More,
    Last,
    /// The game ended before it.
    NotItsOwn,
}

pub struct Pgn {
    passage: Passage,
    /// The only line of a game with no tags. Until another continues it, it is one of a list.
    lone_line: Option<String>,
    /// Of the tags that start its lines, in lower case.
    names: Vec<String>,
    has_moves: bool,
    follows_blank: bool,
    in_comment: bool,
}

pub fn is_tag(text: &str) -> bool {
    tag_name(text).is_some()
}

fn tag_name(text: &str) -> Option<String> {
    let name = text.strip_prefix('[')?.split_once('"')?.0.trim();
    name.starts_with(char::is_alphabetic).then(|| name.to_lowercase())
}

impl Pgn {
    /// A game that has yet to [take](Self::take) this line, if the line can start one.
    pub fn starting(number: u64, text: &str) -> Option<Self> {
        (is_tag(text) || starts_game(text)).then(|| Self {
            passage: Passage::new(number),
            lone_line: (!is_tag(text)).then(|| text.into()),
            names: Vec::new(),
            has_moves: false,
            follows_blank: false,
            in_comment: false,
        })
    }

    /// The whole game, or else its one line to be read as any other.
    pub fn into_passage(self) -> Result<Passage, (u64, String)> {
        self.lone_line.map(|text| (self.passage.line, text)).map_or(Ok(self.passage), Err)
    }

    /// Returns whether the line is taken to be a part of the game, which it then spoils.
    pub fn take_too_long(&mut self, number: u64) -> bool {
        let is_inside = self.lone_line.is_none() && !(self.has_moves && self.follows_blank);
        if is_inside {
            self.passage.push_too_long(number);
            self.has_moves = true;
        }
        is_inside
    }

    pub fn take(&mut self, number: u64, line: &str, game: &dyn Syntax) -> Step {
        if line.is_empty() {
            self.follows_blank = true;
            return Step::More;
        }
        let mut moves = line;
        if let Some(name) = tag_name(line) {
            let has_ended = self.follows_blank || self.names.iter().any(|name| name == "fen");
            if self.has_moves || has_ended && self.names.contains(&name) {
                return Step::NotItsOwn;
            }
            let tags;
            (tags, moves) = line.split_at(line.rfind(']').map_or(line.len(), |end| end + 1));
            self.passage.push(number, tags);
            if self.names.len() < MAX_NAMES {
                self.names.push(name);
            }
            self.follows_blank = false;
        }
        let moves = self.uncommented(moves, game);
        if moves.is_empty() {
            return Step::More;
        } else if self.has_moves && !self.in_comment && !self.goes_on_with(moves, game) {
            return Step::NotItsOwn;
        }
        self.lone_line.take_if(|_| self.has_moves);
        self.passage.push(number, moves);
        (self.has_moves, self.follows_blank) = (true, false);
        let last_brace = moves.rfind(['{', '}']);
        self.in_comment = last_brace.map_or(self.in_comment, |at| moves[at..].starts_with('{'));
        let last_word = moves.rsplit(char::is_whitespace).next().unwrap_or_default();
        // The game ignores all that follows the `;` of an `.obf` line.
        let is_whole = moves.contains(';') && !is_move_text(moves) && game.is_position(moves);
        if is_whole || is_result(last_word) && !self.in_comment { Step::Last } else { Step::More }
    }

    /// A `;` before more moves is left for the game to refuse, since it could be meant either way.
    fn uncommented<'t>(&self, text: &'t str, game: &dyn Syntax) -> &'t str {
        let mut in_comment = self.in_comment;
        let is_plain = !in_comment && !text.contains('{');
        let text = if is_plain { tidy::bare_line(text, game) } else { text };
        let parts = text.split_once(|mark| {
            in_comment = mark == '{' || in_comment && mark != '}';
            mark == ';' && !in_comment
        });
        match parts {
            Some((moves, comment)) if !comment.split_whitespace().all(is_move_text) => moves.trim(),
            _ => text,
        }
    }

    fn goes_on_with(&self, moves: &str, game: &dyn Syntax) -> bool {
        let fits = || game.is_position(&format!("{}\n{moves}", self.passage.text));
        let is_numbered = move_number(moves).is_some();
        if starts_game(moves) {
            false
        } else if self.lone_line.is_some() {
            is_numbered && fits() && !game.is_position(moves)
        } else if self.follows_blank {
            is_numbered || fits() && !game.is_position(moves)
        } else {
            is_move_text(moves) || !game.is_position(moves)
        }
    }
}

/// Far more tags than any game has. It bounds the memory.
const MAX_NAMES: usize = 256;

/// Whether it starts with a square or a move number.
fn is_move_text(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..])
        || move_number(text).is_some()
}

fn is_result(word: &str) -> bool {
    let discs = word.split_once(['-', ':']);
    matches!(word, "*" | "1/2-1/2") || discs.is_some_and(|(a, b)| is_number(a) && is_number(b))
}
