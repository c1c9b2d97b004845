//! Breakthrough on 8×8. A man steps forward or diagonally forward, and captures only diagonally.

use plybound::{FeatureLayout, Features, Game, Limits, Player, Verdict};

use crate::{
    armies::{Armies, Step, army_rules},
    bits::{FILE_A, FILE_H, bits},
    hints::{RivalHints, hash_is_the_key, order_by_hints},
};

const HOME: [u64; 2] = [0xFF, 0xFF << 56];
/// A man's worth on each rank, from his own side. Guards at home count for a little more.
const WORTH: [i32; 7] = [115, 100, 103, 108, 118, 140, 180];

/// A position.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Breakthrough {
    armies: Armies,
    passes: bool,
}

impl Default for Breakthrough {
    fn default() -> Self {
        Self { armies: Armies { men: [0xFFFF, 0xFFFF << 48], mover: Player::First }, passes: true }
    }
}

impl Breakthrough {
    /// The same position, in a game that offers no null move.
    #[must_use]
    pub fn without_null_move(self) -> Self {
        Self { passes: false, ..self }
    }

    /// The steps that end on `straight` or on `diagonal`, by their kind.
    #[inline(always)]
    fn steps(&self, straight: u64, diagonal: u64, mut add: impl FnMut(Step)) {
        let mine = self.armies.own();
        let ahead = if self.mover() == Player::First { 8 } else { 56 };
        let kinds = [(0, !0, straight), (63, !FILE_A, diagonal), (1, !FILE_H, diagonal)];
        for (sideways, able, targets) in kinds {
            let shift: u8 = (ahead + sideways) % 64;
            for to in bits((mine & able).rotate_left(shift.into()) & targets) {
                add(Step { from: (to + 64 - shift) % 64, to });
            }
        }
    }

    /// For men that move up the board.
    #[inline]
    fn strength(men: u64) -> i32 {
        let on_rank = |rank: usize| (men >> (8 * rank) & 0xFF).count_ones() as i32;
        WORTH.into_iter().enumerate().map(|(rank, worth)| worth * on_rank(rank)).sum()
    }
}

impl Game for Breakthrough {
    army_rules!();
    order_by_hints!();

    #[inline]
    fn moves(&self, add: impl FnMut(Step)) {
        self.steps(!(self.armies.men[0] | self.armies.men[1]), !self.armies.own(), add);
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict> {
        let side = self.mover() as usize;
        (self.armies.men[1 - side] & HOME[side] != 0 || self.armies.men[side] == 0)
            .then_some(Verdict::Loss)
    }

    #[inline]
    fn limits(&self) -> Limits {
        Limits::new(180, 48)
    }

    // The rules end here.

    #[inline]
    fn move_index(&self, step: Step) -> Option<u32> {
        Some(3 * u32::from(step.from) + u32::from(step.to % 8 + 1 - step.from % 8))
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        let lead =
            Self::strength(self.armies.men[0]) - Self::strength(self.armies.men[1].swap_bytes());
        if self.mover() == Player::First { lead } else { -lead }
    }

    #[inline]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(8, 8, 2)
    }

    #[inline]
    fn features(&self, features: &mut Features<'_>) {
        let upwards = |men: u64| if self.mover() == Player::First { men } else { men.swap_bytes() };
        features.add_bits(0, upwards(self.armies.own()));
        features.add_bits(64, upwards(self.armies.other()));
    }
}

impl RivalHints for Breakthrough {
    const INDICES: usize = 3 * 64;
    const FUTILITY: Option<i32> = Some(100);

    hash_is_the_key!();

    #[inline]
    fn priority(&self, step: Step) -> i16 {
        let other = self.mover().other() as usize;
        (2 * (HOME[other] >> step.to & 1) + (self.armies.men[other] >> step.to & 1)) as i16
    }

    #[inline]
    fn captures(&self, add: impl FnMut(Step)) {
        let (mine, other) = (self.armies.own(), self.mover().other() as usize);
        let goals = HOME[other] & !mine;
        self.steps(goals & !self.armies.men[other], goals | self.armies.men[other], add);
    }
}
