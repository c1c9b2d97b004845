//! What a walk shows the learner of one open position.

use super::{
    WalkKind,
    context::Context,
    features::{Scrutiny, Sway},
    weights::have_context,
};
use crate::{Game, Slot, line::Link};

/// An open position.
pub(crate) struct Ply<'a, G: Game> {
    pub link: &'a mut Link<G>,
    pub learned: &'a mut PlyMemory,
    /// The scored walk's killer, which it keeps as a move.
    pub killer: Option<G::Move>,
    /// The move stack, from this position's list to the end.
    pub slots: &'a mut [Slot<G::Move>],
    pub walk: WalkKind,
}

impl<G: Game> Ply<'_, G> {
    /// How closely its moves are looked at: as closely as searches from this ply are large enough to pay
    /// for, as far as anyone knows. So a game whose moves are dear to count is not slowed by it.
    #[inline(always)]
    pub(super) fn scrutiny(&self, sway: Sway) -> Option<Scrutiny> {
        let is_under = |nodes| self.learned.is_typically_under(nodes);
        match self.walk {
            WalkKind::Verdict if is_under(sway.least_nodes()) => None,
            WalkKind::Scored if is_under(32) => None,
            WalkKind::Scored if is_under(256) => Some(Scrutiny::Evaluation),
            _ => Some(Scrutiny::EvaluationAndReplies),
        }
    }

    /// Its surroundings, if they are learned from and the searches from this ply can pay for that.
    #[inline(always)]
    pub(super) fn context(&self, game: &G, weights: &[i16]) -> Option<Context> {
        let is_learned = self.walk == WalkKind::Verdict && have_context(weights);
        if is_learned && !self.learned.is_typically_under(4) {
            Some(Context::of(game))
        } else {
            None
        }
    }
}

/// How the search of one move ended.
pub(crate) struct Trial<M> {
    /// The move's place in its list.
    pub place: usize,
    pub cut_off: bool,
    /// The node count now.
    pub nodes: u64,
    /// The next ply's memory, and the positions that the move took, if it was searched.
    pub child: Option<(PlyMemory, u32)>,
    /// That ply's killer, in the scored walk.
    pub refutation: Option<M>,
}

/// What one ply has learned. It outlives the positions that are searched there.
#[derive(Clone, Copy)]
pub(crate) struct PlyMemory {
    /// The index of the move that last caused a cut-off, in the verdict walk. A solver's frames hold no
    /// moves, which keeps them small, and `Send` whatever a move is.
    pub killer: u16,
    /// A running mean of the positions that a search from here takes, in sixteenths. Zero before
    /// the first.
    typical_cost: u16,
}

impl PlyMemory {
    pub const NEW: Self = Self { killer: u16::MAX, typical_cost: 0 };
    const MOST_COST: u32 = 4095;

    #[inline(always)]
    pub fn record_cost(&mut self, nodes: u32) {
        let cost = nodes.min(Self::MOST_COST) as u16;
        self.typical_cost = match self.typical_cost {
            0 => 16 * cost,
            mean => (mean - mean / 8).saturating_add(2 * cost),
        };
    }

    #[inline(always)]
    pub fn is_typically_under(&self, nodes: u16) -> bool {
        (1..16 * nodes).contains(&self.typical_cost)
    }

    /// How many times `nodes` must be doubled to be typical, from -2 to 2.
    #[inline(always)]
    pub(super) fn saving(&self, nodes: u32) -> i32 {
        let typical = u32::from(self.typical_cost) + 16;
        let cost = 16 * nodes.min(Self::MOST_COST) + 16;
        let doublings = |small: u32, large: u32| {
            i32::from(3 * small < 2 * large) + i32::from(3 * small < large)
        };
        if self.typical_cost == 0 { 0 } else { doublings(cost, typical) - doublings(typical, cost) }
    }
}
