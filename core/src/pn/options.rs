//! How a [`PnSolver`](crate::PnSolver) searches.

use crate::Player;

/// The question and the budget of a [`PnSolver`](crate::PnSolver).
///
/// ```
/// use plybound::{Player, PnOptions};
///
/// let does_white_mate = PnOptions::new().attacker(Player::First).nodes(1_000_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PnOptions {
    pub(super) nodes: u64,
    pub(super) attacker: Option<Player>,
}

impl PnOptions {
    /// The whole verdict, with no budget.
    pub const fn new() -> Self {
        Self { nodes: u64::MAX, attacker: None }
    }

    /// Expands at most `nodes` positions. One counts when it gets its first numbers, and again each
    /// time that its moves are listed.
    #[must_use]
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Asks only whether `player` can force a win. If not, the search may finish with no verdict,
    /// and [`bounds`](crate::PnSolver::bounds) has the answer.
    #[must_use]
    pub const fn attacker(self, player: Player) -> Self {
        Self { attacker: Some(player), ..self }
    }
}

impl Default for PnOptions {
    fn default() -> Self {
        Self::new()
    }
}
