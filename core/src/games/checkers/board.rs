//! The 32 dark squares as the bits of a word.
//!
//! The bits are laid out so that every diagonal step is a rotation: by 1 or 7 down the diagram, and
//! by as much the other way up it.
//!
//! ```text
//!    square numbers          bits
//!    .  1  .  2  .  3  .  4      . 29  . 23  . 17  . 11     Black starts here
//!    5  .  6  .  7  .  8  .      4  . 30  . 24  . 18  .
//!    .  9  . 10  . 11  . 12      .  5  . 31  . 25  . 19
//!   13  . 14  . 15  . 16  .     12  .  6  .  0  . 26  .
//!    . 17  . 18  . 19  . 20      . 13  .  7  .  1  . 27
//!   21  . 22  . 23  . 24  .     20  . 14  .  8  .  2  .
//!    . 25  . 26  . 27  . 28      . 21  . 15  .  9  .  3
//!   29  . 30  . 31  . 32  .     28  . 22  . 16  . 10  .     White starts here
//! ```

/// A set of squares.
pub(super) type Squares = u32;

/// The square with this number, from 1 to 32.
pub(super) const fn square(number: u8) -> Squares {
    let index = number.wrapping_sub(1) as u32 % 32;
    let row = index / 4;
    let column = 2 * (index % 4) + (row + 1) % 2;
    1 << ((32 + 4 * row - 3 * column) % 32)
}

/// The squares with these numbers.
pub(super) const fn squares(mut numbers: &[u8]) -> Squares {
    let mut set = 0;
    while let [number, rest @ ..] = numbers {
        set |= square(*number);
        numbers = rest;
    }
    set
}

/// The squares numbered from `first` to `last`.
pub(super) const fn span(first: u8, last: u8) -> Squares {
    let (mut set, mut number) = (0, last);
    while number >= first && number > 0 {
        set |= square(number);
        number -= 1;
    }
    set
}

/// The number of the square at a bit.
pub(super) fn number(bit: u32) -> u8 {
    const NUMBERS: [u8; 32] = {
        let (mut numbers, mut number) = ([0; 32], 1);
        while number <= 32 {
            numbers[square(number).trailing_zeros() as usize] = number;
            number += 1;
        }
        numbers
    };
    NUMBERS[bit as usize % 32]
}

/// The same squares, seen from the other side of the board.
#[inline(always)]
pub(super) fn turned(set: Squares) -> Squares {
    set.reverse_bits().rotate_left(8)
}

pub(super) const TOP: Squares = span(1, 4);
pub(super) const BOTTOM: Squares = span(29, 32);
pub(super) const LEFT: Squares = squares(&[5, 13, 21, 29]);
pub(super) const RIGHT: Squares = squares(&[4, 12, 20, 28]);
/// The squares off the edge: the only ones on which a piece can be captured.
pub(super) const INTERIOR: Squares = !(TOP | BOTTOM | LEFT | RIGHT);

/// One of the four diagonals, as seen in the diagram. Black's men go down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    DownRight,
    DownLeft,
    UpLeft,
    UpRight,
}

impl Direction {
    /// Reads the low two bits.
    #[inline(always)]
    pub(super) const fn from_bits(bits: u32) -> Self {
        match bits % 4 {
            0 => Self::DownRight,
            1 => Self::DownLeft,
            2 => Self::UpLeft,
            _ => Self::UpRight,
        }
    }

    #[inline(always)]
    pub(super) const fn reversed(self) -> Self {
        Self::from_bits(self as u32 ^ 2)
    }

    /// What a step adds to a square's bit, modulo 32.
    #[inline(always)]
    pub(super) const fn rotation(self) -> u32 {
        u32::from_le_bytes([1, 7, 32 - 1, 32 - 7]) >> (8 * self as u32) & 31
    }

    /// The squares one step on from `set`.
    #[inline(always)]
    pub(super) const fn step(self, set: Squares) -> Squares {
        let edge = match self {
            Self::DownRight => BOTTOM | RIGHT,
            Self::DownLeft => BOTTOM | LEFT,
            Self::UpLeft => TOP | LEFT,
            Self::UpRight => TOP | RIGHT,
        };
        (set & !edge).rotate_left(self.rotation())
    }

    /// The squares from which a jump this way passes over `prey` and lands on `empty`.
    #[inline(always)]
    pub(super) const fn jumps(self, prey: Squares, empty: Squares) -> Squares {
        let over = empty.rotate_right(self.rotation()) & prey & INTERIOR;
        over.rotate_right(self.rotation())
    }
}

/// The squares next to any of `set`.
#[inline(always)]
pub(super) const fn neighbours(set: Squares) -> Squares {
    Direction::DownRight.step(set)
        | Direction::DownLeft.step(set)
        | Direction::UpLeft.step(set)
        | Direction::UpRight.step(set)
}

/// The bit of each square of a set, lowest first.
#[inline(always)]
pub(super) fn bits(mut set: Squares) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        bit
    })
}
