//! What a player's moves took.

use std::{collections::BTreeMap, time::Duration};

/// One player's time and depths over a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// `None` in a match with no time limit, which reads no clock.
    pub(super) time: Option<Duration>,
    moves: u64,
    /// How many moves were searched to each depth.
    depths: BTreeMap<u16, u64>,
}

impl Effort {
    pub(super) fn add_move(&mut self, depth: Option<u16>) {
        self.moves += 1;
        if let Some(depth) = depth {
            *self.depths.entry(depth).or_default() += 1;
        }
    }

    /// The mean processor time for a move, that of hearing both sides' moves included. Only a
    /// match with a [time limit](super::Arena::time_per_move) measures it.
    pub fn time_per_move(&self) -> Option<Duration> {
        self.time.filter(|_| self.moves > 0).map(|time| time.div_f64(self.moves as f64))
    }

    /// The mean depth of the moves that had one.
    pub fn mean_depth(&self) -> Option<f64> {
        let total: u64 = self.depths.iter().map(|(&depth, moves)| u64::from(depth) * moves).sum();
        (!self.depths.is_empty()).then(|| total as f64 / self.moves_with_depth() as f64)
    }

    /// Their median depth, which a few very deep searches of endings do not move.
    pub fn median_depth(&self) -> Option<u16> {
        let (half, mut passed) = (self.moves_with_depth() / 2, 0);
        self.depths.iter().find_map(|(&depth, moves)| {
            passed += moves;
            (passed > half).then_some(depth)
        })
    }

    fn moves_with_depth(&self) -> u64 {
        self.depths.values().sum()
    }
}
