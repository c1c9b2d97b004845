//! What the proof-number search keeps in the table.
//!
//! ```text
//!  | disproof 16 | proof 16 | attacker 1 | proved 3 |
//! ```

use super::numbers::Packed;
use crate::{Bounds, Player};

// A wider payload would take some games' entries to another word.
const _: () = assert!(Payload::BITS == 36);

#[derive(Clone, Copy)]
pub(super) struct Payload(pub u64);

impl Payload {
    pub const BITS: u32 = Bounds::BITS + 1 + 2 * u16::BITS;

    #[inline(always)]
    pub fn new(proved: Bounds, attacker: Player, numbers: Option<Packed>) -> Self {
        let numbers = numbers.map_or(0, |it| u64::from(it.disproof) << 16 | u64::from(it.proof));
        Self(proved.to_bits() | (attacker as u64) << 3 | numbers << 4)
    }

    /// `None` for a miss. An entry includes the game's own bounds.
    #[inline(always)]
    pub fn proved(self) -> Option<Bounds> {
        (self.0 != 0).then(|| Bounds::from_bits(self.0))
    }

    /// The mover's numbers, if there are any for this question.
    #[inline(always)]
    pub fn numbers(self, attacker: Player) -> Option<Packed> {
        let numbers = Packed { proof: (self.0 >> 4) as u16, disproof: (self.0 >> 20) as u16 };
        (numbers.proof != 0 && self.0 >> 3 & 1 == attacker as u64).then_some(numbers)
    }
}
