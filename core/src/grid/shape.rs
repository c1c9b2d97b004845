//! Keys for regions, wherever they lie on the board.

use super::{Grid, Symmetry, lowest, transpose};

/// The width and the height of a shape take the first bits of its key.
const SIDE_BITS: u32 = 8;

impl Grid {
    /// The bits that a [`shape`](Self::shape) of so many `layers` can take.
    #[inline(always)]
    pub const fn shape_bits(&self, layers: u32) -> u32 {
        2 * SIDE_BITS + layers * self.rows() * self.columns()
    }

    /// A [`part_key`](crate::sum::Sum::part_key) for a region. Each of the `layers` is a set of squares, such as
    /// one player's pieces, and every square of the region must be in at least one. Two regions have the
    /// same key exactly if a shift and `symmetry` make one into the other.
    ///
    /// `WORDS` must be at least `2 * LAYERS + 1`. The table stores only the [`shape_bits`](Self::shape_bits).
    #[inline(always)]
    pub fn shape<const LAYERS: usize, const WORDS: usize>(
        &self,
        layers: [u128; LAYERS],
        symmetry: Symmetry,
    ) -> [u64; WORDS] {
        const { assert!(WORDS > 2 * LAYERS, "a shape takes two words for each layer, and one more") };
        let (top, left, height, width) = self.frame_of(layers.iter().fold(0, |all, it| all | it));
        let corner = top * self.columns() + left;
        let cropped = layers.map(|layer| layer.unbounded_shr(corner));
        let mut least = (width, least_mirror(cropped, self.columns(), height, width, symmetry));
        if symmetry == Symmetry::All && height >= width {
            let turned = least.1.map(|layer| transpose(layer, width, height));
            let turned = (height, least_mirror(turned, height, width, height, symmetry));
            least = if height > width { turned } else { least.min(turned) };
        }

        let mut key = [0; WORDS];
        write_bits(&mut key, 0, (least.0 | (width + height - least.0) << SIDE_BITS).into());
        for (index, layer) in (0..).zip(least.1) {
            write_bits(&mut key, 2 * SIDE_BITS + index * height * width, layer);
        }
        key
    }

    /// The top row, the left column, the height and the width of the least rectangle around `squares`.
    #[inline(always)]
    fn frame_of(&self, mut squares: u128) -> (u32, u32, u32, u32) {
        let (row_mask, mut columns, mut top, mut height) = (lowest(self.columns()), 0, 0, 0);
        squares &= self.all;
        while squares != 0 {
            columns |= squares & row_mask;
            *(if columns == 0 { &mut top } else { &mut height }) += 1;
            squares = self.north(squares);
        }
        let left = columns.trailing_zeros() % u128::BITS;
        (top, left, height, u128::BITS - columns.leading_zeros() - left)
    }
}

/// Packs rows that are `stride` apart, and mirrors them if that makes them less.
#[inline(always)]
fn least_mirror<const LAYERS: usize>(
    layers: [u128; LAYERS],
    stride: u32,
    height: u32,
    width: u32,
    symmetry: Symmetry,
) -> [u128; LAYERS] {
    let (mut upright, mut flipped) = ([0u128; LAYERS], [0u128; LAYERS]);
    for ((layer, upright), flipped) in layers.iter().zip(&mut upright).zip(&mut flipped) {
        for row in 0..height {
            let squares = layer.wrapping_shr(row * stride) & lowest(width);
            *upright |= squares.wrapping_shl(row * width);
            *flipped = flipped.wrapping_shl(width) | squares;
        }
    }
    let half_turn = |layer: u128| layer.reverse_bits().wrapping_shr(u128::BITS - height * width);
    symmetry.least([upright, flipped.map(half_turn), flipped, upright.map(half_turn)])
}

#[inline(always)]
fn write_bits(key: &mut [u64], at: u32, bits: u128) {
    for (index, word) in (0u32..).zip(key) {
        *word |= match (64 * index).checked_sub(at) {
            Some(below) => bits.unbounded_shr(below),
            None => bits.unbounded_shl(at - 64 * index),
        } as u64;
    }
}
