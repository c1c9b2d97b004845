//! What can be said of a move without knowing it, and how much each such fact has proved to matter.

use super::priority::{DOUBLING, WalkKind};
use crate::{Game, Score};

/// One rank or one reply, on the scale of the evaluation.
const UNIT: i32 = 32;
/// Weights change by less than one merit at a time.
const FRACTION_BITS: u32 = 8;
const MOST_WEIGHT: i32 = (8 * DOUBLING) << FRACTION_BITS;

/// What is measured of a move by playing it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scrutiny {
    Evaluation,
    EvaluationAndReplies,
}

/// What playing a move shows, for the player who made it. More is better.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    /// Minus the opponent's replies. An extra turn leaves none.
    restraint: i32,
    pub evaluation: i32,
}

impl Look {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn at<G: Game>(game: &mut G, mv: G::Move, scrutiny: Scrutiny) -> Self {
        let (mover, counts) = (game.mover(), scrutiny == Scrutiny::EvaluationAndReplies);
        let undo = game.play(mv);
        let (replies, evaluation) = match game.outcome() {
            Some(verdict) => (0, verdict as i32 * Score::MAX_ESTIMATE),
            None => (
                if counts { game.move_count().min(1000) as i32 } else { 0 },
                Score::estimate(game.evaluate()).value(),
            ),
        };
        let look = if game.mover() == mover {
            Self { restraint: 0, evaluation }
        } else {
            Self { restraint: -UNIT * replies, evaluation: -evaluation }
        };
        game.undo(mv, undo);
        look
    }
}

/// A running mean of how far apart their looks put the moves of a list, in 1,024ths of a doubling. The
/// weights are learned, so it is large only where looks both differ and predict the cut-off.
#[derive(Clone, Copy)]
pub(super) struct Sway(u16);

impl Sway {
    pub const NEW: Self = Self(3 * Self::DOUBLING);
    const DOUBLING: u16 = 1024;
    const WEAK: u16 = Self::DOUBLING / 2;
    const STRONG: u16 = 5 * Self::DOUBLING / 2;

    /// Takes in the difference in merit between a list's best look and its worst.
    #[inline(always)]
    pub fn record(&mut self, spread: i32) {
        let share = spread.min(16 * DOUBLING) / (64 * DOUBLING / i32::from(Self::DOUBLING));
        self.0 = self.0 - self.0 / 64 + share as u16;
    }

    /// The smallest search that pays for a look at each move. Even a weak look is taken now and then,
    /// so that it can prove itself.
    #[inline(always)]
    pub fn least_nodes(self) -> u16 {
        match self.0 {
            ..Self::WEAK => 512,
            Self::WEAK..Self::STRONG => 16,
            _ => 4,
        }
    }
}

/// The merit of a unit of rank in the game's own order, of restraint, and of evaluation.
#[derive(Clone, Copy)]
pub(super) struct FeatureWeights([i32; 3]);

impl FeatureWeights {
    /// Each is trusted until it has been seen to mislead.
    #[inline(always)]
    pub const fn new(walk: WalkKind) -> Self {
        let doubling = DOUBLING << FRACTION_BITS;
        match walk {
            WalkKind::Verdict => Self([3 * doubling, 2 * doubling, doubling]),
            WalkKind::Scored => Self([3 * doubling, doubling / 2, 4 * doubling]),
        }
    }

    #[inline(always)]
    pub fn merit_of_rank(&self, rank: usize) -> i32 {
        -(self.0[0] >> FRACTION_BITS) * rank as i32
    }

    #[inline(always)]
    pub fn merit_of_look(&self, look: Look) -> i32 {
        let [_, restraint, evaluation] = self.0.map(|weight| weight >> FRACTION_BITS);
        restraint * look.restraint / UNIT + evaluation * look.evaluation / UNIT
    }

    /// Moves each weight by `step` towards preferring a move to its rival. `ranks_ahead` is the
    /// sign of the move's lead in the game's order.
    #[inline(always)]
    pub fn prefer(&mut self, ranks_ahead: i32, look: Look, rival: Look, step: i32) {
        let leads = [
            UNIT * ranks_ahead,
            look.restraint - rival.restraint,
            look.evaluation - rival.evaluation,
        ];
        for (weight, lead) in self.0.iter_mut().zip(leads) {
            *weight = (*weight + step * lead.clamp(-8 * UNIT, 8 * UNIT) / 2).clamp(0, MOST_WEIGHT);
        }
    }
}
