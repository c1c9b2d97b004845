//! The little that reading a file needs to know of a game, all of it as text.

use std::{fmt, marker::PhantomData};

use plybound::{MoveError, Notation};
use plybound_analysis::Rules;
use plybound_host::legal_moves;

use super::error::{Error, Result};

/// What a format can ask of its game.
pub trait Syntax: Send + Sync {
    /// The game's [`START`](Notation::START).
    fn start_text(&self) -> &'static str;
    /// The canonical spelling of a position.
    fn canonical(&self, text: &str) -> Result<String>;
    /// The legal moves of a position, as the game writes them.
    fn moves(&self, position: &str) -> Vec<String>;
    /// The position that a move leads to.
    fn after(&self, position: &str, mv: &str) -> Result<String, MoveError>;

    /// Whether the game reads it.
    fn is_position(&self, text: &str) -> bool {
        self.canonical(text).is_ok()
    }
}

impl Syntax for Rules {
    fn start_text(&self) -> &'static str {
        self.start()
    }

    fn canonical(&self, text: &str) -> Result<String> {
        Ok(self.parse(text).map_err(Error::new)?.to_string())
    }

    fn moves(&self, position: &str) -> Vec<String> {
        self.parse(position).map(|position| position.moves()).unwrap_or_default()
    }

    fn after(&self, position: &str, mv: &str) -> Result<String, MoveError> {
        let position = self.parse(position).map_err(|_| MoveError::Illegal)?;
        Ok(position.after(mv)?.1.to_string())
    }
}

/// A game by its type, which unlike [`Rules`] compiles no search for it.
pub struct Typed<G>(pub PhantomData<fn() -> G>);

impl<G: Notation> Syntax for Typed<G> {
    fn start_text(&self) -> &'static str {
        G::START
    }

    fn canonical(&self, text: &str) -> Result<String> {
        Ok(G::parse(text).map_err(Error::new)?.to_string())
    }

    fn moves(&self, position: &str) -> Vec<String> {
        let Ok(game) = G::parse(position) else { return Vec::new() };
        let name = |mv| fmt::from_fn(|out| game.write_move(mv, out)).to_string();
        legal_moves(&game).into_iter().map(name).collect()
    }

    fn after(&self, position: &str, mv: &str) -> Result<String, MoveError> {
        let mut game = G::parse(position).map_err(|_| MoveError::Illegal)?;
        game.play(game.read_move(mv)?);
        Ok(game.to_string())
    }
}
