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
const MOST_RANK: i32 = 5;
const GAIN_WEIGHT: i32 = 4;
/// A cut-off changes the weights of no more moves than this.
const MOST_ADJUSTED: usize = 10;
/// The gains are kept among the counter-moves, as if after a move with this index.
const GAINS: u16 = u16::MAX;

/// What is known of a position's moves beside their weights.
pub(crate) struct Clues<M> {
    /// The reply that has just defeated another move here.
    pub refutation: Option<M>,
    /// The moves up to this place stand one later than in the game's list.
    pub shifted: u8,
    pub gains: Gains,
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
    /// puts the best first. `slots` begins with its list. Without `HAS_GAINS`, the code for them is left out.
    #[inline(never)]
    pub fn rate<const HAS_GAINS: bool, G: Game>(
        &mut self,
        game: &mut G,
        weights: &[i16],
        (link, slots): (&Link<G>, &mut [Slot<G::Move>]),
        clues: &Clues<G::Move>,
    ) {
        let Some((list, spare)) = slots.split_at_mut_checked(link.moves.into()) else { return };
        let untried = list.get_mut(link.tried.into()..).unwrap_or_default();
        let rows = self.weights.rows(game.mover(), link.previous);
        let gains = self.weights.rows(game.mover(), GAINS);
        let (mut cursor, mut rank, mut last) = (0, 0, untried.first().map_or(0, Slot::priority));
        let mut standing = None;
        for (slot, place) in untried.iter_mut().zip(usize::from(link.tried)..) {
            let Some(mv) = slot.mv else { continue };
            let is_lower = core::mem::replace(&mut last, slot.priority()) != last;
            rank = MOST_RANK.min(rank + i32::from(is_lower));
            let mut merit =
                REFUTATION_MERIT * i32::from(clues.refutation == Some(mv)) - RANK_MERIT * rank;
            if let Some(index) = self.index(game, spare, mv, &mut cursor) {
                merit += rows.merit(weights, index);
                if HAS_GAINS && matches!(clues.gains, Gains::Remembered) {
                    merit += GAIN_WEIGHT * gains.counter(weights, index);
                }
            }
            if HAS_GAINS && let Gains::Measured { swing_bits } = clues.gains {
                let after = Look::at(game, mv, Scrutiny::Evaluation).evaluation;
                let before =
                    *standing.get_or_insert_with(|| Score::estimate(game.evaluate()).value());
                merit += GAIN_WEIGHT * i32::from(normalised(after - before, swing_bits));
            }
            let tag = place.saturating_sub((place <= clues.shifted.into()).into());
            slot.set_priority(WalkKind::Scored.slot(mv, merit, tag).priority());
        }
        bring_best_forward(untried);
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
