//! What is learned of each move wherever it is played: how much better than usual its player then fares.
//!
//! A move's *tag* is its place in this table. Moves may share one, which costs strength and nothing else.

use super::average::Average;

/// A move that has never been played counts as usual, with the weight of so many playouts.
const FIRST_COUNT: u32 = 14;
/// The records take no more than one part in so many of the table.
const TABLE_SHARE: usize = 3;

pub struct Records<'a> {
    /// Their number is a power of two.
    averages: &'a mut [u32],
    /// A bit for each tag that the playout in hand has used, from the ply being backed up on.
    played: &'a mut [u32],
}

impl<'a> Records<'a> {
    const MOST: usize = 1 << 14;

    /// Takes its share of `words`, and returns the rest.
    #[inline(always)]
    pub fn within(words: &'a mut [u32]) -> (Self, &'a mut [u32]) {
        let mut count = Self::MOST;
        while count * TABLE_SHARE > words.len() {
            count /= 2;
        }
        let (averages, rest) = words.split_at_mut_checked(count).unwrap_or_default();
        let (played, rest) = rest.split_at_mut_checked(count.div_ceil(32)).unwrap_or_default();
        (Self { averages, played }, rest)
    }

    /// Small indices of two players never meet, nor still smaller ones of four or eight.
    #[inline(always)]
    pub fn tag(&self, index: u32, player: u8) -> u16 {
        let count = self.averages.len() as u32;
        let high = index & !(count / 2).wrapping_sub(1);
        let eighths = 0x7351_6240 >> (4 * (player & 7)) & 7;
        let place =
            index.wrapping_add(high.wrapping_mul(0x9E37_79B9) >> 18) ^ (eighths * count / 8);
        (place & count.wrapping_sub(1)) as u16
    }

    #[inline(always)]
    pub fn of(&self, tag: u16) -> Average {
        Average(self.averages.get(usize::from(tag)).copied().unwrap_or(0))
    }

    /// The move was played in a playout that ended with this `advantage` for its player.
    #[inline(always)]
    pub fn credit(&mut self, tag: u16, advantage: i32) {
        let tag = usize::from(tag);
        if let (Some(word), Some(bits)) =
            (self.averages.get_mut(tag), self.played.get_mut(tag / 32))
        {
            *word = Average(*word).with(advantage, Average::MOST_COUNT).0;
            *bits |= 1 << (tag % 32);
        }
    }

    #[inline(always)]
    pub fn was_played(&self, tag: u16) -> bool {
        self.played.get(usize::from(tag / 32)).is_some_and(|bits| bits >> (tag % 32) & 1 != 0)
    }

    pub fn begin_playout(&mut self) {
        self.played.fill(0);
    }

    pub fn forget(&mut self) {
        self.averages.fill(FIRST_COUNT);
    }

    pub fn rescale(&mut self, bits: u8) {
        self.averages.iter_mut().for_each(|word| *word = Average(*word).shifted_down(bits).0);
    }

    /// The position has changed, so what follows counts for more.
    pub fn age(&mut self) {
        for word in &mut *self.averages {
            let old = Average(*word);
            *word = Average::new(old.mean(), (old.count() / 2).max(FIRST_COUNT)).0;
        }
    }
}
