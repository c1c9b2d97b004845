//! How counter-examples are written, and the test of a game's notation.

use std::fmt::{self, Debug};

use hashbrown::HashMap;
use plybound::{Game, Notation};

use super::{
    position,
    violation::{Finding, require},
};
use plybound_host::legal_moves;

/// The part of the test that depends on whether the game has a [`Notation`].
pub(super) struct Spelling<G: Game> {
    pub mv: fn(&G, G::Move) -> String,
    pub position: fn(&G) -> Option<String>,
    pub check: fn(&G) -> Result<(), Finding>,
}

impl<G: Game + Clone> Spelling<G> {
    pub fn debug() -> Self
    where
        G::Move: Debug,
    {
        Self { mv: |_, mv| format!("{mv:?}"), position: |_| None, check: |_| Ok(()) }
    }

    pub fn notation() -> Self
    where
        G: Notation,
    {
        Self { mv: spell, position: |game| Some(game.to_string()), check }
    }
}

fn spell<G: Notation>(game: &G, mv: G::Move) -> String {
    fmt::from_fn(|f| game.write_move(mv, f)).to_string()
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_whitespace)
}

fn check<G: Notation + Clone>(game: &G) -> Result<(), Finding> {
    require!(is_word(G::NAME), Notation, "the name {:?} is not one word", G::NAME);
    let text = game.to_string();
    require!(!text.contains(['\n', '\r']), Notation, "the position is not one line");
    // A proof file does not keep the space at the ends of a line.
    let copy = G::parse(text.trim())
        .map_err(|error| (crate::Fault::Notation, format!("it does not read back: {error}")))?;
    let is_same = copy.to_string() == text && position::difference(game, &copy).is_none();
    require!(is_same, Notation, "it reads back as another position, {copy}");

    let mut words = HashMap::new();
    for mv in legal_moves(game) {
        let word = spell(game, mv);
        require!(is_word(&word), Notation, "the move {word:?} is not one word");
        let is_own = *words.entry(word).or_insert(mv) == mv;
        require!(is_own, Notation, "two moves are both written {}", spell(game, mv));
    }
    Ok(())
}
