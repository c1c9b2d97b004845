//! What the scored walk keeps in the table.
//!
//! ```text
//!  | hint 8 | depth 8 | opponent's bound 16 | mover's bound 16 |
//! ```
//!
//! Wins and losses are counted from the entry's own position. The hint is the best move's place
//! among the game's candidates, so no entry, however it was reached, can name an illegal move.

use super::{
    bounds::{LowerBound, ScoreBounds},
    window::UNLIMITED,
};

/// No candidate is hinted at.
pub(super) const NO_HINT: u8 = u8::MAX;

/// A place too far down a list gets no hint, which costs only time.
#[inline(always)]
pub(super) fn hint_at(place: usize) -> u8 {
    u8::try_from(place).unwrap_or(NO_HINT)
}

const _: () = assert!(8 * size_of::<Payload>() == Payload::BITS as usize);

#[derive(Clone, Copy)]
pub(super) struct Payload {
    pub range: ScoreBounds,
    pub depth: u8,
    pub hint: u8,
}

impl Payload {
    pub const BITS: u32 = 48;
    /// Set in any payload, these make its depth that of a search with no horizon, whose guesses are never used.
    pub const NO_GUESSES: u64 = (UNLIMITED as u64) << 32;
    pub const MISS: Self = Self { range: ScoreBounds::ANY, depth: 0, hint: NO_HINT };

    #[inline(always)]
    pub fn hinted_place(self) -> Option<usize> {
        (self.hint != NO_HINT).then_some(self.hint.into())
    }

    #[inline(always)]
    pub fn pack(self) -> u64 {
        // No lower bound is `i16::MIN`, so flipping the sign bit keeps the payload from being zero.
        let field = |bound: LowerBound| u64::from(bound.0 as u16 ^ 0x8000);
        field(self.range.mine)
            | field(self.range.theirs) << 16
            | u64::from(self.depth) << 32
            | u64::from(self.hint) << 40
    }

    #[inline(always)]
    pub fn unpack(bits: u64) -> Self {
        if bits == 0 {
            return Self::MISS;
        }
        let bound = |field: u64| LowerBound((field as u16 ^ 0x8000) as i16);
        let range = ScoreBounds { mine: bound(bits), theirs: bound(bits >> 16) };
        Self { range, depth: (bits >> 32) as u8, hint: (bits >> 40) as u8 }
    }
}
