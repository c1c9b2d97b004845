//! The board as bits: seven to a column, so that a shift never carries a line round an edge.
//!
//! ```text
//!   .  .  .  .  .  .  .
//!   5 12 19 26 33 40 47
//!   4 11 18 25 32 39 46
//!   3 10 17 24 31 38 45
//!   2  9 16 23 30 37 44
//!   1  8 15 22 29 36 43
//!   0  7 14 21 28 35 42
//! ```

pub(super) const COLUMNS: u8 = 7;
pub(super) const ROWS: u8 = 6;
pub(super) const CELLS: u8 = COLUMNS * ROWS;
pub(super) const STRIDE: u32 = 7;

pub(super) const BOTTOM: u64 = 0x0408_1020_4081;
pub(super) const BOARD: u64 = BOTTOM * 0b11_1111;
/// The first, third and fifth rows from the bottom.
pub(super) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
pub(super) const EVEN_ROWS: u64 = ODD_ROWS << 1;

/// The distance between neighbours: across, and along both diagonals.
const SIDEWAYS: [u32; 3] = [STRIDE, STRIDE - 1, STRIDE + 1];

/// The cells of a column.
#[inline(always)]
pub(super) const fn column(index: u8) -> u64 {
    0b11_1111 << (STRIDE * (index & 7) as u32)
}

/// The lowest free cell of each column.
#[inline(always)]
pub(super) const fn playable(filled: u64) -> u64 {
    (filled + BOTTOM) & BOARD
}

/// The cells that complete a four with three of `stones`, free or not.
#[cfg_attr(target_arch = "x86_64", inline(always))]
pub(super) fn completions(stones: u64) -> u64 {
    let mut cells = stones << 1 & stones << 2 & stones << 3;
    for step in SIDEWAYS {
        let (before, after) = (stones << step, stones >> step);
        cells |= before & stones << (2 * step) & (stones << (3 * step) | after);
        cells |= after & stones >> (2 * step) & (stones >> (3 * step) | before);
    }
    cells & BOARD
}

/// Whether `cells` hold four in a row.
#[cfg_attr(target_arch = "x86_64", inline(always))]
pub(super) fn has_four(cells: u64) -> bool {
    let starts = |step: u32| {
        let pairs = cells & cells >> step;
        pairs & pairs >> (2 * step)
    };
    SIDEWAYS.into_iter().fold(starts(1), |found, step| found | starts(step)) != 0
}

/// The cells higher in their column than one of `cells`.
#[inline(always)]
pub(super) const fn above(cells: u64) -> u64 {
    // The spare top bit stops the borrow in a column with none.
    let stopped = cells | BOTTOM << ROWS;
    !(stopped ^ (stopped - BOTTOM)) & BOARD
}

/// Left and right swapped.
#[inline(always)]
pub(super) const fn mirrored(bits: u64) -> u64 {
    const FIRST: u64 = 0x7F;
    const THREE: u64 = (1 << (3 * STRIDE)) - 1;
    const ENDS: u64 = FIRST | FIRST << (4 * STRIDE);
    // Swap the two groups of three columns, then the ends of each group.
    let groups = (bits & THREE) << (4 * STRIDE) | bits >> (4 * STRIDE);
    let ends = (groups & ENDS) << (2 * STRIDE) | (groups >> (2 * STRIDE)) & ENDS;
    ends | groups & ENDS << STRIDE | bits & FIRST << (3 * STRIDE)
}
