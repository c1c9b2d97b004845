//! A small counter for every square at once, one bitboard to each bit of the counts.

use super::Bitboard;

/// Counts stay below `1 << PLANES`.
const PLANES: usize = 7;

pub(super) struct Tally<B> {
    planes: [B; PLANES],
    /// Addends that wait for a second, because a full adder takes two at the cost of one.
    waiting: [B; PLANES],
    /// Which planes have one. It depends on the weights alone, so inlining folds it away.
    occupied: u32,
}

impl<B: Bitboard> Tally<B> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { planes: [B::NONE; PLANES], waiting: [B::NONE; PLANES], occupied: 0 }
    }

    /// Puts `squares` ahead of the others by `weight`.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn add(&mut self, squares: B, weight: i32) {
        let squares = if weight < 0 { !squares } else { squares };
        for plane in 0..PLANES {
            if weight.unsigned_abs() >> plane & 1 == 1 {
                self.carry(squares, plane);
            }
        }
    }

    /// Ends the adding.
    #[inline(always)]
    pub fn finish(mut self) -> Ranking<B> {
        for plane in 0..PLANES {
            if self.occupied >> plane & 1 == 1 {
                self.carry(B::NONE, plane);
            }
        }
        Ranking(self.planes)
    }

    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn carry(&mut self, mut addend: B, from: usize) {
        let mut done = false;
        for index in 0..PLANES {
            if index < from || done {
                continue;
            }
            let (plane, waiting) = (self.planes[index], self.waiting[index]);
            self.occupied ^= 1 << index;
            done = self.occupied >> index & 1 == 1;
            if done {
                self.waiting[index] = addend;
            } else {
                self.planes[index] = plane ^ waiting ^ addend;
                addend = (plane & waiting) | ((plane ^ waiting) & addend);
            }
        }
    }
}

/// The finished counts.
pub(super) struct Ranking<B>([B; PLANES]);

impl<B: Bitboard> Ranking<B> {
    /// The first of `squares` with the highest count, and that count.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn best(&self, mut squares: B) -> (u32, i16) {
        let mut count = 0;
        for &plane in self.0.iter().rev() {
            let any = squares & plane != B::NONE;
            squares = core::hint::select_unpredictable(any, squares & plane, squares);
            count = 2 * count + i16::from(any);
        }
        (squares.first(), count)
    }
}
