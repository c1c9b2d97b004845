//! How a Monte Carlo search plays.

use crate::{Level, Random};

/// The playouts of levels 1 to 9.
const PLAYOUTS: [u16; 9] = [2, 6, 16, 40, 100, 250, 700, 2000, 6000];

/// The strength and the budget of a [`MonteCarlo`](crate::MonteCarlo) or a
/// [`TabletopSearch`](crate::TabletopSearch). By default it has no budget, and stops only at a proof.
///
/// ```
/// use plybound::{Level, MonteCarloOptions};
///
/// let easy = MonteCarloOptions::default().level(Level::new(3).unwrap()).seed(7).nodes(5_000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MonteCarloOptions {
    pub(super) nodes: u64,
    playouts: u32,
    pub(super) seed: u32,
    playouts_of_level: u32,
    pub(super) playout_plies: u32,
}

impl MonteCarloOptions {
    /// The default, for a `const`.
    pub const fn new() -> Self {
        let unlimited = u32::MAX;
        Self {
            nodes: u64::MAX,
            playouts: unlimited,
            seed: 0,
            playouts_of_level: unlimited,
            playout_plies: unlimited,
        }
    }

    /// Plays at most `nodes` positions for each move, in the tree and in playouts together. With any
    /// limit, a forced move gets only one playout.
    #[must_use]
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Finishes after so many playouts for each move.
    #[must_use]
    pub const fn playouts(self, playouts: u32) -> Self {
        Self { playouts, ..self }
    }

    /// Plays at `level`, which limits the playouts: from 2 at level 1 to 6,000 at level 9.
    #[must_use]
    pub const fn level(self, level: Level) -> Self {
        let index = (level.number() as usize).wrapping_sub(1);
        let playouts = if index < PLAYOUTS.len() { PLAYOUTS[index] as u32 } else { u32::MAX };
        Self { playouts_of_level: playouts, ..self }
    }

    /// Chooses the random numbers. The same seed gives the same play on every target.
    #[must_use]
    pub const fn seed(self, seed: u64) -> Self {
        Self { seed: Random::new(seed).next_u64() as u32, ..self }
    }

    /// Ends a playout so many plies after it has left the tree, and goes by the game's
    /// [`evaluate`](crate::Game::evaluate) or [`reward`](crate::Tabletop::reward) there.
    #[must_use]
    pub const fn playout_plies(self, plies: u16) -> Self {
        Self { playout_plies: plies as u32, ..self }
    }

    pub(super) fn most_playouts(&self) -> u32 {
        self.playouts.min(self.playouts_of_level)
    }

    /// Whether so many `playouts` are all that is wanted.
    pub(super) fn is_met_by(&self, playouts: u32, is_forced: bool) -> bool {
        let most = self.most_playouts();
        let hurries = is_forced && (most != u32::MAX || self.nodes != u64::MAX);
        (playouts >= most && most != u32::MAX) || (hurries && playouts > 0)
    }
}

impl Default for MonteCarloOptions {
    fn default() -> Self {
        Self::new()
    }
}
