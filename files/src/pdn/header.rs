//! A game's tags. They are judged together, since `GameType` may come after `FEN`.

use std::mem;

use super::token::{FEN, GAME_TYPE, looks_like_fen, mentions_fen};
use crate::{
    error::Error,
    format::{Entry, Found},
    tidy::excerpt,
};

const EVENT: &str = "event";
/// English checkers: Black starts, on 8×8, with square 1 at Black's bottom right.
const ENGLISH: [&str; 6] = ["21", "B", "8", "8", "N1", "0"];
/// Far more than any game has. It bounds the memory.
const MAX_TAGS: usize = 256;

#[derive(Default)]
pub struct Header {
    tags: Vec<Tag>,
}

/// A tag; or, with no name, a fault among the tags, which keeps its place in the output.
pub struct Tag {
    line: u64,
    name: Option<String>,
    value: String,
    /// The blank lines before it.
    gap: u64,
}

impl Tag {
    pub fn new(line: u64, name: &str, value: &str, gap: u64) -> Self {
        let name = Some(name.to_lowercase());
        Self { line, name, value: value.into(), gap }
    }

    pub fn fault(line: u64, message: String) -> Self {
        Self { line, name: None, value: message, gap: 0 }
    }

    fn is(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    /// Why the game cannot be answered, if this names other rules or another numbering.
    fn refusal(&self) -> Option<Error> {
        let fields = Vec::from_iter(self.value.split(',').map(str::trim));
        let is_english = fields.len() <= ENGLISH.len()
            && fields.iter().zip(ENGLISH).all(|(field, own)| field.eq_ignore_ascii_case(own));
        let (value, own) = (excerpt(&self.value), ENGLISH.join(","));
        let cause =
            if fields[0] == ENGLISH[0] { "another board or numbering" } else { "other rules" };
        (self.is(GAME_TYPE) && !is_english).then(|| {
            Error::new(format_args!("GameType {value} has {cause}: English checkers is {own}"))
        })
    }
}

impl Header {
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn first_line(&self) -> Option<u64> {
        self.tags.first().map(|tag| tag.line)
    }

    pub fn has_fen(&self) -> bool {
        self.tags.iter().any(|tag| tag.is(FEN))
    }

    /// The line and the value of the `FEN` tag, if nothing is wrong with the tags.
    pub fn problem(&self) -> Option<(u64, &str)> {
        let fen = self.tags.iter().find(|tag| tag.is(FEN))?;
        (!self.has_fault()).then_some((fen.line, &fen.value))
    }

    fn has_fault(&self) -> bool {
        self.refusal().is_some() || self.tags.iter().any(|tag| tag.name.is_none())
    }

    /// Whether the tags alone give the game its answer or its error.
    pub fn settles_game(&self) -> bool {
        self.has_fen() || self.has_fault()
    }

    /// Whether they suggest a `FEN` tag that is not there, as a misspelt one does.
    pub fn hints_at_fen(&self) -> bool {
        let is_fen = |text| mentions_fen(text) || looks_like_fen(text) && !text.contains(' ');
        let hints = |tag: &Tag| tag.is("setup") && tag.value.trim() == "1";
        self.tags.iter().any(|tag| hints(tag) || is_fen(&tag.value))
    }

    /// Adds a tag. If that shows a game with neither moves nor a result to have ended, returns it.
    pub fn push(&mut self, tag: Tag) -> Option<Self> {
        let last = self.tags.len();
        let earlier = self.tags.iter().rposition(|old| old.name.is_some() && old.name == tag.name);
        // Some games have two `Event` tags, so the second ends only a game that stands for something.
        let is_unique = tag.is(FEN)
            || tag.is(GAME_TYPE)
            || tag.is(EVENT) && (self.settles_game() || self.hints_at_fen());
        let opens_game = tag.is(EVENT) && tag.gap > 0 && self.has_fen();
        self.tags.push(tag);
        let boundary = match earlier {
            // The next game starts somewhere since the tag's first use: at the clearest break.
            Some(earlier) => (earlier + 1..=last)
                .max_by_key(|&index| (self.tags[index].gap, self.tags[index].is(EVENT)))
                .filter(|&index| is_unique || self.tags[index].gap > self.tags[earlier + 1].gap),
            None => opens_game.then_some(last),
        };
        let next = self.tags.split_off(boundary.or((last >= MAX_TAGS).then_some(last))?);
        Some(Self { tags: mem::replace(&mut self.tags, next) })
    }

    /// Gives the entries that the tags alone make.
    pub fn report(&self, found: &mut Found) {
        let has_fen = self.has_fen();
        for tag in &self.tags {
            let text = match &tag.name {
                None => Some(Err(Error::new(&tag.value))),
                Some(_) if tag.is(FEN) => Some(self.refusal().map_or(Ok(tag.value.clone()), Err)),
                Some(_) if has_fen => None,
                Some(_) => tag.refusal().map(Err),
            };
            found.extend(text.map(|text| Entry::new(tag.line, text)));
        }
    }

    pub fn refusal(&self) -> Option<Error> {
        self.tags.iter().find(|tag| tag.is(GAME_TYPE))?.refusal()
    }
}
