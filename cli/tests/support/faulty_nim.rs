//! Take one or two counters, and win by taking the last. It states no limits, and has two planted
//! faults: one in its bounds, and a position that repeats.

use std::{fmt, num::ParseIntError};

use plybound::{Bounds, Game, Notation, Player, Verdict};

/// From this many counters, a move takes none.
const STUCK: u16 = 60_000;

#[derive(Clone)]
pub struct FaultyNim {
    counters: u16,
    mover: Player,
}

impl Game for FaultyNim {
    type Move = u16;
    type Undo = u16;
    type Key = u16;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, add: impl FnMut(u16)) {
        (1..=self.counters.min(2)).for_each(add);
    }

    fn play(&mut self, taken: u16) -> u16 {
        let counters = if self.counters == STUCK { STUCK } else { self.counters - taken };
        std::mem::replace(self, Self { counters, mover: self.mover.other() }).counters
    }

    fn undo(&mut self, _: u16, counters: u16) {
        *self = Self { counters, mover: self.mover.other() };
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.counters == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u16 {
        self.counters
    }

    /// Only the multiples of 3 are lost, so this is wrong about 4.
    fn bounds(&self) -> Bounds {
        if matches!(self.counters, 3 | 4) {
            Bounds::exactly(Verdict::Loss)
        } else {
            Bounds::UNKNOWN
        }
    }
}

impl fmt::Display for FaultyNim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.counters, if self.mover == Player::First { "" } else { "'" })
    }
}

impl Notation for FaultyNim {
    const NAME: &'static str = "nim";
    const START: &'static str = "9";
    type Error = ParseIntError;

    fn parse(text: &str) -> Result<Self, ParseIntError> {
        let mover = if text.ends_with('\'') { Player::Second } else { Player::First };
        Ok(Self { counters: text.trim_end_matches('\'').parse()?, mover })
    }

    fn write_move(&self, taken: u16, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(out, "{taken}")
    }
}
