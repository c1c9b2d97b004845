//! Which moves are legal, and what they do.

use super::{
    Checkers, Move,
    board::{
        Direction::{self, DownLeft, DownRight, UpLeft, UpRight},
        Squares, bits, crowning_row,
    },
};
use crate::Player;

impl Checkers {
    #[inline(always)]
    pub(super) fn empty(&self) -> Squares {
        !(self.own | self.other)
    }

    /// The same board with the other player to move.
    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Self { own: self.other, other: self.own, kings: self.kings, mover: self.mover.other() }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(super) fn after(&self, mv: Move) -> Self {
        let (start, end, taken) = (1 << mv.start(), 1 << mv.end(), mv.taken());
        let king = if self.kings & start != 0 { end } else { end & crowning_row(self.mover) };
        Self {
            own: self.other & !taken,
            other: self.own & !start | end,
            kings: self.kings & !(start | taken) | king,
            mover: self.mover.other(),
        }
    }

    /// The mover's pieces that may go in a direction.
    #[inline(always)]
    fn heading(&self, direction: Direction) -> Squares {
        let forward = matches!(direction, DownRight | DownLeft) == (self.mover == Player::First);
        if forward { self.own } else { self.own & self.kings }
    }

    /// The squares that the mover's pieces can step to in a direction.
    #[inline(always)]
    fn steps(&self, direction: Direction) -> Squares {
        direction.step(self.heading(direction)) & self.empty()
    }

    /// The mover's pieces that can jump in a direction.
    #[inline(always)]
    fn jumps(&self, direction: Direction) -> Squares {
        direction.jumps(self.other, self.empty()) & self.heading(direction)
    }

    /// The mover's pieces that can jump.
    #[inline(always)]
    pub(super) fn jumpers(&self) -> Squares {
        self.jumps(DownRight) | self.jumps(DownLeft) | self.jumps(UpLeft) | self.jumps(UpRight)
    }

    /// The squares to which those of the mover's pieces that stand on `from` can step.
    #[inline(always)]
    pub(super) fn step_ends(&self, from: Squares) -> Squares {
        let ends = |direction: Direction| direction.step(self.heading(direction) & from);
        (ends(DownRight) | ends(DownLeft) | ends(UpLeft) | ends(UpRight)) & self.empty()
    }

    #[inline(always)]
    pub(super) fn can_move(&self) -> bool {
        self.step_ends(self.own) != 0 || self.jumpers() != 0
    }

    /// The number of steps, whether or not a jump forbids them.
    #[inline(always)]
    pub(super) fn step_count(&self) -> u32 {
        let count = |direction| self.steps(direction).count_ones();
        count(DownRight) + count(DownLeft) + count(UpLeft) + count(UpRight)
    }

    /// Hands every step to `add`, whether or not a jump forbids it.
    #[inline(always)]
    pub(super) fn each_step(&self, mut add: impl FnMut(Move)) {
        // Two directions to a word, so that one short loop holds the only copy of `add`.
        let pair = |low, high| u64::from(self.steps(low)) | u64::from(self.steps(high)) << 32;
        let (mut ends, mut later) = (pair(DownRight, DownLeft), pair(UpLeft, UpRight));
        let mut first_direction = DownRight as u32;
        loop {
            if ends == 0 {
                (ends, later, first_direction) = (later, 0, UpLeft as u32);
                if ends == 0 {
                    return;
                }
            }
            let end = ends.trailing_zeros();
            ends &= ends - 1;
            let back = Direction::from_bits(first_direction + end / 32).reversed();
            add(Move::step(end + back.rotation(), end));
        }
    }

    /// Hands every complete sequence of jumps by one of `jumpers` to `add`.
    #[inline(always)]
    pub(super) fn each_capture(&self, jumpers: Squares, mut add: impl FnMut(Move)) {
        for start in bits(jumpers) {
            // A man keeps its two directions to the end, so reaching the far row ends its move.
            let allowed = match self.mover {
                _ if self.kings >> start & 1 != 0 => 0b1111,
                Player::First => 0b0011,
                Player::Second => 0b1100,
            };
            // The square it left is free: a king may come back to it.
            let empty = self.empty() | 1 << start;

            // A depth-first walk whose only stack is the move itself.
            let (mut mv, mut prey, mut untried) = (Move::step(start, start), self.other, allowed);
            loop {
                let open = open_directions(mv.end(), prey, empty) & untried;
                if open != 0 {
                    let direction = Direction::from_bits(open.trailing_zeros());
                    prey ^= mv.beyond(direction);
                    (mv, untried) = (mv.with_jump(direction), allowed);
                    continue;
                }
                if untried == allowed {
                    add(mv);
                }
                let Some((shorter, direction)) = mv.without_jump() else { break };
                prey ^= shorter.beyond(direction);
                (mv, untried) = (shorter, allowed & 0b1110 << direction as u32);
            }
        }
    }
}

/// One bit for each direction in which there is a jump from the square at bit `from`.
#[inline(always)]
fn open_directions(from: u32, prey: Squares, empty: Squares) -> u32 {
    let open =
        |direction: Direction| (direction.jumps(prey, empty) >> from & 1) << direction as u32;
    open(DownRight) | open(DownLeft) | open(UpLeft) | open(UpRight)
}
