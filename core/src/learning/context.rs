//! A weight for each pair of a move and a bit of the key. Most keys are the board, so these learn
//! what a move is worth *in which surroundings*. They need much memory, and only a solver has them.

use crate::{Game, Key, key::sealed::Words};

const BITS: usize = u64::BITS as usize;
/// A wider key is seen only in part.
const MOST_KEY_WORDS: usize = 2;
/// The weights take at most this share of the table's memory.
const SHARE: usize = 32;
const LEAST_WORDS: usize = 1 << 12;
const MOST_WORDS: usize = 1 << 15;

/// The words that they take of so many: a power of two, or zero.
#[inline(always)]
pub(super) fn words<K: Key>(table_words: usize) -> usize {
    let room = (table_words / SHARE).min(MOST_WORDS);
    // The bits of a hash say nothing.
    if room < LEAST_WORDS || !K::EXACT { 0 } else { 1 << room.ilog2() }
}

/// One position's surroundings.
pub(super) struct Context {
    /// -1 for each bit that is set.
    masks: [[i16; BITS]; MOST_KEY_WORDS],
    key_words: usize,
    mover: usize,
    /// Each weight takes a share of a bonus: the smaller, the more of them there are.
    share_bits: u32,
}

impl Context {
    #[inline(always)]
    pub fn of<G: Game>(game: &G) -> Self {
        let (key, key_words) = (game.key(), G::Key::WORDS.min(MOST_KEY_WORDS));
        let (mut masks, mut set) = ([[0; BITS]; MOST_KEY_WORDS], 0);
        for (index, mask) in masks.iter_mut().take(key_words).enumerate() {
            set += key.word(index).count_ones();
            // Sixteen bits at a time, which a compiler turns into vector instructions.
            for (quarter, lanes) in mask.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let bits = (key.word(index) >> (16 * quarter)) as u16;
                *lanes = core::array::from_fn(|bit| -i16::from(bits & 1 << bit != 0));
            }
        }
        Self { masks, key_words, mover: game.mover() as usize, share_bits: (set + 4).ilog2() + 1 }
    }

    /// Where a move's weights lie among so many `rows`.
    #[inline(always)]
    fn first_row(&self, rows: usize, index: u16) -> usize {
        (usize::from(index) * self.key_words + rows / 2 * self.mover) & rows.wrapping_sub(1)
    }

    #[inline(always)]
    pub fn merit(&self, weights: &[i16], index: u16) -> i32 {
        let (rows, mut merit) = (weights.as_chunks::<BITS>().0, 0);
        let own = rows.get(self.first_row(rows.len(), index)..).unwrap_or_default();
        for (row, mask) in own.iter().zip(&self.masks).take(self.key_words) {
            let product = |bit: usize| i32::from(row[bit]) * i32::from(mask[bit]);
            merit -= (0..BITS).map(product).sum::<i32>();
        }
        merit
    }

    #[inline(always)]
    pub fn adjust(&self, weights: &mut [i16], index: u16, bonus: i32) {
        let (rows, share) = (weights.as_chunks_mut::<BITS>().0, (3 * bonus) >> self.share_bits);
        let first = self.first_row(rows.len(), index);
        let own = rows.get_mut(first..).unwrap_or_default();
        for (row, mask) in own.iter_mut().zip(&self.masks).take(self.key_words) {
            *row = core::array::from_fn(|bit| row[bit].saturating_add(share as i16 & mask[bit]));
        }
    }
}
