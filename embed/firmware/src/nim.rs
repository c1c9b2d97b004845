//! The game. Put your own here.

use plybound::{FeatureLayout, Features, Game, Limits, Player, Verdict};

/// Nim with four heaps of up to 15 counters, one hexadecimal digit each. A move takes any number
/// from one heap, and whoever takes the last counter wins.
#[derive(Clone, Copy)]
pub struct Nim {
    pub heaps: u16,
    pub mover: Player,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Take {
    pub heap: u8,
    pub counters: u8,
}

impl Nim {
    pub const START: Self = Self { heaps: 0x5431, mover: Player::First };
    /// With 13 counters no game is longer than 13 plies, and ply `n` has at most `13 - n` moves.
    pub const LIMITS: Limits = Limits::new(13, 13).with_stacked_moves(13 * 14 / 2);
}

impl Game for Nim {
    type Move = Take;
    type Undo = Self;
    type Key = u16;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut(Take)) {
        for heap in 0..4 {
            let size = (self.heaps >> (4 * heap) & 0xF) as u8;
            (1..=size).rev().for_each(|counters| add(Take { heap, counters }));
        }
    }

    fn play(&mut self, take: Take) -> Self {
        let heaps = self.heaps - (u16::from(take.counters) << (4 * take.heap));
        core::mem::replace(self, Self { heaps, mover: self.mover.other() })
    }

    fn undo(&mut self, _: Take, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.heaps == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u16 {
        self.heaps
    }

    fn limits(&self) -> Limits {
        Self::LIMITS
    }

    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::new(4 * 16)
    }

    fn features(&self, features: &mut Features) {
        for heap in 0..4 {
            features.add(16 * heap + u32::from(self.heaps >> (4 * heap) & 0xF));
        }
    }
}
