//! The keys, moves and lists that pass between a search and C.

use core::fmt;

use plybound::Features;

/// The widest key. The table stores only the words that `key_bits` reaches.
pub type Key = [u64; 4];

/// Bytes, so that a slot of the move stack needs no padding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move([u8; 4]);

impl From<u32> for Move {
    fn from(number: u32) -> Self {
        Self(number.to_ne_bytes())
    }
}

impl From<Move> for u32 {
    fn from(mv: Move) -> Self {
        Self::from_ne_bytes(mv.0)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u32::from(*self).fmt(f)
    }
}

/// The list that a callback is filling.
pub struct MoveList<'a>(pub &'a mut dyn FnMut(Move, i16));

/// The features that a callback is listing.
pub struct FeatureSet<'a, 'w>(pub &'a mut Features<'w>);
