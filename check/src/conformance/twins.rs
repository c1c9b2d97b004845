//! The keys that positions of one value may share.

use plybound::{Game, Player};

use super::Fault;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Symmetry {
    Canonical,
    Book,
}

impl Symmetry {
    pub fn fault(self) -> Fault {
        if self == Self::Book { Fault::BookKey } else { Fault::CanonicalKey }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Book { "book key" } else { "canonical key" }
    }
}

/// The classes of twins that a position is in.
pub(super) fn classes_of<G: Game>(game: &G) -> impl Iterator<Item = (Symmetry, G::Key, Player)> {
    let canonical = (Symmetry::Canonical, game.canonical_key(), game.mover());
    [canonical].into_iter().chain(game.book_key().map(|key| (Symmetry::Book, key, game.mover())))
}
