//! How counter-examples are written.

use std::fmt::Debug;

use plybound::Game;

use super::violation::Finding;

/// The part of the test that depends on whether the game has a [`Notation`](plybound::Notation).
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
}
