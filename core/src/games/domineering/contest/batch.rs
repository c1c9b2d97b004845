//! The area bound for four positions at once, written so that a compiler can use vector registers.

use super::{
    super::{Mask, areas, bitboard::bitwise, runs::Runs},
    cuts::Cuts,
};

pub const BATCH: usize = 4;
/// The bits of a line. The last two are never free, so nothing spills from line to line.
const WIDTH: u32 = 12;
const LINES: u32 = 10;

/// The free squares of a board of up to 10×10, with its even lines in one word and its odd lines in
/// another. No shift then carries bits between the words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Interleaved {
    even: u64,
    odd: u64,
}

impl Interleaved {
    #[inline(always)]
    pub fn new(cuts: &Cuts) -> Self {
        let mut board = Self::NONE;
        for pair in 0..LINES / 2 {
            board.even |= u64::from(cuts.line(2 * pair as usize)) << (WIDTH * pair);
            board.odd |= u64::from(cuts.line(2 * pair as usize + 1)) << (WIDTH * pair);
        }
        board
    }

    #[inline(always)]
    pub fn after_along(self, line: u32, offset: u32) -> Self {
        self ^ Self::on_line(line, 3 << offset)
    }

    #[inline(always)]
    pub fn after_across(self, line: u32, offset: u32) -> Self {
        self ^ Self::on_line(line, 1 << offset) ^ Self::on_line(line + 1, 1 << offset)
    }

    #[inline(always)]
    fn on_line(line: u32, squares: u64) -> Self {
        let (squares, if_odd) =
            (squares.ahead(line / 2 * WIDTH), u64::from(line & 1).wrapping_neg());
        Self { even: squares & !if_odd, odd: squares & if_odd }
    }
}

bitwise!(Interleaved { even, odd });

impl Mask for Interleaved {
    const NONE: Self = Self { even: 0, odd: 0 };
    const EVEN: Self = Self { even: u64::EVEN, odd: u64::EVEN };

    #[inline(always)]
    fn ahead(self, by: u32) -> Self {
        let (lines, bits) = (by / WIDTH, by / (2 * WIDTH) * WIDTH + by % WIDTH);
        let (even, odd) = (self.even.ahead(bits), self.odd.ahead(bits));
        if lines % 2 == 0 { Self { even, odd } } else { Self { even: odd << WIDTH, odd: even } }
    }

    #[inline(always)]
    fn back(self, by: u32) -> Self {
        let (lines, bits) = (by / WIDTH, by / (2 * WIDTH) * WIDTH + by % WIDTH);
        let (even, odd) = (self.even.back(bits), self.odd.back(bits));
        if lines % 2 == 0 { Self { even, odd } } else { Self { even: odd, odd: even >> WIDTH } }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { even: self.even.plus(other.even), odd: self.odd.plus(other.odd) }
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.even.count() + self.odd.count()
    }
}

/// [`areas::margin`] for the player who moves along the lines.
#[inline(always)]
pub fn margins(boards: &[Interleaved; BATCH], my_turn: bool) -> [i32; BATCH] {
    let (mut even, mut odd, mut margins) = ([0; BATCH], [0; BATCH], [0; BATCH]);
    for lane in 0..BATCH {
        (even[lane], odd[lane]) = (boards[lane].even, boards[lane].odd);
    }
    for lane in 0..BATCH {
        let free = Interleaved { even: even[lane], odd: odd[lane] };
        let moves = [free & free.back(1), free & free.back(WIDTH)];
        margins[lane] = areas::margin(&Runs::of(free, moves, WIDTH, WIDTH * LINES), my_turn);
    }
    margins
}
