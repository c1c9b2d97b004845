//! A weight for each pair of a move and a bit of the key. Most keys are the board, so these learn
//! what a move is worth *in which surroundings*. They need much memory, and only a solver has them.

use crate::{Game, Key, Player, key::sealed::Words};

const BITS: usize = u64::BITS as usize;
/// A wider key is seen only in part.
const MOST_KEY_WORDS: usize = 2;
/// The weights take at most this share of the table's memory.
pub(super) const SHARE: usize = 32;
const LEAST_WORDS: usize = 1 << 12;
pub(super) const MOST_WORDS: usize = 1 << 15;

/// The words that they take of so many: a power of two, or zero.
#[inline(always)]
pub(super) fn words<K: Key>(table_words: usize) -> usize {
    let room = (table_words / SHARE).min(MOST_WORDS);
    // The bits of a hash say nothing.
    if room < LEAST_WORDS || !K::EXACT { 0 } else { 1 << (room | 1).ilog2() }
}

/// One position's surroundings.
pub(super) struct Context {
    /// The [`mask_of`] each word of its key. A microcontroller's stack cannot spare them, so there they
    /// are read from the game for each move.
    masks: [[i16; BITS]; if cfg!(target_os = "none") { 0 } else { MOST_KEY_WORDS }],
    mover: Player,
    /// Each weight takes a share of a bonus: the smaller, the more of them there are.
    share_bits: u8,
}

impl Context {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn of<G: Game>(game: &G) -> Self {
        let (key, mut masks) = (game.key(), [[0; BITS]; _]);
        for (word, mask) in masks.iter_mut().enumerate().take(key_words::<G>()) {
            *mask = mask_of(key.word(word));
        }
        let set = key.word(0).count_ones() + key.word(1).count_ones();
        Self { masks, mover: game.mover(), share_bits: ((set + 4) | 1).ilog2() as u8 + 1 }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn merit<G: Game>(&self, game: &G, weights: &[i16], index: u16) -> i32 {
        let (rows, mut merit) = (weights.as_chunks::<BITS>().0, 0);
        let own = rows.get(first_row::<G>(self.mover, rows.len(), index)..).unwrap_or_default();
        for (word, row) in own.iter().enumerate().take(key_words::<G>()) {
            let product = |(&weight, mask): (&i16, i16)| i32::from(weight) * i32::from(mask);
            merit -= row.iter().zip(self.mask(game, word)).map(product).sum::<i32>();
        }
        merit
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn adjust<G: Game>(&self, game: &G, weights: &mut [i16], index: u16, bonus: i32) {
        let (rows, share) = (weights.as_chunks_mut::<BITS>().0, (3 * bonus) >> self.share_bits);
        let first = first_row::<G>(self.mover, rows.len(), index);
        let own = rows.get_mut(first..).unwrap_or_default();
        for (word, row) in own.iter_mut().enumerate().take(key_words::<G>()) {
            for (weight, mask) in row.iter_mut().zip(self.mask(game, word)) {
                *weight = weight.saturating_add(share as i16 & mask);
            }
        }
    }

    #[inline(always)]
    fn mask<G: Game>(&self, game: &G, word: usize) -> impl Iterator<Item = i16> {
        let kept = self.masks.get(word);
        let bits = if kept.is_some() { 0 } else { game.key().word(word) };
        let afresh = move |bit| -((bits >> bit & 1) as i16);
        (0..BITS).map(move |bit| kept.map_or_else(|| afresh(bit), |mask| mask[bit % BITS]))
    }
}

#[inline(always)]
fn key_words<G: Game>() -> usize {
    G::Key::WORDS.min(MOST_KEY_WORDS)
}

/// Where a move's weights lie among so many `rows`.
#[inline(always)]
fn first_row<G: Game>(mover: Player, rows: usize, index: u16) -> usize {
    (usize::from(index) * key_words::<G>() + rows / 2 * mover as usize) & rows.wrapping_sub(1)
}

/// -1 for each bit that is set.
#[inline(always)]
fn mask_of(word: u64) -> [i16; BITS] {
    let mut mask = [0; BITS];
    // Sixteen bits at a time, which a compiler turns into vector instructions.
    for (quarter, lanes) in mask.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let bits = (word >> (16 * quarter)) as u16;
        *lanes = core::array::from_fn(|bit| -i16::from(bits & 1 << bit != 0));
    }
    mask
}
