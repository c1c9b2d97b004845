//! Passes that only look for a win, between the iterations of a search that prunes.
//!
//! Pruning is slowest to see a win that begins with a sacrifice. So a share of the positions goes to
//! asking whether there is a win within 3, 5, 7 … plies. No rule prunes in that window, and no guess
//! is taken from the table or left there. A hunt that outruns its share is dropped, and tried again later.

use super::{
    bounds::SLOW_WIN,
    walk::Walk,
    window::{AlphaBeta, UNLIMITED},
};
use crate::Game;

/// Hunts take one position in two to this power. The fuzzer's games are too small for the usual figures.
const SHARE_BITS: u32 = if cfg!(fuzzing) { 1 } else { 4 };
const LEAST_ALLOWANCE: u32 = if cfg!(fuzzing) { 1 } else { 1000 };

impl<G: Game> Walk<G> {
    /// Before a pass: accounts for the hunt that has just ended, and puts another first if one is due.
    #[inline(always)]
    pub fn take_turns_with_hunts(&mut self) {
        let hunts = &mut self.hunts;
        if let Some((nodes, allowance, put_off)) = hunts.begun.take() {
            hunts.last_cost = (self.nodes as u32).wrapping_sub(nodes);
            hunts.spent = hunts.spent.saturating_add(hunts.last_cost);
            hunts.finished = hunts.finished.saturating_add((hunts.last_cost < allowance).into());
            if self.window.depth != UNLIMITED {
                self.window = put_off;
            }
        }
        let share = u32::try_from(self.nodes >> SHARE_BITS).unwrap_or(u32::MAX);
        let allowance = share.saturating_sub(hunts.spent);
        let depth = hunts.finished.saturating_mul(2).saturating_add(3);
        self.is_hunting = self.is_pruning
            && self.calibration.varies()
            && allowance / 2 >= hunts.last_cost
            && allowance >= LEAST_ALLOWANCE
            && depth < self.window.depth
            && self.window.depth != UNLIMITED;
        if self.is_hunting {
            let window = AlphaBeta { alpha: SLOW_WIN - 1, beta: SLOW_WIN, depth };
            hunts.begun =
                Some((self.nodes as u32, allowance, core::mem::replace(&mut self.window, window)));
            self.node_limit = self.node_limit.min(self.nodes.saturating_add(allowance.into()));
        }
    }
}
