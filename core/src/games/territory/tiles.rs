//! The nine tiles, the hands that hold them and the moves that lay them.

use core::fmt;

use super::squares::{self, STRIDE, Squares};

/// Each tile's name, and its shapes under turning and flipping. A shape is a 4×4 grid of bits, one
/// hexadecimal digit a row, with its top left corner lowest.
const TILES: [(char, &[u16]); 9] = [
    ('1', &[0x1]),
    ('2', &[0x3, 0x11]),
    ('3', &[0x7, 0x111]),
    ('V', &[0x13, 0x23, 0x31, 0x32]),
    ('I', &[0xf, 0x1111]),
    ('O', &[0x33]),
    ('T', &[0x27, 0x72, 0x131, 0x232]),
    ('S', &[0x36, 0x63, 0x132, 0x231]),
    ('L', &[0x17, 0x47, 0x71, 0x74, 0x113, 0x223, 0x311, 0x322]),
];

/// A set of tiles: bit `n` is `TILES[n]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hand(pub(super) u16);

impl Hand {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << TILES.len()) - 1);

    fn tiles(self) -> impl Iterator<Item = &'static (char, &'static [u16])> {
        squares::each(self.0.into()).filter_map(|tile| TILES.get(tile as usize))
    }

    /// Every way to lay one of the tiles on `free` squares that covers one of `wanted`.
    pub(super) fn placements(self, free: Squares, wanted: Squares, mut add: impl FnMut(Move)) {
        for &shape in self.tiles().flat_map(|(_, shapes)| *shapes) {
            let (mut fits, mut reaches) = (Squares::MAX, 0);
            for offset in squares::each(Move { shape, corner: 0 }.squares()) {
                fits &= free >> offset;
                reaches |= wanted >> offset;
            }
            squares::each(fits & reaches).for_each(|at| add(Move { shape, corner: at as u8 }));
        }
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().try_for_each(|(name, _)| write!(f, " {name}"))
    }
}

/// A tile laid on the board, written as the squares it covers (`c4-d4-d5`), or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    shape: u16,
    /// The square under the top left corner of the shape's grid.
    corner: u8,
}

impl Move {
    /// The only move of a player whose tiles fit nowhere.
    pub const PASS: Self = Self { shape: 0, corner: 0 };

    pub(super) fn index(self) -> u32 {
        u32::from(self.shape) << 7 | u32::from(self.corner)
    }

    pub(super) fn squares(self) -> Squares {
        let row = |row: u32| (u64::from(self.shape) >> (4 * row) & 0xf) << (STRIDE * row);
        Squares::from(row(0) | row(1) | row(2) | row(3)).unbounded_shl(self.corner.into())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::PASS {
            return f.write_str("pass");
        }
        squares::each(self.squares()).enumerate().try_for_each(|(index, square)| {
            let column = char::from(b'a' + (square % STRIDE) as u8);
            write!(f, "{}{column}{}", if index == 0 { "" } else { "-" }, square / STRIDE + 1)
        })
    }
}
