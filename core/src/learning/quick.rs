//! The learned order for play, whose positions are too cheap to repay the full one.
//!
//! A move's merit is its history weight and its counter-move weight, a bonus if it has
//! just refuted another move here, less its rank in the game's own order. A search that prunes adds
//! what the move has lately gained in evaluation. Only where memory is too small for that is a move
//! played to rate it.

use super::{
    Learner, WalkKind,
    features::{Look, Scrutiny},
};
use crate::{Game, Score, Slot, line::Link};

/// One step of a slot's merit.
const STEP: i32 = 1 << 10;
const REFUTATION_MERIT: i32 = 24 * STEP;
const RANK_MERIT: i32 = 6 * STEP;
/// The game's order beyond so many distinct priorities only breaks ties.
const MOST_RANK: u8 = 5;
const GAIN_WEIGHT: i32 = 4;
/// A cut-off changes the weights of no more moves than this.
const MOST_ADJUSTED: usize = 10;
/// In the dictionary. A power of two.
const LOOKED_UP_PER_VISIT: usize = 4;
/// The gains are kept among the counter-moves, as if after a move with this index.
const GAINS: u16 = u16::MAX;

/// The rating of a position's untried moves, and how far it has got.
#[derive(Clone, Copy)]
pub(crate) struct Rating<M> {
    /// The reply that has just defeated another move here.
    refutation: Option<M>,
    /// The moves up to this place stand one later than in the game's list.
    shifted: u8,
    gains: Gains,
    rank: u8,
    /// In the dictionary.
    cursor: u8,
    rated: u16,
    /// The game's priority for the last move rated.
    last: i16,
    /// The position's evaluation, if gains are measured.
    standing: i16,
}

impl<M> Rating<M> {
    #[inline(always)]
    pub const fn new(refutation: Option<M>, shifted: u8, gains: Gains) -> Self {
        Self { refutation, shifted, gains, rank: 0, cursor: 0, rated: 0, last: 0, standing: 0 }
    }
}

/// What is known of how much each move raises the evaluation.
#[derive(Clone, Copy)]
pub(crate) enum Gains {
    Ignored,
    Remembered,
    /// By playing it. A usual change has so many bits.
    Measured {
        swing_bits: u8,
    },
}

/// A `change` in the evaluation, in 4,096ths of about a usual one: a small core has no division.
#[inline(always)]
pub(crate) fn normalised(change: i32, swing_bits: u8) -> i16 {
    ((change << 12) >> (swing_bits & 31)).clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16
}

impl Learner {
    /// Rates the moves that `link` has not tried, tags each with its place in the game's list, and
    /// puts the best first. `slots` begins with its list. Playing a move for that, or looking a few up,
    /// takes one of the `visits`. It returns those left: none if it has not finished.
    /// Without `HAS_GAINS`, the code for them is left out.
    #[inline(never)]
    pub fn rate<const HAS_GAINS: bool, G: Game>(
        &mut self,
        game: &mut G,
        weights: &[i16],
        (link, slots): (&Link<G>, &mut [Slot<G::Move>]),
        rating: &mut Rating<G::Move>,
        mut visits: u32,
    ) -> u32 {
        let Some((list, spare)) = slots.split_at_mut_checked(link.moves.into()) else {
            return visits;
        };
        let untried = list.get_mut(link.tried.into()..).unwrap_or_default();
        let rows = self.weights.rows(game.mover(), link.previous);
        let gains = self.weights.rows(game.mover(), GAINS);
        let (mut cursor, mut rated) = (usize::from(rating.cursor), usize::from(rating.rated));
        while let Some(slot @ &mut Slot { mv: Some(mv), .. }) = untried.get_mut(rated) {
            let is_lower = core::mem::replace(&mut rating.last, slot.priority()) != slot.priority();
            rating.rank = MOST_RANK.min(rating.rank + u8::from(is_lower && rated > 0));
            let mut merit = REFUTATION_MERIT * i32::from(rating.refutation == Some(mv))
                - RANK_MERIT * i32::from(rating.rank);
            if let Some(index) = self.index(game, spare, mv, &mut cursor) {
                merit += rows.merit(weights, index);
                if HAS_GAINS && matches!(rating.gains, Gains::Remembered) {
                    merit += GAIN_WEIGHT * gains.counter(weights, index);
                }
            }
            let mut was_slow =
                game.move_index(mv).is_none() && (rated + 1) & (LOOKED_UP_PER_VISIT - 1) == 0;
            if HAS_GAINS && let Gains::Measured { swing_bits } = rating.gains {
                if rated == 0 {
                    rating.standing = Score::estimate(game.evaluate()).0;
                }
                let after = Look::at(game, mv, Scrutiny::Evaluation).evaluation;
                merit += GAIN_WEIGHT
                    * i32::from(normalised(after - i32::from(rating.standing), swing_bits));
                was_slow = true;
            }
            let place = usize::from(link.tried) + rated;
            let tag = place.saturating_sub((place <= rating.shifted.into()).into());
            slot.set_priority(WalkKind::Scored.slot(mv, merit, tag).priority());
            rated += 1;
            visits -= u32::from(was_slow);
            if visits == 0 {
                (rating.cursor, rating.rated) = (cursor as u8, rated as u16);
                return 0;
            }
        }
        bring_best_forward(untried);
        visits
    }

    /// The last of `tried` has cut off with `depth` plies left. It gains weight, and those before it lose.
    #[inline(never)]
    pub fn reward_cut_off<G: Game>(
        &mut self,
        game: &G,
        weights: &mut [i16],
        tried: &[Slot<G::Move>],
        spare: &mut [Slot<G::Move>],
        (previous, depth): (u16, u8),
    ) {
        let rows = self.weights.rows(game.mover(), previous);
        let size = 1200 + 400 * i32::from(depth.min(6)).pow(2);
        let mut bonus = size;
        for slot in tried.iter().rev().take(MOST_ADJUSTED) {
            if let Some(index) = slot.mv.and_then(|mv| self.index(game, spare, mv, &mut 0)) {
                rows.adjust(weights, index, bonus);
            }
            bonus = -size;
        }
    }

    /// Takes the mean of `gain` and what `mv` has gained before. Looking a move up in the dictionary
    /// would cost more than that is worth.
    #[inline(always)]
    pub fn note_gain<G: Game>(&self, game: &G, weights: &mut [i16], mv: G::Move, gain: i16) {
        if let Some(index) = game.move_index(mv) {
            self.weights.rows(game.mover(), GAINS).blend(
                weights,
                super::weights::fold(index),
                gain,
            );
        }
    }
}

/// That of a rated move, from -127 to 127.
#[inline(always)]
pub(crate) fn merit<M>(slot: &Slot<M>) -> i32 {
    WalkKind::Scored.merit(slot) / STEP
}

/// Swaps the best of the rated moves to their front. Most positions need only a few, so sorting them
/// all would be wasted.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn bring_best_forward<M>(slots: &mut [Slot<M>]) {
    let keys = slots.iter().zip(0..).map(|(slot, place)| i32::from(slot.priority()) << 16 | place);
    let best = usize::from(keys.fold(i32::MIN, i32::max) as u16);
    if let Some((first, rest)) = slots.split_first_mut()
        && let Some(best) = rest.get_mut(best.wrapping_sub(1))
    {
        core::mem::swap(first, best);
    }
}
