//! What is certain of a position or a move.

use crate::{Bounds, Verdict};

#[derive(Clone, Copy)]
pub struct Proof {
    pub bounds: Bounds,
    /// If it is a win or a loss, the winner needs no more plies than this.
    pub plies: u16,
}

impl Proof {
    /// The plies of a win at no known distance.
    pub const SLOW: u16 = 4000;
    pub const NONE: Self = Self { bounds: Bounds::UNKNOWN, plies: Self::SLOW };

    #[inline]
    pub fn is_solved(self) -> bool {
        self.bounds.verdict().is_some()
    }

    /// The same for the other player, if `turns`.
    #[inline]
    pub fn turned(self, turns: bool) -> Self {
        Self { bounds: if turns { self.bounds.turned() } else { self.bounds }, ..self }
    }

    /// That of the move which led to this position, for a player who is still to move unless it `turns`.
    #[inline]
    pub fn of_the_move(self, turns: bool) -> Self {
        Self { plies: (self.plies + 1).min(Self::SLOW), ..self.turned(turns) }
    }

    /// Higher for a quicker win or a slower loss, and 0 for anything else.
    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn merit(self) -> i32 {
        let haste = i32::from(Self::SLOW - self.plies) + 1;
        if self.bounds == Bounds::exactly(Verdict::Win) {
            haste
        } else if self.bounds == Bounds::exactly(Verdict::Loss) {
            -haste
        } else {
            0
        }
    }
}
