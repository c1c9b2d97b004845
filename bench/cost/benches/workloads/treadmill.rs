//! A game whose rules cost next to nothing, so that a search of it measures the table.

use plybound::{Game, Limits, Player, Verdict};

const PLIES: u32 = 2;

/// One player makes two moves of 256 each and always loses, so that every line is searched.
pub struct Treadmill {
    /// A one bit, then a byte for each move made.
    path: u32,
    endings: u32,
}

impl Treadmill {
    /// A game whose lines end in at most `endings` different positions.
    pub fn new(endings: u32) -> Self {
        Self { path: 1, endings }
    }
}

impl Game for Treadmill {
    type Move = u8;
    type Undo = ();
    type Key = u64;

    fn mover(&self) -> Player {
        Player::First
    }

    fn moves(&self, add: impl FnMut(u8)) {
        (0..=u8::MAX).for_each(add);
    }

    fn play(&mut self, mv: u8) {
        self.path = self.path << 8 | u32::from(mv);
    }

    fn undo(&mut self, _: u8, (): ()) {
        self.path >>= 8;
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.path >> (8 * PLIES) != 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u64 {
        match self.outcome() {
            Some(_) => 1 << 32 | u64::from(self.path % self.endings),
            None => self.path.into(),
        }
    }

    fn limits(&self) -> Limits {
        Limits::new(PLIES as u16, 256)
    }

    fn wants_learning(&self) -> bool {
        false
    }
}
