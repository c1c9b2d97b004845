//! Sets of squares on a rectangular board.

mod shape;
mod symmetry;

pub use symmetry::{Squares, Symmetry};

/// A rectangle of up to 128 squares. A set of them is a `u128`, in which bit `row * columns + column` is
/// that square, counted from 0 at the top left.
///
/// ```
/// use plybound::{Grid, Symmetry};
///
/// let grid = Grid::new(2, 4).unwrap();
/// let regions = Vec::from_iter(grid.regions(0b1000_1011, |squares| grid.beside(squares)));
/// assert_eq!(regions, [0b0000_0011, 0b1000_1000]);
///
/// // One lies flat and the other stands upright.
/// let shape = |region, symmetry| grid.shape::<1, 3>([region], symmetry);
/// assert_eq!(shape(regions[0], Symmetry::All), shape(regions[1], Symmetry::All));
/// assert_ne!(shape(regions[0], Symmetry::Mirrors), shape(regions[1], Symmetry::Mirrors));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    all: u128,
    first_column: u128,
    rows: u8,
    columns: u8,
}

impl Grid {
    /// `None` if it would have no squares, or more than 128.
    pub const fn new(rows: u32, columns: u32) -> Option<Self> {
        let squares @ 1..=u128::BITS = rows.saturating_mul(columns) else { return None };
        let (mut first_column, mut square) = (0, 0);
        while square < squares {
            first_column |= 1 << square;
            square += columns;
        }
        Some(Self { all: lowest(squares), first_column, rows: rows as u8, columns: columns as u8 })
    }

    /// The number of rows.
    #[inline(always)]
    pub const fn rows(&self) -> u32 {
        self.rows as u32
    }

    /// The number of columns.
    #[inline(always)]
    pub const fn columns(&self) -> u32 {
        self.columns as u32
    }

    /// Every square.
    #[inline(always)]
    pub const fn all(&self) -> u128 {
        self.all
    }

    /// The numbers of the `squares`, lowest first.
    #[inline(always)]
    pub fn each(mut squares: u128) -> impl Iterator<Item = u8> {
        core::iter::from_fn(move || {
            let lowest = (squares != 0).then(|| squares.trailing_zeros() as u8);
            squares &= squares.wrapping_sub(1);
            lowest
        })
    }

    /// The `squares` moved up a row, less those that leave the board.
    #[inline(always)]
    pub const fn north(&self, squares: u128) -> u128 {
        squares.unbounded_shr(self.columns())
    }

    /// The same, moved down.
    #[inline(always)]
    pub const fn south(&self, squares: u128) -> u128 {
        squares.unbounded_shl(self.columns()) & self.all
    }

    /// The same, moved left.
    #[inline(always)]
    pub const fn west(&self, squares: u128) -> u128 {
        (squares & !self.first_column) >> 1
    }

    /// The same, moved right.
    #[inline(always)]
    pub const fn east(&self, squares: u128) -> u128 {
        squares << 1 & self.all & !self.first_column
    }

    /// The squares that share an edge with one of `squares`.
    #[inline(always)]
    pub const fn beside(&self, squares: u128) -> u128 {
        self.north(squares) | self.south(squares) | self.west(squares) | self.east(squares)
    }

    /// The `squares`, and those that share an edge or a corner with one of them.
    #[inline(always)]
    pub const fn around(&self, squares: u128) -> u128 {
        let row = squares | self.west(squares) | self.east(squares);
        row | self.north(row) | self.south(row)
    }

    /// The connected regions of `squares`, where `neighbours` gives the squares that a set is joined to.
    #[inline(always)]
    pub fn regions(
        &self,
        mut squares: u128,
        neighbours: impl Fn(u128) -> u128,
    ) -> impl Iterator<Item = u128> {
        core::iter::from_fn(
            #[inline(always)]
            move || {
                let mut region = squares & squares.wrapping_neg();
                loop {
                    let grown = region | neighbours(region) & squares;
                    if grown == region || grown == squares {
                        squares ^= grown;
                        return Some(grown).filter(|&region| region != 0);
                    }
                    region = grown;
                }
            },
        )
    }

    /// The grid and `squares` with rows and columns exchanged.
    pub fn transposed<const LAYERS: usize>(
        &self,
        layers: [u128; LAYERS],
    ) -> (Self, [u128; LAYERS]) {
        let grid = Self::new(self.columns(), self.rows()).unwrap_or(*self);
        (grid, layers.map(|layer| transpose(layer, self.columns(), self.rows())))
    }
}

#[inline(always)]
const fn lowest(bits: u32) -> u128 {
    !u128::MAX.unbounded_shl(bits)
}

#[inline(always)]
fn transpose(mut squares: u128, width: u32, height: u32) -> u128 {
    let mut turned = 0;
    for row in 0..height {
        for column in Grid::each(squares & lowest(width)) {
            turned |= 1u128.wrapping_shl(u32::from(column) * height + row);
        }
        squares = squares.unbounded_shr(width);
    }
    turned
}
