//! What a search has found.

use crate::{Answer, Bounds, MarginBounds, Score, Stats, Status, Verdict};

/// The [`Report`] of an [`Engine`](crate::Engine).
pub type Choice<M> = Report<M>;
/// The [`Report`] of a [`Solver`](crate::Solver), whose depths fit a byte.
pub type Solution<M> = Report<M, u8>;

/// What a search has found so far. A field that the search has no word on is `None` or empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Report<M, Depth = u16> {
    /// Whether the search goes on, and if not why.
    pub status: Status,
    /// A proof, a guess or nothing. A solver's guess is the verdict of its last finished iteration.
    /// An engine's answer is unknown unless it has seen the game to its end.
    pub answer: Answer,
    /// A move that achieves the answer, else the most promising so far. An engine has one unless the
    /// game is over. It is worth `score` at `depth`, which a search that
    /// [prunes](crate::EngineOptions::pruning) only guesses.
    pub best_move: Option<M>,
    /// The move's score, or the win or loss that has been found. Until `plies` is set, such a game
    /// may end sooner than the score says. In a search for the margin, every win is
    /// [`Score::SLOW_WIN`].
    pub score: Option<Score>,
    /// The length of the game under best play, once a win or a loss is proved to take exactly so
    /// long. `best_move` then makes the shortest win or the longest loss. Hashed keys prove nothing:
    /// with them, read the length from `score`.
    pub plies: Option<u16>,
    /// What is proved of the final [`margin`](crate::Game::margin). Once that is exact, `best_move`
    /// achieves it; under [`Driver::Margin`](crate::Driver::Margin) it always achieves the lower bound.
    /// So it starts from the game's [`margin_bounds`](crate::Game::margin_bounds), with as much of the
    /// lower bound as every move keeps.
    pub margin: MarginBounds,
    /// The depth of the last finished iteration, if the search has iterations. In an engine with no
    /// depth limit and no noise, it is that of the next as soon as that finds a better move, and until
    /// it ends `score` is the least that the move is worth.
    pub depth: Option<Depth>,
    /// The depth of the last finished iteration, always.
    pub finished_depth: Option<Depth>,
    /// How likely more thought is to change the move.
    pub stability: Stability,
    /// The grounds for a proof by a cut, a bracket or a window, or as much of them as there is.
    pub certificate: Certificate,
    /// The cost.
    pub stats: Stats,
}

impl<M, Depth> Report<M, Depth> {
    #[inline(always)]
    pub(crate) fn new(status: Status, answer: Answer, best_move: Option<M>, stats: Stats) -> Self {
        Self {
            status,
            answer,
            best_move,
            score: None,
            plies: None,
            margin: MarginBounds::UNKNOWN,
            depth: None,
            finished_depth: None,
            stability: Stability::Changing,
            certificate: Certificate::default(),
            stats,
        }
    }
}

/// How far a choice has settled. A [`Clock`](crate::Clock) turns it into a time to think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Stability {
    /// The move has lately changed, or its score has fallen.
    #[default]
    Changing,
    /// The last three iterations have kept the move, or it is proved to win.
    Steady,
    /// More thought cannot change it: it is forced, or proved to be the best.
    Final,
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
