//! The test of a game's notation.

use std::fmt;

use hashbrown::HashMap;
use plybound::Notation;
use plybound_host::legal_moves;

use super::{
    position,
    spelling::Spelling,
    violation::{Finding, require},
};

pub(super) fn spelling<G: Notation + Clone>() -> Spelling<G> {
    Spelling { mv: spell, position: |game| Some(game.to_string()), check }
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
