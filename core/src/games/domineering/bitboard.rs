//! Sets of squares. Square `row * columns + column` is that bit, counted from the top left:
//!
//! ```text
//! 0 1 2  3
//! 4 5 6  7
//! 8 9 10 11
//! ```

use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Key;

/// The integer that holds a board: `u64` for up to 64 squares, `u128` for up to 128.
pub trait Bitboard: Key + Bits {}

impl Bitboard for u64 {}
impl Bitboard for u128 {}

/// Arithmetic that cannot overflow. Not exported, which seals [`Bitboard`].
pub trait Bits:
    Copy
    + Ord
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const NONE: Self;
    const ONE: Self;
    const EVEN: Self;

    fn truncate(wide: u128) -> Self;
    /// Shifts towards the last square. `by` is taken modulo the width.
    fn ahead(self, by: u32) -> Self;
    /// Shifts towards the first square. `by` is taken modulo the width.
    fn back(self, by: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn reversed(self) -> Self;
    fn count(self) -> i32;
    /// The lowest square, or the width if there is none.
    fn first(self) -> u32;

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.minus(Self::ONE)
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }

    /// The first, third, fifth … square of each run of consecutive squares. Of the left squares of
    /// some horizontal dominoes, that is as many as fit side by side.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn alternate(self) -> Self {
        let starts = self & !self.ahead(1);
        // Adding a run's first bit carries the whole run away.
        let even_runs = self & !self.plus(starts & Self::EVEN);
        self & !(even_runs ^ Self::EVEN)
    }

    /// Both squares of each horizontal domino, given the left ones.
    #[inline(always)]
    fn dominoes(self) -> Self {
        self | self.ahead(1)
    }

    #[inline(always)]
    fn low_word(self) -> u32 {
        self.into() as u32
    }

    #[inline(always)]
    fn has(self, square: u32) -> bool {
        self.back(square) & Self::ONE != Self::NONE
    }
}

/// The squares of a set, lowest first.
pub struct Squares<B>(B);

impl<B: Bits> Iterator for Squares<B> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let squares = self.0;
        self.0 = squares.without_first();
        if squares == B::NONE { None } else { Some(squares.first()) }
    }
}

macro_rules! bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;
            const ONE: Self = 1;
            const EVEN: Self = Self::MAX / 3;

            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn ahead(self, by: u32) -> Self {
                self.wrapping_shl(by)
            }

            #[inline(always)]
            fn back(self, by: u32) -> Self {
                self.wrapping_shr(by)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            #[cfg_attr(target_os = "none", inline(never))]
            #[cfg_attr(not(target_os = "none"), inline(always))]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[cfg_attr(target_os = "none", inline(never))]
            #[cfg_attr(not(target_os = "none"), inline(always))]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
        }
    )*};
}

bits!(u64, u128);
