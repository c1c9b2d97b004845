//! Two sides' pieces on an 8×8 board.

use plybound::{Hashed, Player};

use crate::bits::mix;

/// A piece's move from one square to another.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Step {
    pub from: u8,
    pub to: u8,
}

impl Step {
    /// The null move.
    pub const PASS: Self = Self { from: 0, to: 0 };
}

/// Each player's pieces, in a game in which a piece captures by landing on another.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Armies {
    pub men: [u64; 2],
    pub mover: Player,
}

impl Armies {
    /// The mover's pieces.
    #[inline]
    pub fn own(&self) -> u64 {
        self.men[self.mover as usize]
    }

    #[inline]
    pub fn other(&self) -> u64 {
        self.men[self.mover.other() as usize]
    }

    #[inline]
    pub fn key(&self) -> Hashed {
        Hashed(mix(mix(self.men[0]) ^ self.men[1]))
    }

    /// Says whether the step captured.
    #[inline]
    pub fn play(&mut self, step: Step) -> bool {
        let side = self.mover as usize;
        let moved = (1 << step.from) ^ (1 << step.to);
        let captured = self.men[1 - side] & moved;
        self.men[side] ^= moved;
        self.men[1 - side] ^= captured;
        self.mover = self.mover.other();
        captured != 0
    }

    #[inline]
    pub fn undo(&mut self, step: Step, captured: bool) {
        self.mover = self.mover.other();
        let side = self.mover as usize;
        self.men[side] ^= (1 << step.from) ^ (1 << step.to);
        self.men[1 - side] |= u64::from(captured) << step.to;
    }
}

/// The methods of `Game` that are the same for every game with the fields `armies` and `passes`.
macro_rules! army_rules {
    () => {
        type Move = Step;
        /// Whether the step captured.
        type Undo = bool;
        type Key = plybound::Hashed;

        #[inline]
        fn mover(&self) -> Player {
            self.armies.mover
        }

        #[inline]
        fn play(&mut self, step: Step) -> bool {
            self.armies.play(step)
        }

        #[inline]
        fn undo(&mut self, step: Step, captured: bool) {
            self.armies.undo(step, captured);
        }

        #[inline]
        fn key(&self) -> Self::Key {
            self.armies.key()
        }

        #[inline]
        fn null_move(&self) -> Option<Step> {
            self.passes.then_some(Step::PASS)
        }
    };
}
pub(crate) use army_rules;
