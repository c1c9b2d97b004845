//! How a game went.

/// A game as a file records it: where it began, and what was played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord {
    /// The text of the position before the first move.
    pub start: String,
    /// The moves in order, passes included, as the game's `read_move` reads them.
    pub moves: Vec<String>,
}

impl GameRecord {
    /// The game in which these `moves` were played from `start`.
    pub fn new(start: impl Into<String>, moves: Vec<String>) -> Self {
        Self { start: start.into(), moves }
    }
}
