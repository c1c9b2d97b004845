//! Discs as bits. Square `8 * row + column` counts from the top left, and a smaller board lies in
//! the middle of the 8×8 one.

use core::array;

use super::lines;

/// Whether 7 KiB of tables are worth their speed. A microcontroller would rather save the flash.
const HAS_ROOM: bool = !cfg!(target_os = "none");

const NOT_COLUMN_A: u64 = 0xFEFE_FEFE_FEFE_FEFE;
const NOT_COLUMN_H: u64 = 0x7F7F_7F7F_7F7F_7F7F;
const INNER_COLUMNS: u64 = NOT_COLUMN_A & NOT_COLUMN_H;

/// A set of squares for each of the four lines through a square: across, down and the diagonals.
/// Written as arrays, they become one vector where the processor has such.
pub type Lanes = [u64; 4];
/// From a square to the next on each line.
pub const STEPS: Lanes = [1, 8, 9, 7];
/// The squares that a step up, or down, can reach without leaving one side for the other.
pub const REACHED_UP: Lanes = [NOT_COLUMN_A, u64::MAX, NOT_COLUMN_A, NOT_COLUMN_H];
pub const REACHED_DOWN: Lanes = [NOT_COLUMN_H, u64::MAX, NOT_COLUMN_H, NOT_COLUMN_A];
/// The squares that lie between two others on each line, or would if rows went on for ever.
const FLANKED: Lanes = [INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS];
/// Each line from the first square up, and from the last square down.
const RAYS_UP: Lanes = [0xFE, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0102_0408_1020_4080];
const RAYS_DOWN: Lanes =
    [0x7F << 56, 0x0080_8080_8080_8080, 0x0040_2010_0804_0201, 0x0102_0408_1020_4080];

/// A board as the player to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub mine: u64,
    pub theirs: u64,
    pub empty: u64,
}

impl Board {
    /// The squares where the mover can play.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn legal(self) -> u64 {
        let ends: Lanes = array::from_fn(
            #[inline(always)]
            |lane| {
                let (step, flanked) = (STEPS[lane % 4], self.theirs & FLANKED[lane % 4]);
                // Runs of their discs that start next to one of mine, grown two squares at a time.
                let (mut up, mut down) = (self.mine << step & flanked, self.mine >> step & flanked);
                up |= up << step & flanked;
                down |= down >> step & flanked;
                let pairs = flanked << step & flanked;
                for _ in 0..2 {
                    up |= up << (2 * step) & pairs;
                    down |= down >> (2 * step) & pairs >> step;
                }
                up << step | down >> step
            },
        );
        union(ends) & self.empty
    }

    /// The discs that a move to the empty `square` turns over: none if it is not legal.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn flips(self, square: u32) -> u64 {
        if HAS_ROOM {
            lines::flips(self.mine, self.theirs, square)
        } else {
            self.flips_by_rays(square)
        }
    }

    /// How many discs a move to the only empty `square` turns over.
    #[inline(always)]
    pub fn last_flips(self, square: u32) -> i32 {
        if HAS_ROOM { lines::last_flips(self.mine, square) } else { count(self.flips(square)) }
    }

    /// As [`flips`](Self::flips), with no tables.
    #[inline(always)]
    pub fn flips_by_rays(self, square: u32) -> u64 {
        let mut flips = 0;
        for lane in 0..STEPS.len() {
            // On each ray, find the nearest square that ends the run, and see if it is mine.
            let stops = !(self.theirs & FLANKED[lane]);
            let ray = RAYS_UP[lane].wrapping_shl(square);
            let anchor = ray & stops & (ray & stops).wrapping_neg() & self.mine;
            flips |= anchor.saturating_sub(1) & ray;

            let ray = RAYS_DOWN[lane].wrapping_shr(63 ^ square);
            let anchor = (1u64 << 63).wrapping_shr((ray & stops).leading_zeros()) & self.mine & ray;
            flips |= anchor.wrapping_neg() << 1 & ray;
        }
        flips
    }

    /// The opponent's view after a move to `square` that turns over `flips`.
    #[inline(always)]
    pub fn after(self, square: u32, flips: u64) -> Self {
        let disc = 1u64.wrapping_shl(square);
        Self {
            mine: self.theirs ^ flips,
            theirs: self.mine ^ flips ^ disc,
            empty: self.empty ^ disc,
        }
    }

    /// The opponent's view after a legal move to `square`.
    #[inline(always)]
    pub fn child(self, square: u32) -> Self {
        self.after(square, self.flips(square))
    }

    /// The opponent's view after a pass.
    #[inline(always)]
    pub const fn passed(self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, ..self }
    }

    /// The mover's discs less the opponent's.
    #[inline(always)]
    pub fn lead(self) -> i32 {
        count(self.mine) - count(self.theirs)
    }

    /// The mover's margin if the game ends here. The empty squares go to the winner.
    #[inline(always)]
    pub fn margin(self) -> i32 {
        self.lead() + self.lead().signum() * count(self.empty)
    }
}

#[inline(always)]
pub fn union([a, b, c, d]: Lanes) -> u64 {
    a | b | c | d
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The squares of a set, lowest first.
#[inline(always)]
pub fn squares(mut set: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let square = (set != 0).then(|| set.trailing_zeros());
            set &= set.wrapping_sub(1);
            square
        },
    )
}

/// The squares that touch any of `set` at a side or a corner.
#[inline(always)]
pub const fn touching(set: u64) -> u64 {
    let wide = set | sideways(set);
    sideways(set) | wide << 8 | wide >> 8
}

/// `set`, and the squares that touch it at a side or a corner.
#[inline(always)]
pub const fn around(set: u64) -> u64 {
    let wide = set | sideways(set);
    wide | wide << 8 | wide >> 8
}

#[inline(always)]
const fn sideways(set: u64) -> u64 {
    set << 1 & NOT_COLUMN_A | set >> 1 & NOT_COLUMN_H
}

/// The quarter of the board that holds `square`.
#[inline(always)]
pub const fn quadrant(square: u32) -> u64 {
    0x0F0F_0F0F << (square & 0x24)
}

/// The quarters of the board that hold an odd number of `empty` squares. Whoever moves first in one
/// tends to move last there too, which makes those moves the likelier to be best.
#[inline(always)]
pub fn odd_quadrants(empty: u64) -> u64 {
    // Each quarter's parity gathers in its first square.
    let mut parity = empty ^ empty >> 16;
    parity ^= parity >> 8;
    parity ^= parity >> 2;
    parity ^= parity >> 1;
    (parity & 0x11_0000_0011).wrapping_mul(quadrant(0))
}
