//! Sets of squares. Square `row * columns + column` is that bit, counted from the top left:
//!
//! ```text
//! 0 1 2  3
//! 4 5 6  7
//! 8 9 10 11
//! ```

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::placement::{Move, Placement};
use crate::Key;

/// The integer that holds a board: `u64` for up to 64 squares, `u128` for up to 128. It cannot be
/// implemented outside this crate.
pub trait Bitboard: Key + Into<u128> + SquareSet<Move = Move, Key = Self, Narrower = u64> {}

impl Bitboard for u64 {}
impl Bitboard for u128 {}

/// Arithmetic on whole sets, which cannot overflow.
pub trait Mask:
    Copy
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const NONE: Self;
    const EVEN: Self;

    /// Shifts towards the last square. `by` is taken modulo the width.
    fn ahead(self, by: u32) -> Self;
    /// Shifts towards the first square. `by` is taken modulo the width.
    fn back(self, by: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn count(self) -> i32;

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
}

/// A set whose squares can be taken one by one.
pub trait SquareSet: Mask + Ord {
    type Move: Placement;
    type Key: Key;
    type Narrower: SquareSet;

    /// The width of the type.
    const CAPACITY: u32;
    const ONE: Self;

    fn to_key(self) -> Self::Key;
    /// The squares that fit.
    fn narrowed(self) -> Self::Narrower;
    fn low_word(self) -> u32;
    fn minus(self, other: Self) -> Self;
    fn reversed(self) -> Self;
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

    #[inline(always)]
    fn has(self, square: u32) -> bool {
        self.back(square) & Self::ONE != Self::NONE
    }
}

/// The squares of a set, lowest first.
pub struct Squares<B>(B);

impl<B: SquareSet> Iterator for Squares<B> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let squares = self.0;
        self.0 = squares.without_first();
        if squares == B::NONE { None } else { Some(squares.first()) }
    }
}

macro_rules! square_sets {
    ($($integer:ty),*) => {$(
        impl Mask for $integer {
            const NONE: Self = 0;
            const EVEN: Self = Self::MAX / 3;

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

            #[cfg_attr(target_os = "none", inline(never))]
            #[cfg_attr(not(target_os = "none"), inline(always))]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }
        }

        impl SquareSet for $integer {
            type Move = Move;
            type Key = Self;
            type Narrower = u64;

            const CAPACITY: u32 = Self::BITS;
            const ONE: Self = 1;

            #[inline(always)]
            fn to_key(self) -> Self {
                self
            }

            #[inline(always)]
            fn narrowed(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn low_word(self) -> u32 {
                self as u32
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
            fn first(self) -> u32 {
                self.trailing_zeros()
            }
        }
    )*};
}

square_sets!(u64, u128);

/// Implements `&`, `|`, `^` and `!` for a set that is held in several words.
macro_rules! bitwise {
    ($set:ident $words:tt) => {
        bitwise!($set $words BitAnd::bitand);
        bitwise!($set $words BitOr::bitor);
        bitwise!($set $words BitXor::bitxor);
        bitwise!($set $words Not);
    };
    ($set:ident { $($word:ident),* } $operator:ident::$method:ident) => {
        impl core::ops::$operator for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($word: self.$word.$method(other.$word)),* }
            }
        }
    };
    ($set:ident { $($word:ident),* } Not) => {
        impl core::ops::Not for $set {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self { $($word: !self.$word),* }
            }
        }
    };
}

pub(super) use bitwise;
