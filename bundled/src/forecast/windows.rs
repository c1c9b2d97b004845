//! The 4×4 windows of a board, as 16-bit patterns of free squares: half a byte for each column,
//! with the top square lowest. They reach two squares past each edge, where all counts as covered.

use plybound::games::domineering::contest::Cuts;

const BORDER: u32 = 2;
const SIDE: u32 = 4;
/// A power of two, so that an index needs no check.
const BANDS: usize = 16;

/// A domino that lies along the viewer's lines, or across them.
#[derive(Clone, Copy)]
pub struct Domino {
    pub line: u32,
    pub offset: u32,
    pub is_along: bool,
}

pub struct Windows {
    /// Band `n + 1` holds the four lines that start `BORDER` above line `n`.
    bands: [u64; BANDS],
    height: u32,
    width: u32,
}

impl Windows {
    /// `cuts` are those along the lines of this shape.
    #[inline(always)]
    pub fn new((height, width): (u32, u32), cuts: &Cuts) -> Self {
        let (mut bands, mut band) = ([0; BANDS], 0);
        for (line, slot) in bands.iter_mut().enumerate().take(height as usize + 3) {
            band = (band >> 1 & 0x7777_7777_7777_7777) | spread(cuts.line(line) << BORDER) << 3;
            *slot = band;
        }
        Self { bands, height, width }
    }

    /// Every window with a square of the board at its centre.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(u16)) {
        for &band in self.bands.iter().skip(1).take(self.height as usize + 1) {
            for column in 0..self.width + 1 {
                visit(band.wrapping_shr(SIDE * column) as u16);
            }
        }
    }

    /// Each window that `domino` touches, before and after it is placed. Some have nothing free
    /// at their centre.
    #[inline(always)]
    pub fn each_change(&self, domino: Domino, mut visit: impl FnMut(u16, u16)) {
        let Domino { line, offset, is_along } = domino;
        let (bands, columns) = if is_along { (SIDE, SIDE + 1) } else { (SIDE + 1, SIDE) };
        for step in 0..bands {
            let band = self.bands[(line + step) as usize % BANDS];
            // The domino is now three columns from the start.
            let near = (band << SIDE).wrapping_shr(SIDE * offset);
            let shape = if is_along { 0x88 >> step } else { 0x18 >> step & 0xf };
            let after = near & !(shape << (3 * SIDE));
            for column in 0..columns {
                visit((near >> (SIDE * column)) as u16, (after >> (SIDE * column)) as u16);
            }
        }
    }
}

/// Moves bit `n` of 16 to bit `4 * n`.
#[inline(always)]
fn spread(line: u32) -> u64 {
    let bits = u64::from(line);
    let bits = (bits | bits << 24) & 0x0000_00ff_0000_00ff;
    let bits = (bits | bits << 12) & 0x000f_000f_000f_000f;
    let bits = (bits | bits << 6) & 0x0303_0303_0303_0303;
    (bits | bits << 3) & 0x1111_1111_1111_1111
}
