//! A [`Tabletop`] as the walk sees it.

use core::hash::{Hash, Hasher};

use super::{
    Tabletop,
    world::{MOST_REWARD, Progress, Rewards, SEATS, World},
};
use crate::Random;

/// Turns a game's rewards into the walk's, which use all their bits whatever the game's unit.
#[derive(Clone, Copy)]
struct Scale {
    /// The first reward, from which the others are measured.
    origin: Option<i32>,
    /// The bits by which they are shifted up.
    gain: u8,
    /// The gain that the walk's figures still have.
    old_gain: u8,
    least: i32,
    most: i32,
}

impl Scale {
    const UNKNOWN: Self = Self { origin: None, gain: 28, old_gain: 28, least: 0, most: 0 };

    /// A reward's distance from the origin. The gain falls until it fits.
    fn admit(&mut self, reward: i32) -> i32 {
        let origin = *self.origin.get_or_insert(reward);
        let distance = reward.saturating_sub(origin).clamp(-MOST_REWARD, MOST_REWARD);
        (self.least, self.most) = (self.least.min(distance), self.most.max(distance));
        while distance.abs() > MOST_REWARD >> self.gain {
            self.gain -= 1;
        }
        distance
    }
}

pub struct Dealt<T: Tabletop> {
    pub view: T::View,
    /// Made up to fit the view.
    position: T,
    random: Random,
    /// The views that have been searched.
    pub turn: u32,
    scale: Scale,
}

impl<T: Tabletop> Dealt<T> {
    #[inline(always)]
    pub fn new(view: T::View) -> Self {
        let mut random = Random::new(0);
        let position = T::deal(&view, &mut random);
        Self { view, position, random, turn: 0, scale: Scale::UNKNOWN }
    }

    pub fn forget_scale(&mut self) {
        self.scale = Scale::UNKNOWN;
    }

    fn reward(&mut self, rewards: &mut Rewards) {
        let players = self.position.players();
        for (player, reward) in (0..SEATS as u8).zip(&mut *rewards) {
            *reward =
                if player < players { self.scale.admit(self.position.reward(player)) } else { 0 };
        }
        rewards.iter_mut().for_each(|reward| *reward <<= self.scale.gain);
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

    fn take_rescaling(&mut self) -> u8 {
        core::mem::replace(&mut self.scale.old_gain, self.scale.gain) - self.scale.gain
    }

    fn spread(&self) -> i32 {
        ((self.scale.most - self.scale.least).max(1) << self.scale.gain) / 2
    }

    fn published(&self, reward: i32) -> i32 {
        let Scale { origin, gain, .. } = self.scale;
        let distance = (i64::from(reward) * 100 + (1 << gain >> 1)) >> gain;
        let hundredths = i64::from(origin.unwrap_or(0)) * 100 + distance;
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
