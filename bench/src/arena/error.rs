//! What can go wrong in a match.

/// Why a player could not move.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// Why a match could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// No games were asked for.
    #[error("a match needs at least one pair of games")]
    NoGames,
    /// Every random opening that was tried ended the game.
    #[error("the game is always over by the end of the opening")]
    NoOpening,
    /// A player made an illegal move, or none.
    #[error("the {player} could not play pair {pair}: {cause}")]
    Foul {
        /// `challenger` or `baseline`.
        player: &'static str,
        /// The pair, counted from 0.
        pair: u32,
        /// What went wrong.
        cause: PlayerError,
    },
    /// The hypotheses of a sequential test are out of order or out of range.
    #[error("elo0 must be less than elo1, and both from -1000 to 1000")]
    BadElo,
    /// One of its error rates is out of range.
    #[error("alpha and beta must be more than 0 and less than 0.5")]
    BadErrorRate,
}
