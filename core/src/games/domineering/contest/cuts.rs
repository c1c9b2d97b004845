//! The strip bound for all the children of one position. A domino changes one line or two, so the
//! best cuts on either side of it are worked out once.

use super::super::{LongStrips, SquareSet, strips, view::View};

/// Two empty lines, those of the board, and more empty ones. A power of two, so that an index needs
/// no check.
const SLOTS: usize = 16;
const FIRST_LINE: usize = 2;

/// One player's best sums of strips. They win moving first if theirs is above 0, and moving second
/// if it is above [`MOVE`](super::MOVE). The lines here are the other player's.
#[derive(Debug)]
pub struct Cuts {
    lines: [u32; SLOTS],
    /// The best sum of the lines before each, and of the lines from each on.
    before: [i32; SLOTS],
    from: [i32; SLOTS],
}

#[inline(always)]
fn value(first: u32, second: u32) -> i32 {
    strips::flat_value::<u128, LongStrips>(first, second)
}

impl Cuts {
    #[inline(always)]
    pub(super) fn new<B: SquareSet>(view: &View<B>) -> Self {
        let mut cuts = Self { lines: [0; SLOTS], before: [0; SLOTS], from: [0; SLOTS] };
        let (mut alone, mut paired, mut rest) = ([0; SLOTS], [0; SLOTS], view.free());
        let board = FIRST_LINE..(FIRST_LINE + view.height() as usize).min(SLOTS - 2);
        for at in board.clone() {
            let line = rest.low_word() & !(u32::MAX << view.width());
            (alone[at], paired[at]) = (value(line, 0), value(line, cuts.lines[at - 1]));
            cuts.before[at + 1] =
                (cuts.before[at] + alone[at]).max(cuts.before[at - 1] + paired[at]);
            (cuts.lines[at], rest) = (line, rest.back(view.width()));
        }
        paired[board.end] = alone[board.end - 1];
        for at in board.rev() {
            cuts.from[at] = (alone[at] + cuts.from[at + 1]).max(paired[at + 1] + cuts.from[at + 2]);
        }
        cuts
    }

    /// The free squares of a line, which may lie past the board.
    #[inline(always)]
    pub fn line(&self, line: usize) -> u32 {
        self.lines[(FIRST_LINE + line) % SLOTS]
    }

    /// The best sum.
    #[inline(always)]
    pub fn best(&self) -> i32 {
        self.from[FIRST_LINE]
    }

    /// The best sum with a domino along `line`.
    #[inline(always)]
    pub fn after_along(&self, line: u32, offset: u32) -> i32 {
        let at = FIRST_LINE + line as usize;
        let changed = self.lines[at % SLOTS] ^ 3 << offset;
        let onwards = self.before[at % SLOTS] + self.pair_on(at, changed);
        onwards.max(self.up_to(at, changed) + self.from[(at + 1) % SLOTS])
    }

    /// The best sum with a domino across `line` and the next.
    #[inline(always)]
    pub fn after_across(&self, line: u32, offset: u32) -> i32 {
        let (at, next) = (FIRST_LINE + line as usize, FIRST_LINE + line as usize + 1);
        let [first, second] = [at, next].map(|at| self.lines[at % SLOTS] ^ 1 << offset);
        let rest = self.from[(next + 1) % SLOTS];
        let apart =
            self.up_to(at, first) + (value(second, 0) + rest).max(self.pair_on(next, second));
        apart.max(self.before[at % SLOTS] + value(second, first) + rest)
    }

    /// The best sum that ends with `changed` in place of line `at`.
    #[inline(always)]
    fn up_to(&self, at: usize, changed: u32) -> i32 {
        let paired = self.before[(at - 1) % SLOTS] + value(changed, self.lines[(at - 1) % SLOTS]);
        paired.max(self.before[at % SLOTS] + value(changed, 0))
    }

    /// The best sum that starts with `changed` in place of line `at`, paired with the next.
    #[inline(always)]
    fn pair_on(&self, at: usize, changed: u32) -> i32 {
        value(changed, self.lines[(at + 1) % SLOTS]) + self.from[(at + 2) % SLOTS]
    }
}
