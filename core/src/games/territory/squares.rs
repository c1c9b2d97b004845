//! Sets of squares as bits.
//!
//! ```text
//!       a   b   c      j  gap
//!   1   0   1   2 ...  9  (10)     The gap column belongs to no set, so
//!   2  11  12  13 ... 20  (21)     a shift never wraps into the next row.
//!      ...
//!  10  99 100 101 ... 108
//! ```

pub(super) type Squares = u128;

pub(super) const SIDE: u32 = 10;
pub(super) const STRIDE: u32 = SIDE + 1;
const LAST: u32 = (SIDE - 1) * STRIDE + SIDE - 1;

pub(super) const BOARD: Squares = {
    let (mut board, mut row) = (0, 0);
    while row < SIDE {
        board |= ((1 << SIDE) - 1) << (row * STRIDE);
        row += 1;
    }
    board
};

pub(super) const fn square(column: u32, row: u32) -> Squares {
    1 << (row * STRIDE + column)
}

/// The squares turned half round the centre of the board.
pub(super) const fn opposite(squares: Squares) -> Squares {
    squares.reverse_bits() >> (Squares::BITS - 1 - LAST)
}

/// The squares, and all that touch them by a side or a corner.
pub(super) const fn around(squares: Squares) -> Squares {
    let row = (squares | squares << 1 | squares >> 1) & BOARD;
    (row | row << STRIDE | row >> STRIDE) & BOARD
}

/// The squares that lie, along a row or a column, between one of `ends` and one of `other_ends`.
pub(super) const fn between(ends: Squares, other_ends: Squares) -> Squares {
    (ends << 1 & other_ends >> 1)
        | (ends >> 1 & other_ends << 1)
        | (ends << STRIDE & other_ends >> STRIDE)
        | (ends >> STRIDE & other_ends << STRIDE)
}

/// The positions of the set bits, lowest first.
pub(super) fn each(mut squares: Squares) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let lowest = (squares != 0).then(|| squares.trailing_zeros());
        squares &= squares.wrapping_sub(1);
        lowest
    })
}
