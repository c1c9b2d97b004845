//! Difficulty levels: how deep the engine looks, and how badly it judges what it sees.

use crate::Key;

/// A difficulty from 1, which a child can beat, to 10, full strength.
///
/// Every level takes a win, and avoids a loss, that lies within its [`depth`](Level::depth).
/// Otherwise its move is worth at most twice its [`noise`](Level::noise) less than the best at that
/// depth. The same seed gives the same play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 10: no depth limit and no noise.
    pub const FULL: Self = Self(10);

    /// `None` outside 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=10) { Some(Self(number)) } else { None }
    }

    /// From 1 to 10.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The plies that it looks ahead, budget allowing. `None` is no limit.
    pub const fn depth(self) -> Option<u8> {
        match self.0 {
            number @ ..=3 => Some(number),
            // Level 4 gains knowledge in place of a ply.
            number @ 4..=9 => Some(number - 1),
            _ => None,
        }
    }

    /// The most that it adds to or takes from an evaluation, where 100 is a man.
    pub const fn noise(self) -> u16 {
        match self.0 {
            1 => 300,
            // Under a man: with 200, two plies play checkers no better than one.
            2 | 3 => 80,
            4 => 70,
            5 => 55,
            6 => 42,
            7 => 30,
            8 => 18,
            9 => 6,
            _ => 0,
        }
    }

    /// The lowest levels go by the rules alone: a game's bounds, pruning and quiescence would have
    /// them see further than their depth.
    pub(super) const fn uses_knowledge(self) -> bool {
        self.0 > 3
    }
}

/// A number within `amplitude` of zero that depends only on the position and the seed, so that the
/// table and every driver see the same evaluation.
pub(super) fn noise<K: Key>(key: &K, seed: u64, amplitude: u16) -> i32 {
    let mut hash = seed;
    for index in 0..=K::WORDS {
        hash =
            (hash ^ hash >> 31).wrapping_add(key.word(index)).wrapping_add(0x632B_E59B_D9B4_E019);
        hash = (hash ^ hash >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    }
    let choices = 2 * u64::from(amplitude) + 1;
    (((hash >> 32) * choices) >> 32) as i32 - i32::from(amplitude)
}
