//! How a [`Solver`](crate::Solver) searches.

use core::fmt;

use crate::{Limits, Verdict};

/// Where the search for a verdict stops, and what it does there. See [`horizon`](crate::horizon)
/// for the built-in guesses and rules.
#[non_exhaustive]
pub enum Method<G> {
    /// To the end of the game.
    Exact,
    /// One search that guesses after so many plies. A proof only if the result rests on no guess.
    Cut {
        /// The plies searched.
        depth: u8,
        /// The verdict assumed for the mover at the cut.
        guess: fn(&G) -> Verdict,
    },
    /// Cut searches at depths 0, 1, 2 … that give every guess to the root's mover and to the
    /// opponent by turns. Those bound the verdict from above and below, until the bounds meet.
    Bracket,
    /// The bracket, but searching on two plies wherever a guess looks doubtful.
    Window {
        /// Whether to search on from a position at the cut.
        declines: fn(&G) -> bool,
    },
}

impl<G> Method<G> {
    pub(super) const fn deepens(&self) -> bool {
        matches!(self, Self::Bracket | Self::Window { .. })
    }
}

/// The method and the budget of a [`Solver`](crate::Solver).
///
/// ```
/// use plybound::{Method, SolverOptions, games::domineering::Domineering, horizon};
///
/// let window = Method::Window { declines: horizon::one_sided::<Domineering> };
/// let options = SolverOptions::new(window).keep(true).nodes(10_000);
/// ```
pub struct SolverOptions<G> {
    pub(super) method: Method<G>,
    pub(super) nodes: u64,
    pub(super) max_depth: Option<u8>,
    pub(super) keep: bool,
    pub(super) learns: bool,
}

impl<G> SolverOptions<G> {
    /// `method`, with no budget.
    pub const fn new(method: Method<G>) -> Self {
        Self { method, nodes: u64::MAX, max_depth: None, keep: false, learns: true }
    }

    /// The method that suits a game with these `limits`, with no budget. It is the exact search,
    /// but a kept bracket if the game is endless: there the exact search wanders down long lines.
    pub const fn for_game(limits: Limits) -> Self {
        if limits.is_endless() {
            Self::new(Method::Bracket).keep(true)
        } else {
            Self::new(Method::Exact)
        }
    }

    /// Expands at most `nodes` positions, all iterations together.
    #[must_use]
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Stops a bracket or a window after the iteration at `depth`.
    #[must_use]
    pub const fn max_depth(self, depth: u8) -> Self {
        Self { max_depth: Some(depth), ..self }
    }

    /// Has a bracket or a window keep its table from one iteration to the next, and stop as soon
    /// as the root's verdict rests on no guess. Usually much cheaper.
    #[must_use]
    pub const fn keep(self, keep: bool) -> Self {
        Self { keep, ..self }
    }

    /// With `false`, it does not learn which moves to try first, as if the game had
    /// [declined](crate::Game::wants_learning). That is for measuring what learning is worth.
    #[must_use]
    pub const fn learning(self, learns: bool) -> Self {
        Self { learns, ..self }
    }

    pub(super) const fn keeps(&self) -> bool {
        self.keep && self.method.deepens()
    }
}

impl<G> Default for SolverOptions<G> {
    /// The exact search.
    fn default() -> Self {
        Self::new(Method::Exact)
    }
}

// By hand, because deriving would ask the same of `G`.
impl<G> Copy for Method<G> {}
impl<G> Copy for SolverOptions<G> {}

impl<G> Clone for Method<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Clone for SolverOptions<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> fmt::Debug for Method<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact => f.write_str("Exact"),
            Self::Cut { depth, .. } => write!(f, "Cut({depth})"),
            Self::Bracket => f.write_str("Bracket"),
            Self::Window { .. } => f.write_str("Window"),
        }
    }
}

impl<G> fmt::Debug for SolverOptions<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolverOptions")
            .field("method", &self.method)
            .field("nodes", &self.nodes)
            .field("max_depth", &self.max_depth)
            .field("keep", &self.keep)
            .field("learns", &self.learns)
            .finish()
    }
}
