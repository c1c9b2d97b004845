//! The three sizes of board.

/// Which of the 8×8 squares make up a board, and which are its rim.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub side: u8,
    pub squares: u64,
    /// The leftmost and the rightmost column.
    pub sides: u64,
    /// The top and the bottom row.
    pub ends: u64,
}

impl Shape {
    pub const STANDARD: &Self = &Self::new(8);

    pub const fn with_side(side: u8) -> Option<&'static Self> {
        match side {
            4 => Some(&const { Self::new(4) }),
            6 => Some(&const { Self::new(6) }),
            8 => Some(Self::STANDARD),
            _ => None,
        }
    }

    const fn new(side: u8) -> Self {
        let (first, last) = (4 - side / 2, 3 + side / 2);
        let row = (0xFF >> (8 - side)) << first;
        let column = (0x0101_0101_0101_0101 >> (8 * (8 - side))) << (8 * first);
        let (sides, ends) =
            (column << first | column << last, row << (8 * first) | row << (8 * last));
        Self { side, squares: row * column, sides, ends }
    }

    #[inline(always)]
    pub const fn corners(&self) -> u64 {
        self.sides & self.ends
    }

    #[inline(always)]
    pub const fn rim(&self) -> u64 {
        self.sides | self.ends
    }

    /// The square in a column and a row, which count from this board's own top left.
    pub fn square(&self, column: u8, row: u8) -> Option<u8> {
        (column < self.side && row < self.side).then(|| 8 * row + column + self.first_square())
    }

    /// The column and the row of a square.
    pub const fn place(&self, square: u8) -> (u8, u8) {
        let square = square.wrapping_sub(self.first_square());
        (square % 8, square / 8)
    }

    /// A set with no gaps between this board's rows.
    #[inline(always)]
    pub fn packed(&self, set: u64) -> u64 {
        if self.side == 8 {
            return set;
        }
        let row = |row: u8| set.wrapping_shr((self.first_square() + 8 * row).into()) & 0xFF;
        (0..self.side).fold(0, |packed, n| packed | row(n).wrapping_shl((self.side * n).into()))
    }

    const fn first_square(&self) -> u8 {
        9 * (4 - self.side / 2)
    }
}
