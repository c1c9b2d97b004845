//! A move, with its whole path in one word.
//!
//! ```text
//!   28                                  10 9      5 4      0
//!  | 1, then two bits for each jump made  |   to   |  from  |
//! ```
//!
//! The latest jump is lowest. No move has more than nine: a jumping piece keeps to eight squares,
//! with nine between them.

use core::{fmt, num::NonZeroU32};

use super::board::{Direction, Squares, number};

/// A step, or a whole sequence of jumps. Two sequences that take the same pieces by different paths
/// are different moves. It is displayed as `19-24`, `20x27` or `9x18x27`.
///
/// ```
/// use plybound::{Game, Notation, games::checkers::Checkers};
///
/// Checkers::parse("B:W14,23:B9")?.moves(|mv| {
///     assert_eq!(mv.to_string(), "9x18x27");
///     assert!(mv.path().eq([9, 18, 27]));
///     assert!(mv.captures().eq([14, 23]));
/// });
/// # Ok::<(), plybound::games::checkers::FenError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move(NonZeroU32);

/// The field of jumps when there are none.
const NO_JUMPS: u32 = 1;

impl Move {
    /// The numbers of the squares that the piece stands on, from first to last.
    pub fn path(self) -> impl Iterator<Item = u8> {
        let stepped = (!self.is_capture()).then(|| self.end());
        let landings = self.hops().map(|(_, landing)| landing).chain(stepped);
        core::iter::once(self.start()).chain(landings).map(number)
    }

    /// The numbers of the squares of the pieces taken, in order.
    pub fn captures(self) -> impl Iterator<Item = u8> {
        self.hops().map(|(over, _)| number(over))
    }

    #[inline(always)]
    fn pack(start: u32, end: u32, jumps: u32) -> Self {
        let word = (start % 32) | (end % 32) << 5 | jumps << 10;
        Self(NonZeroU32::new(word).unwrap_or(NonZeroU32::MIN))
    }

    /// A move that takes nothing. From a square to itself, it is the stem on which jumps are added.
    #[inline(always)]
    pub(super) fn step(start: u32, end: u32) -> Self {
        Self::pack(start, end, NO_JUMPS)
    }

    /// This move and one more jump.
    #[inline(always)]
    pub(super) fn with_jump(self, direction: Direction) -> Self {
        let end = self.end() + 2 * direction.rotation();
        Self::pack(self.start(), end, self.jumps() << 2 | direction as u32)
    }

    /// This move less its last jump, and that jump's direction.
    #[inline(always)]
    pub(super) fn without_jump(self) -> Option<(Self, Direction)> {
        let direction = Direction::from_bits(self.jumps());
        let end = self.end() + 2 * direction.reversed().rotation();
        self.is_capture().then(|| (Self::pack(self.start(), end, self.jumps() >> 2), direction))
    }

    /// The square next to the end of the move.
    #[inline(always)]
    pub(super) fn beyond(self, direction: Direction) -> Squares {
        1 << ((self.end() + direction.rotation()) % 32)
    }

    /// The squares of the pieces taken.
    #[inline(always)]
    pub(super) fn taken(mut self) -> Squares {
        let mut taken = 0;
        while let Some((shorter, direction)) = self.without_jump() {
            taken |= shorter.beyond(direction);
            self = shorter;
        }
        taken
    }

    #[inline(always)]
    pub(super) fn is_capture(self) -> bool {
        self.jumps() > NO_JUMPS
    }

    #[inline(always)]
    pub(super) fn start(self) -> u32 {
        self.0.get() % 32
    }

    #[inline(always)]
    pub(super) fn end(self) -> u32 {
        (self.0.get() >> 5) % 32
    }

    #[inline(always)]
    fn jumps(self) -> u32 {
        self.0.get() >> 10
    }

    /// The bit passed over and the bit landed on by each jump, first to last.
    fn hops(self) -> impl Iterator<Item = (u32, u32)> {
        let count = self.jumps().checked_ilog2().unwrap_or(0) / 2;
        (0..count).rev().scan(self.start(), move |at, later_jumps| {
            let rotation = Direction::from_bits(self.jumps() >> (2 * later_jumps)).rotation();
            let over = (*at + rotation) % 32;
            *at = (over + rotation) % 32;
            Some((over, *at))
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for square in self.path() {
            write!(f, "{separator}{square}")?;
            separator = if self.is_capture() { "x" } else { "-" };
        }
        Ok(())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
