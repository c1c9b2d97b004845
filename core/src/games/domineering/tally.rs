//! A small counter for every square at once, one bitboard to each bit of the counts.

use super::SquareSet;

/// Counts stay below `1 << PLANES`.
const PLANES: usize = 7;

/// A loop over the planes. On x86-64 it is written out, as only then is `occupied` sure to fold away.
macro_rules! each_plane {
    ($plane:ident => $body:expr) => {
        #[cfg(target_arch = "x86_64")]
        each_plane!($plane in 0 1 2 3 4 5 6 => $body);
        #[cfg(not(target_arch = "x86_64"))]
        for $plane in 0..PLANES {
            $body
        }
    };
    ($plane:ident in $($index:literal)* => $body:expr) => {$({
        let $plane: usize = $index;
        $body
    })*};
}

pub(super) struct Tally<B> {
    planes: [B; PLANES],
    /// Addends that wait for a second, because a full adder takes two at the cost of one.
    waiting: [B; PLANES],
    /// Which planes have one. It depends on the weights alone, so inlining folds it away.
    occupied: u32,
}

impl<B: SquareSet> Tally<B> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { planes: [B::NONE; PLANES], waiting: [B::NONE; PLANES], occupied: 0 }
    }

    /// Puts `squares` ahead of the others by `weight`.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn add(&mut self, squares: B, weight: i32) {
        let squares = if weight < 0 { !squares } else { squares };
        each_plane!(plane => if weight.unsigned_abs() >> plane & 1 == 1 {
            self.carry(squares, plane);
        });
    }

    /// Ends the adding.
    #[inline(always)]
    pub fn finish(mut self) -> Ranking<B> {
        each_plane!(plane => if self.occupied >> plane & 1 == 1 {
            self.carry(B::NONE, plane);
        });
        Ranking(self.planes)
    }

    #[cfg_attr(target_arch = "x86_64", inline(always))]
    #[allow(unused_assignments, reason = "nothing reads the last plane's carry")]
    fn carry(&mut self, mut addend: B, from: usize) {
        let mut done = false;
        each_plane!(index => if index >= from && !done {
            let (plane, waiting) = (self.planes[index], self.waiting[index]);
            self.occupied ^= 1 << index;
            done = self.occupied >> index & 1 == 1;
            if done {
                self.waiting[index] = addend;
            } else {
                self.planes[index] = plane ^ waiting ^ addend;
                addend = (plane & waiting) | ((plane ^ waiting) & addend);
            }
        });
    }
}

/// The finished counts.
#[derive(Clone, Copy)]
pub(super) struct Ranking<B>([B; PLANES]);

impl<B: SquareSet> Ranking<B> {
    /// Each of `squares` with its count, highest first.
    #[inline(always)]
    pub fn best_first(self, mut squares: B) -> impl Iterator<Item = (u32, i16)> {
        core::iter::from_fn(
            #[inline(always)]
            move || {
                if squares == B::NONE {
                    return None;
                }
                let (square, count) = self.best(squares);
                squares = squares ^ B::ONE.ahead(square);
                Some((square, count))
            },
        )
    }

    /// The first of `squares` with the highest count, and that count.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn best(&self, mut squares: B) -> (u32, i16) {
        let mut count = 0;
        for &plane in self.0.iter().rev() {
            let any = squares & plane != B::NONE;
            squares = core::hint::select_unpredictable(any, squares & plane, squares);
            count = 2 * count + i16::from(any);
        }
        (squares.first(), count)
    }
}
