//! A [`Tabletop`] as the walk sees it.

use core::hash::{Hash, Hasher};

use super::{
    Tabletop,
    world::{MOST_REWARD, Progress, Rewards, SEATS, World},
};
use crate::Random;

/// Rewards are scaled so that the largest so far has about so many bits, which leaves room for one 64 times as large.
const REWARD_BITS: u32 = 23;

pub struct Dealt<T: Tabletop> {
    pub view: T::View,
    /// Made up to fit the view.
    position: T,
    random: Random,
    /// The views that have been searched.
    pub turn: u32,
    /// The bits by which rewards are shifted up.
    gain: u32,
    has_rescaled: bool,
    /// The least and the greatest reward so far.
    range: (i32, i32),
}

impl<T: Tabletop> Dealt<T> {
    #[inline(always)]
    pub fn new(view: T::View) -> Self {
        let mut random = Random::new(0);
        let position = T::deal(&view, &mut random);
        let range = (MOST_REWARD, -MOST_REWARD);
        Self { view, position, random, turn: 0, gain: REWARD_BITS, has_rescaled: false, range }
    }

    pub fn forget_scale(&mut self) {
        (self.gain, self.range) = (REWARD_BITS, (MOST_REWARD, -MOST_REWARD));
    }

    fn reward(&mut self, rewards: &mut Rewards) {
        for (player, reward) in (0..self.position.players()).zip(rewards) {
            let raw = self.position.reward(player).clamp(-MOST_REWARD, MOST_REWARD);
            if raw.abs() > MOST_REWARD >> self.gain {
                self.has_rescaled = true;
                while self.gain > 0 && raw.abs() > (1 << REWARD_BITS) >> self.gain {
                    self.gain -= 1;
                }
            }
            *reward = raw << self.gain;
            self.range = (self.range.0.min(raw), self.range.1.max(raw));
        }
    }
}

impl<T: Tabletop> World for Dealt<T> {
    type Move = T::Move;
    type Undo = ();
    const IS_CERTAIN: bool = false;

    #[inline(always)]
    fn mover(&self) -> u8 {
        self.position.mover() % SEATS as u8
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.position.is_over()
    }

    #[inline(always)]
    fn moves(&self, add: impl FnMut(T::Move)) {
        self.position.moves(add);
    }

    #[inline(always)]
    fn move_index(&self, mv: T::Move) -> Option<u32> {
        self.position.move_index(mv)
    }

    #[inline(always)]
    fn play(&mut self, mv: T::Move) {
        self.position.play(mv, &mut self.random);
    }

    #[inline(always)]
    fn undo(&mut self, _: T::Move, (): ()) {}

    fn begin(&mut self, seed: u32) -> u32 {
        self.random = Random::new(u64::from(self.turn) << 32 | u64::from(seed));
        self.deal();
        self.random.next_u64() as u32
    }

    fn deal(&mut self) {
        self.position = T::deal(&self.view, &mut self.random);
    }

    fn observation(&self) -> u32 {
        let mut digest = Digest(self.mover().into());
        self.position.view().hash(&mut digest);
        digest.0
    }

    #[inline(always)]
    fn ends(&mut self, progress: Progress, rewards: &mut Rewards) -> bool {
        let ends = progress.is_cut || self.is_over();
        if ends {
            self.reward(rewards);
        }
        ends
    }

    fn has_rescaled(&mut self) -> bool {
        core::mem::take(&mut self.has_rescaled)
    }

    fn spread(&self) -> i32 {
        ((self.range.1 - self.range.0).max(1) << self.gain) / 2
    }

    fn published(&self, reward: i32) -> i32 {
        let hundredths = (i64::from(reward) * 100 + (1 << self.gain >> 1)) >> self.gain;
        hundredths.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}

/// A hash that is the same on every target, and cheap on a small one.
struct Digest(u32);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 =
                (self.0.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9E37_79B9).wrapping_add(1);
        }
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }
}
