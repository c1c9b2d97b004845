//! The history and counter-move tables, and then those of [`context`](super::context): 16-bit weights, four to
//! a word, ahead of the transposition table in the caller's memory.

use crate::storage::LEARNING_SHARE;

use crate::Player;

pub(super) const MOST_COUNTER_WORDS: usize = 1 << 13;
const MOST_HISTORY_WORDS: u16 = 1 << 10;
/// Each table is a multiple of this many words, so that the buckets stay on their cache lines.
const LEAST_WORDS: usize = 8;
/// Clearing this many words costs about as much as one visit.
const CLEARED_PER_VISIT: usize = 32;
/// Where there is room for the weights of context, both tables have their full size.
const CONTEXT_START: usize = 4 * (MOST_COUNTER_WORDS + MOST_HISTORY_WORDS as usize);
const SCRAMBLE: u32 = 0x9E37_79B1;

/// The size of the tables. Their words belong to the caller.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// A power of two, or zero.
    counter_words: u16,
    context_words: u16,
    uncleared_words: u16,
}

/// Where one position's moves have their weights.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    history: u32,
    counter: u32,
    history_mask: u32,
    counter_mask: u32,
}

impl Weights {
    pub const NONE: Self = Self { counter_words: 0, context_words: 0, uncleared_words: 0 };

    pub fn new(table_words: usize, context_words: usize) -> Self {
        let room = (table_words / (2 * LEARNING_SHARE)).min(MOST_COUNTER_WORDS);
        let counter_words = if room < LEAST_WORDS { 0 } else { 1 << room.ilog2() };
        let weights =
            Self { counter_words, context_words: context_words as u16, uncleared_words: 0 };
        Self { uncleared_words: weights.words() as u16, ..weights }
    }

    #[inline(always)]
    pub fn words(self) -> usize {
        usize::from(self.counter_words)
            + usize::from(self.history_words())
            + usize::from(self.context_words)
    }

    #[inline(always)]
    fn history_words(self) -> u16 {
        self.counter_words.min(MOST_HISTORY_WORDS)
    }

    #[cfg(feature = "sharing")]
    pub fn is_cleared(self) -> bool {
        self.uncleared_words == 0
    }

    /// Clears what is left to clear, as far as `visits` reach, and returns those left.
    #[inline(always)]
    pub fn clear(&mut self, words: &mut [u64], mut visits: u32) -> u32 {
        while self.uncleared_words > 0 && visits > 0 {
            let end = usize::from(self.uncleared_words);
            let start = end.saturating_sub(CLEARED_PER_VISIT);
            words.get_mut(start..end).unwrap_or_default().fill(0);
            (self.uncleared_words, visits) = (start as u16, visits - 1);
        }
        visits
    }

    /// For `mover`, after the move with index `previous`.
    #[inline(always)]
    pub fn rows(self, mover: Player, previous: u16) -> Rows {
        let history_weights = 4 * u32::from(self.history_words());
        let context = 2 * u32::from(previous) + mover as u32;
        Rows {
            history: history_weights / 2 * mover as u32,
            counter: context.wrapping_mul(SCRAMBLE) >> 16,
            history_mask: history_weights.wrapping_sub(1),
            counter_mask: (4 * u32::from(self.counter_words)).wrapping_sub(1),
        }
    }
}

impl Rows {
    /// The history weight's place, and the counter-move weight's. Small indices lie side by side,
    /// and so share cache lines.
    #[inline(always)]
    fn places(self, index: u16) -> [usize; 2] {
        let history = self.history.wrapping_add(index.into()) & self.history_mask;
        let counter = self.counter.wrapping_add(index.into()) & self.counter_mask;
        [history as usize, counter.wrapping_add(self.history_mask).wrapping_add(1) as usize]
    }

    /// The sum of a move's two weights.
    #[inline(always)]
    pub fn merit(self, weights: &[i16], index: u16) -> i32 {
        let [history, counter] = self.places(index);
        weight(weights, history) + weight(weights, counter)
    }

    /// Its counter-move weight alone.
    #[inline(always)]
    pub fn counter(self, weights: &[i16], index: u16) -> i32 {
        weight(weights, self.places(index)[1])
    }

    /// Moves that half of the way to `target`.
    #[inline(always)]
    pub fn blend(self, weights: &mut [i16], index: u16, target: i16) {
        if let Some(weight) = weights.get_mut(self.places(index)[1]) {
            *weight = (*weight >> 1) + (target >> 1);
        }
    }

    /// Moves both weights by `bonus`, the less the nearer they are to that end of their range.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn adjust(self, weights: &mut [i16], index: u16, bonus: i32) {
        let bonus = bonus.clamp(-16_384, 16_384);
        for place in self.places(index) {
            let Some(weight) = weights.get_mut(place) else { return };
            let old = i32::from(*weight);
            *weight = (old + bonus - old * bonus.abs() / 32_768).clamp(-32_767, 32_767) as i16;
        }
    }
}

/// Whether `weights` has any of context. Where the memory is fixed and small, the code for them is left out.
#[inline(always)]
pub(super) fn have_context(weights: &[i16]) -> bool {
    weights.len() > CONTEXT_START
}

#[inline(always)]
pub(super) fn of_context(weights: &[i16]) -> &[i16] {
    weights.get(CONTEXT_START..).unwrap_or_default()
}

#[inline(always)]
pub(super) fn of_context_mut(weights: &mut [i16]) -> &mut [i16] {
    weights.get_mut(CONTEXT_START..).unwrap_or_default()
}

#[inline(always)]
fn weight(weights: &[i16], place: usize) -> i32 {
    weights.get(place).map_or(0, |&weight| weight.into())
}

/// A game's move index in 16 bits, whose low ones depend on all of it.
#[inline(always)]
pub(super) fn fold(index: u32) -> u16 {
    index.wrapping_add((index >> 8).wrapping_mul(SCRAMBLE) >> 16) as u16
}
