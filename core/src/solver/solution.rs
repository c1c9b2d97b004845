//! What a [`Solver`](crate::Solver) has found.

use crate::{Answer, Bounds, Stats, Status, Verdict};

/// A solver's results so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution<M> {
    /// Whether the search goes on, and if not why.
    pub status: Status,
    /// A proof; else the verdict of the last finished iteration, as a guess; else unknown.
    pub answer: Answer,
    /// A move that achieves the answer's verdict, else the most promising so far. `None` if the
    /// game is over or no move has been looked at.
    pub best_move: Option<M>,
    /// The depth of the last finished iteration. `None` for the exact search.
    pub depth: Option<u8>,
    /// The grounds for a proof by a cut, a bracket or a window, or as much of them as there is.
    pub certificate: Certificate,
    /// The cost.
    pub stats: Stats,
}

/// The iterations that bound a verdict. When the two bounds meet, it is proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Certificate {
    /// The mover does at least this well.
    pub lower: Option<Witness>,
    /// The mover does at most this well.
    pub upper: Option<Witness>,
}

/// One bound of a [`Certificate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Witness {
    /// The depth of the latest iteration that showed it.
    pub depth: u8,
    /// The bound.
    pub verdict: Verdict,
}

impl Certificate {
    /// Both bounds; a missing one rules nothing out.
    pub fn bounds(&self) -> Bounds {
        let lower = self.lower.map_or(Verdict::Loss, |witness| witness.verdict);
        let upper = self.upper.map_or(Verdict::Win, |witness| witness.verdict);
        Bounds::at_least(lower).and(Bounds::at_most(upper))
    }
}
