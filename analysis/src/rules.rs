//! A game that is chosen at run time.

use std::{fmt, sync::Arc};

use plybound::Notation;

use crate::{Error, Position, Result};

type Parser = dyn Fn(&str) -> Result<Position> + Send + Sync;

/// A game, as its name and the reader of its positions.
#[derive(Clone)]
pub struct Rules {
    name: &'static str,
    start: &'static str,
    parser: Arc<Parser>,
}

impl Rules {
    /// The game `G`.
    pub fn of<G: Notation + Clone + 'static>() -> Self {
        Self::with::<G>(Position::new)
    }

    /// A game whose smaller positions fit a faster type, such as a narrower bitboard. `narrow`
    /// converts those that do. Both types must write positions and moves alike.
    pub fn narrowing<G, Narrow>(narrow: fn(&G) -> Option<Narrow>) -> Self
    where
        G: Notation + Clone + 'static,
        Narrow: Notation + Clone + 'static,
    {
        Self::with(move |game: G| narrow(&game).map_or_else(|| Position::new(game), Position::new))
    }

    /// The game that `G` reads, where `erase` chooses the type that searches each position.
    pub fn with<G: Notation>(erase: impl Fn(G) -> Position + Send + Sync + 'static) -> Self {
        let parser = Arc::new(move |text: &str| {
            G::parse(text).map(&erase).map_err(|cause| Error::Position(cause.to_string()))
        });
        Self { name: G::NAME, start: G::START, parser }
    }

    /// The one of `games` that has this name, in upper or lower case.
    pub fn find<'g>(games: &'g [Self], name: &str) -> Option<&'g Self> {
        games.iter().find(|rules| rules.name.eq_ignore_ascii_case(name))
    }

    /// The game's [`NAME`](Notation::NAME).
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The game's [`START`](Notation::START).
    pub fn start(&self) -> &'static str {
        self.start
    }

    /// Reads a position.
    ///
    /// # Errors
    /// If the game refuses the text.
    pub fn parse(&self, text: &str) -> Result<Position> {
        (self.parser)(text)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name).finish()
    }
}
