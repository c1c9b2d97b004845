//! What a team needs to know of its members' weights.

use super::{Learner, WalkKind, context, weights};
use crate::{Game, storage::LEARNING_SHARE};

impl Learner {
    /// The memory of a search that shares its table, beyond which the weights grow no more.
    pub fn most_bytes<G: Game>(&self, game: &G, walk: WalkKind) -> usize {
        match walk {
            _ if !self.is_on(game) => 0,
            WalkKind::Verdict => {
                context::SHARE * context::MOST_WORDS / LEARNING_SHARE * size_of::<u64>()
            }
            WalkKind::Scored => 2 * weights::MOST_COUNTER_WORDS * size_of::<u64>(),
        }
    }

    /// The weights in `table`. None before they are cleared, or if the moves' numbers are this search's own.
    pub fn portable_weights<'a, G: Game>(&self, game: &G, table: &'a mut [u64]) -> &'a mut [i16] {
        let is_portable = self.weights.is_cleared() && self.dictionary.is_unused();
        let words = if is_portable { self.words(game) } else { 0 };
        bytemuck::must_cast_slice_mut(table.get_mut(..words).unwrap_or_default())
    }
}
