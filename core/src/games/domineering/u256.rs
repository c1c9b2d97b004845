//! A set of up to 256 squares.

use super::{Mask, SquareSet, WideMove, bitboard::bitwise};

const HALF: u32 = u128::BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct U256 {
    high: u128,
    low: u128,
}

bitwise!(U256 { high, low });

impl Mask for U256 {
    const NONE: Self = Self { high: 0, low: 0 };
    const EVEN: Self = Self { high: u128::EVEN, low: u128::EVEN };

    #[inline]
    fn ahead(self, by: u32) -> Self {
        let low = self.low.ahead(by);
        if by & HALF != 0 {
            return Self { high: low, low: 0 };
        }
        // In two steps, so that a shift by 0 carries nothing over.
        Self { high: self.high.ahead(by) | (self.low >> 1).back(!by), low }
    }

    #[inline]
    fn back(self, by: u32) -> Self {
        let high = self.high.back(by);
        if by & HALF != 0 {
            return Self { high: 0, low: high };
        }
        Self { high, low: self.low.back(by) | (self.high << 1).ahead(!by) }
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let (low, carry) = self.low.overflowing_add(other.low);
        Self { high: self.high.plus(other.high).plus(carry.into()), low }
    }

    #[inline]
    fn count(self) -> i32 {
        self.high.count() + self.low.count()
    }
}

impl SquareSet for U256 {
    type Move = WideMove;
    type Key = [u64; 4];
    type Narrower = u128;

    const CAPACITY: u32 = 2 * HALF;
    const ONE: Self = Self { high: 0, low: 1 };

    #[inline(always)]
    fn to_key(self) -> [u64; 4] {
        [self.low as u64, (self.low >> 64) as u64, self.high as u64, (self.high >> 64) as u64]
    }

    #[inline(always)]
    fn narrowed(self) -> u128 {
        self.low
    }

    #[inline(always)]
    fn low_word(self) -> u32 {
        self.low as u32
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        let (low, borrow) = self.low.overflowing_sub(other.low);
        Self { high: self.high.minus(other.high).minus(borrow.into()), low }
    }

    fn reversed(self) -> Self {
        Self { high: self.low.reversed(), low: self.high.reversed() }
    }

    #[inline]
    fn first(self) -> u32 {
        if self.low == 0 { HALF + self.high.first() } else { self.low.first() }
    }
}
