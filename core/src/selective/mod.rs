//! A two-ply search for games with dealt hands and separate scores, which looks at replies only to
//! break a near-tie.
//!
//! ```text
//! evaluate every move ──► one is clearly best ──────────────────────────────► play it
//!                    └──► near-ties ──► sample the replies to each
//!                                       rank them as the opponent would
//!                                       of the strongest, take our worst ───► play the best
//! ```
//!
//! A game implements [`View`] on what a player may know, and hands that to [`Selective`]. The
//! answer is always a guess.
//!
//! ```
//! use plybound::Player;
//! use plybound::selective::{Reason, Selective, Settings, View};
//!
//! /// Take 100 coins, of which the opponent then steals half, or 99 in safety.
//! #[derive(Default)]
//! struct Coins {
//!     purses: [i32; 2],
//!     turn: usize,
//! }
//!
//! impl View for Coins {
//!     type Move = i32;
//!
//!     fn mover(&self) -> Player {
//!         if self.turn == 1 { Player::Second } else { Player::First }
//!     }
//!     fn moves(&self, add: impl FnMut(i32)) {
//!         let moves: &[i32] = match (self.turn, self.purses[0]) {
//!             (0, _) => &[100, 99],
//!             (1, 100) => &[0, 50],
//!             _ => &[],
//!         };
//!         moves.iter().copied().for_each(add);
//!     }
//!     fn after(&self, coins: i32) -> Self {
//!         let purses = if self.turn == 0 { [coins, 0] } else { [self.purses[0] - coins, coins] };
//!         Self { purses, turn: self.turn + 1 }
//!     }
//!     fn evaluate(&self, player: Player) -> i32 {
//!         self.purses[player as usize]
//!     }
//! }
//!
//! let mut search = Selective::<Coins>::new();
//! search.start(Coins::default(), Settings::SELECTIVE, 7)?;
//! let choice = search.run();
//! assert_eq!((choice.best, choice.reason), (Some(99), Reason::Replies));
//! assert_eq!(choice.deciding_reply().map(|reply| reply.mv), Some(50));
//! # Ok::<(), plybound::selective::SettingsError>(())
//! ```

mod choice;
mod search;
mod settings;

pub use choice::{Choice, NearTie, Reason, Reply};
pub use search::Selective;
pub use settings::{Settings, SettingsError};

use crate::Player;

/// A position as the player about to move may know it.
///
/// This is all that the search is given. Keep hidden hands, the deck and its generator out of the
/// type, and no search can look at them.
pub trait View: Sized {
    /// One move.
    type Move: Copy + Eq;

    /// Whose turn it is.
    fn mover(&self) -> Player;

    /// Hands the mover's legal moves to `add`, in the same order every time. There are none if the
    /// game is over, or if they depend on something hidden.
    fn moves(&self, add: impl FnMut(Self::Move));

    /// What the same player knows of the position after a legal move, before anything is dealt.
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self;

    /// How good the position looks to `player`, by that player's own measure. The two evaluations
    /// need not add up to zero or share a scale.
    fn evaluate(&self, player: Player) -> i32;
}
