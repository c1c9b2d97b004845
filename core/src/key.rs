//! Positions as integers.

use core::{fmt::Debug, hash::Hash};

/// A position's key: `u16`, `u32`, `u64`, `u128`, `[u64; N]` (least significant word first), or
/// [`Hashed`]. It cannot be implemented outside this crate.
pub trait Key: Copy + Eq + Hash + Debug + Send + Sync + 'static + sealed::Words {
    /// The width of the type.
    const BITS: u32;
    /// False for a hash, which two different positions may share.
    const EXACT: bool = true;
}

pub(crate) mod sealed {
    pub trait Words {
        const ZERO: Self;
        const WORDS: usize;
        /// The 64 bits from bit `64 * index` up; zero past the end.
        fn word(&self, index: usize) -> u64;
        fn words(&self) -> impl AsRef<[u64]>;
    }
}

/// A 64-bit hash of a position that is too large for an exact key.
///
/// Such a game can be searched and played, but a collision could mislead the search, so its
/// answers are marked as guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hashed(pub u64);

impl Key for Hashed {
    const BITS: u32 = 64;
    const EXACT: bool = false;
}

impl sealed::Words for Hashed {
    const ZERO: Self = Self(0);
    const WORDS: usize = 1;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.word(index)
    }

    #[inline(always)]
    fn words(&self) -> impl AsRef<[u64]> {
        [self.0]
    }
}

macro_rules! integer_keys {
    ($($integer:ty),*) => {$(
        impl Key for $integer {
            const BITS: u32 = <$integer>::BITS;
        }

        impl sealed::Words for $integer {
            const ZERO: Self = 0;
            const WORDS: usize = <$integer>::BITS.div_ceil(64) as usize;

            #[inline(always)]
            fn word(&self, index: usize) -> u64 {
                match index {
                    0 => *self as u64,
                    1 => (*self as u128 >> 64) as u64,
                    _ => 0,
                }
            }

            #[inline(always)]
            fn words(&self) -> impl AsRef<[u64]> {
                core::array::from_fn::<_, { Self::WORDS }, _>(|index| self.word(index))
            }
        }
    )*};
}

integer_keys!(u16, u32, u64, u128);

impl<const N: usize> Key for [u64; N] {
    const BITS: u32 = 64 * N as u32;
}

impl<const N: usize> sealed::Words for [u64; N] {
    const ZERO: Self = [0; N];
    const WORDS: usize = N;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn words(&self) -> impl AsRef<[u64]> {
        *self
    }
}

/// Random bits from a key and a seed.
pub(crate) fn mix<K: Key>(key: &K, seed: u32) -> u32 {
    let mut bits = seed;
    for half in 0..2 * K::WORDS + 2 {
        let word = key.word(half / 2);
        bits = bits.wrapping_add(if half % 2 == 0 { word } else { word >> 32 } as u32);
        bits = (bits ^ bits >> 15 ^ 0x632B_E59B).wrapping_mul(0x846C_A68B);
    }
    bits ^ bits >> 16
}
