//! The mirror images and turns of a whole board.

use super::Grid;

/// What can be done to a board, or to a region of it, without changing the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Nothing.
    None,
    /// It can be mirrored from left to right, as in Connect Four.
    LeftRight,
    /// It can be mirrored from top to bottom.
    TopBottom,
    /// It can be given half a turn, as in Hex.
    HalfTurn,
    /// It can be mirrored either way, as in Domineering.
    Mirrors,
    /// It can also be given a quarter turn, as in tic-tac-toe.
    All,
}

impl Symmetry {
    #[inline(always)]
    pub(super) fn least<T: Ord>(self, [same, left_right, top_bottom, half_turn]: [T; 4]) -> T {
        match self {
            Self::None => same,
            Self::LeftRight => same.min(left_right),
            Self::TopBottom => same.min(top_bottom),
            Self::HalfTurn => same.min(half_turn),
            Self::Mirrors | Self::All => same.min(top_bottom).min(half_turn.min(left_right)),
        }
    }
}

/// A set of squares: `u16`, `u32`, `u64` or `u128`.
pub trait Squares: Copy + Ord + sealed::Bits {}

mod sealed {
    pub trait Bits {
        const BITS: u32;
        /// Exchanges each bit of `mask` with the one `distance` above it.
        fn exchange(self, mask: u128, distance: u32) -> Self;
    }
}

macro_rules! integer_squares {
    ($($integer:ty),*) => {$(
        impl Squares for $integer {}

        impl sealed::Bits for $integer {
            const BITS: u32 = <$integer>::BITS;

            #[inline(always)]
            fn exchange(self, mask: u128, distance: u32) -> Self {
                let differing = (self ^ self.wrapping_shr(distance)) & mask as Self;
                self ^ differing ^ differing.wrapping_shl(distance)
            }
        }
    )*};
}

integer_squares!(u16, u32, u64, u128);

impl Grid {
    /// The least of a board's images, from which to make a [`canonical_key`](crate::Game::canonical_key).
    /// Each of the `layers` is a set of squares, such as one player's pieces. Two boards have the same
    /// least image exactly if `symmetry` makes one into the other.
    ///
    /// Only a square board is given a quarter turn. Bits beyond the last square stay as they are, and
    /// so does a board that is too large for its integer. It is quickest on a `const` grid.
    ///
    /// ```
    /// use plybound::{Grid, Symmetry};
    ///
    /// const GRID: Grid = Grid::new(3, 3).unwrap();
    /// let (corner, edge): (u16, u16) = (0b100_000_000, 0b000_100_000);
    /// assert_eq!(GRID.least_image([corner, edge], Symmetry::All), [0b001, 0b010]);
    /// ```
    #[inline(always)]
    pub fn least_image<S: Squares, const LAYERS: usize>(
        &self,
        layers: [S; LAYERS],
        symmetry: Symmetry,
    ) -> [S; LAYERS] {
        if self.rows() * self.columns() > S::BITS {
            return layers;
        }
        let least = symmetry.least(self.mirror_images(layers));
        if symmetry == Symmetry::All && self.rows == self.columns {
            least.min(symmetry.least(self.mirror_images(self.mirror_diagonally(layers))))
        } else {
            least
        }
    }

    /// In the order that [`Symmetry::least`] takes.
    #[inline(always)]
    fn mirror_images<S: Squares, const N: usize>(&self, layers: [S; N]) -> [[S; N]; 4] {
        let left_right = reverse(layers, self.first_column, self.columns(), 1);
        let top_bottom = reverse(layers, 1, self.rows(), self.columns());
        [layers, left_right, top_bottom, reverse(left_right, 1, self.rows(), self.columns())]
    }

    /// Exchanges each diagonal above the longest with its fellow below.
    #[inline(always)]
    fn mirror_diagonally<S: Squares, const N: usize>(&self, mut layers: [S; N]) -> [S; N] {
        let mut diagonal = 0;
        for _ in 0..self.rows() {
            diagonal = self.south(self.east(diagonal)) | 1;
        }
        for offset in 1..self.rows() {
            diagonal = self.east(diagonal);
            exchange(&mut layers, diagonal, offset * (self.columns() - 1));
        }
        layers
    }
}

/// Reverses the `count` fields of `width` bits that begin at each of the `starts`. It exchanges their
/// halves, then the halves of those, and so on.
#[inline(always)]
fn reverse<S: Squares, const N: usize>(
    mut layers: [S; N],
    mut starts: u128,
    mut count: u32,
    width: u32,
) -> [S; N] {
    while count > 1 {
        let (half, distance) = (count / 2, count.div_ceil(2) * width);
        exchange(&mut layers, starts.wrapping_shl(half * width).wrapping_sub(starts), distance);
        (starts, count) = (starts | starts.wrapping_shl(distance), half);
    }
    layers
}

#[inline(always)]
fn exchange<S: Squares>(layers: &mut [S], mask: u128, distance: u32) {
    for layer in layers {
        *layer = layer.exchange(mask, distance);
    }
}
