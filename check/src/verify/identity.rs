//! When two positions are the same.

use plybound::{Notation, Player};

/// Tells positions apart. A hash cannot, so then the position's text does.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Identity<K> {
    Key(K, Player),
    Text(Box<str>, Player),
}

impl<K> Identity<K> {
    pub fn of<G: Notation<Key = K>>(game: &G) -> Self {
        match game.key_is_exact() {
            true => Self::Key(game.key(), game.mover()),
            false => Self::Text(game.to_string().into(), game.mover()),
        }
    }
}
