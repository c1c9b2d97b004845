//! Which moves are legal, and what they do.

use super::{
    Checkers, Move,
    board::{
        BOTTOM,
        Direction::{self, DownLeft, DownRight, UpLeft, UpRight},
        INTERIOR, Squares, TOP, bits,
    },
};
use crate::{Game, Player};

impl Checkers {
    #[inline(always)]
    pub(super) fn empty(&self) -> Squares {
        !(self.own | self.other)
    }

    /// The same board with the other player to move.
    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Self { own: self.other, other: self.own, kings: self.kings, black_moves: !self.black_moves }
    }

    /// The position after a legal move.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn after(&self, mv: Move) -> Self {
        let (after, taken) = (self.after_step(mv), mv.taken());
        Self { own: after.own & !taken, kings: after.kings & !taken, ..after }
    }

    /// The position after a legal move, with anything that it takes still on the board.
    #[inline(always)]
    pub(super) fn after_step(&self, mv: Move) -> Self {
        let (start, end) = (1 << mv.start(), 1 << mv.end());
        // A man cannot move to its own back row, so either row crowns it.
        let king = (self.kings >> mv.start() & 1) << mv.end() | end & (TOP | BOTTOM);
        Self { own: self.own ^ start ^ end, kings: self.kings & !start | king, ..*self }.passed()
    }

    /// The mover's pieces that may go in a direction.
    #[inline(always)]
    fn heading(&self, direction: Direction) -> Squares {
        let down = matches!(direction, DownRight | DownLeft);
        self.own & (self.kings | if down { self.black_moves } else { !self.black_moves })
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
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn jumpers(&self) -> Squares {
        self.jumps(DownRight) | self.jumps(DownLeft) | self.jumps(UpLeft) | self.jumps(UpRight)
    }

    /// The opponent's pieces that the mover can jump first.
    #[inline(always)]
    pub(super) fn threatened(&self) -> Squares {
        let over = |direction: Direction| {
            direction.step(self.heading(direction))
                & self.empty().rotate_right(direction.rotation())
        };
        (over(DownRight) | over(DownLeft) | over(UpLeft) | over(UpRight)) & self.other & INTERIOR
    }

    /// The squares to which those of the mover's pieces that stand on `from` can step.
    #[cfg_attr(not(target_os = "none"), inline(always))]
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
            let allowed = match self.mover() {
                _ if self.kings >> start & 1 != 0 => 0b1111,
                Player::First => 0b0011,
                Player::Second => 0b1100,
            };
            // The square it left is free: a king may come back to it.
            let empty = self.empty() | 1 << start;

            // A depth-first walk. Its stack is the move itself, and four bits for each jump made
            // that hold the directions not yet tried there.
            let (mut mv, mut prey, mut untried) = (Move::step(start, start), self.other, 0u64);
            loop {
                let mut open = open_directions(mv.end(), prey, empty) & allowed;
                if open == 0 {
                    add(mv);
                    if untried == 0 {
                        break;
                    }
                }
                while open == 0
                    && let Some((shorter, direction)) = mv.without_jump()
                {
                    prey ^= shorter.beyond(direction);
                    (mv, open, untried) = (shorter, untried as u32 % 16, untried >> 4);
                }
                let direction = Direction::from_bits(open.trailing_zeros());
                prey ^= mv.beyond(direction);
                untried = untried << 4 | u64::from(open & open.wrapping_sub(1));
                mv = mv.with_jump(direction);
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
