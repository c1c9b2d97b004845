//! The built-in guesses for [`Method::Cut`](crate::Method::Cut) and rules for
//! [`Method::Window`](crate::Method::Window). Any function of the same shape will do as well.
//!
//! All but [`any`] compare the two sides' numbers of moves, and need
//! [`Game::waiting_move_count`]; without it they take the counts as level.

use crate::{Game, Verdict};

/// The mover's legal moves less the opponent's.
pub fn margin<G: Game>(game: &G) -> Option<i32> {
    Some(game.move_count().wrapping_sub(game.waiting_move_count()?) as i32)
}

/// Guesses that the mover wins exactly when it has more moves than the opponent.
pub fn count<G: Game>(game: &G) -> Verdict {
    if margin(game).unwrap_or(0) > 0 { Verdict::Win } else { Verdict::Loss }
}

/// Guesses that any mover with a move wins.
pub fn any<G: Game>(_: &G) -> Verdict {
    Verdict::Win
}

/// Declines to guess where the mover has no more moves than the opponent.
pub fn one_sided<G: Game>(game: &G) -> bool {
    margin(game).unwrap_or(0) <= 0
}

/// Declines to guess where the two counts are within one of each other.
pub fn symmetric<G: Game>(game: &G) -> bool {
    (-1..=1).contains(&margin(game).unwrap_or(0))
}
