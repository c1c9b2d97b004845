//! What the verdict walk keeps in the table.
//!
//! ```text
//!  | depth 8 | favoured 1 | guessed 3 | proved 3 |
//! ```
//!
//! The exact search stores only the last field. Proofs and guesses never share one.

use crate::{Bounds, Player};

// A wider payload would take some games' entries to another word.
const _: () = assert!(Payload::EXACT_BITS == 3 && Payload::BITS == 15);

#[derive(Clone, Copy)]
pub(super) struct Payload {
    pub proved: Bounds,
    /// Holds only for a search with `depth` plies left that gives its guesses to `favoured`.
    pub guessed: Bounds,
    pub favoured: Player,
    pub depth: u8,
}

impl Payload {
    pub const EXACT_BITS: u32 = Bounds::BITS;
    pub const BITS: u32 = 2 * Bounds::BITS + 1 + u8::BITS;

    #[inline(always)]
    pub fn pack(self) -> u64 {
        self.proved.to_bits()
            | self.guessed.to_bits() << 3
            | (self.favoured as u64) << 6
            | u64::from(self.depth) << 7
    }

    /// Zero, a miss, says nothing.
    #[inline(always)]
    pub fn unpack(bits: u64) -> Self {
        Self {
            proved: Bounds::from_bits(bits),
            guessed: Bounds::from_bits(bits >> 3),
            favoured: if bits >> 6 & 1 == 0 { Player::First } else { Player::Second },
            depth: (bits >> 7) as u8,
        }
    }
}
