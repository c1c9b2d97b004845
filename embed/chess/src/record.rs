//! The positions of a game, for the rule of the third repetition.

use plybound::Game;

use crate::Chess;

/// Half of the hash of each position since the last capture or move of a pawn.
pub struct Record([u32; 101]);

impl Record {
    pub const NEW: Self = Self([0; _]);

    /// Notes the next position of the game, and says whether it has come for the third time.
    pub fn is_third_time(&mut self, chess: &Chess) -> bool {
        let hash = (chess.key().0 >> 32) as u32 ^ u32::from(chess.state.is_black);
        let so_far = self.0.get_mut(..=chess.state.clock.into());
        let Some((now, earlier)) = so_far.and_then(<[u32]>::split_last_mut) else { return false };
        *now = hash;
        earlier.iter().filter(|&&before| before == hash).count() >= 2
    }
}
