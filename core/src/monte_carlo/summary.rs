//! What the tree says of the moves at its root.

use super::{
    tree::{Fields, NO_NODE, Node, Proof, Tree},
    walk::{Memory, Walk},
    world::World,
};
use crate::{Answer, Score, Stability, Stats, Verdict};

/// A move is steady once it has had so many times the playouts of any other…
const STEADY_LEAD: u32 = 4;
/// …and so many for each legal move.
const STEADY_PLAYOUTS: u32 = 8;

/// One of the moves that a Monte Carlo search has tried, as the player who makes it sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SampledMove<M> {
    /// The move.
    pub mv: M,
    /// The playouts that began with it.
    pub playouts: u32,
    /// Their mean reward, in hundredths. In a [`Game`](crate::Game), that is about the wins less the
    /// losses in a hundred playouts.
    pub reward: i32,
    /// Unknown unless the search has seen the game to its end after this move.
    pub answer: Answer,
    /// The win or loss that has been found, which may come sooner than it says; else the reward.
    pub score: Score,
}

/// All that a search reports without a look at its memory.
#[derive(Clone, Copy)]
pub struct Summary<M> {
    pub best_move: Option<M>,
    visits: u32,
    pub mean: i32,
    /// The most of any other move.
    rival_visits: u32,
    pub proof: Proof,
    /// Whether the best move is proved to lose, though some have not been tried.
    pub is_needless_loss: bool,
}

impl<M> Summary<M> {
    pub const NONE: Self = Self {
        best_move: None,
        visits: 0,
        mean: 0,
        rival_visits: 0,
        proof: Proof::NONE,
        is_needless_loss: false,
    };

    /// The best move's, once it has had a playout.
    pub fn mean(&self) -> Option<i32> {
        (self.visits > 0).then_some(self.mean)
    }
}

/// The order of a position's children, best last.
pub struct Standings {
    most_visits: u32,
    has_draw: bool,
    has_margins: bool,
}

impl Standings {
    pub fn of<M: Copy + Eq>(tree: &Tree<'_, M>, parent: u32, has_margins: bool) -> Self {
        let mut standings = Self { most_visits: 0, has_draw: false, has_margins };
        for (_, child) in tree.children(parent) {
            standings.has_draw |= child.bounds().lower() == Verdict::Draw;
            if child.bounds().upper() == Verdict::Win {
                standings.most_visits = standings.most_visits.max(child.visits());
            }
        }
        standings
    }

    /// Proofs come first, and then visits. A proved draw yields only to a move that is well tried and ahead.
    #[inline]
    pub fn rank(&self, child: &Node) -> (i32, u32, i32) {
        let proof = child.proof();
        let is_promising = proof.bounds.upper() == Verdict::Win
            && child.mean() > 0
            && child.visits() >= self.most_visits / 2;
        let class = match proof.merit() {
            0 if !self.has_draw || is_promising => 2,
            0 => (proof.bounds.lower() == Verdict::Draw).into(),
            merit if self.has_margins => 4 * merit.signum(),
            merit => 4 * merit,
        };
        (class, child.visits(), child.mean())
    }

    pub fn best<M: Copy + Eq>(&self, tree: &Tree<'_, M>, parent: u32) -> u32 {
        let (mut best, mut highest) = (NO_NODE, (i32::MIN, 0, 0));
        for (at, child) in tree.children(parent) {
            let rank = self.rank(child);
            if rank > highest {
                (best, highest) = (at, rank);
            }
        }
        best
    }
}

impl<W: World> Walk<W> {
    pub fn standings(&self, memory: &Memory<'_, W>, parent: u32) -> Standings {
        Standings::of(&memory.tree, parent, self.world.has_margins())
    }

    /// Brings the summary up to date. If only the child `followed` has changed, that is quick.
    pub fn summarise(&mut self, memory: &Memory<'_, W>, followed: u32) {
        let (tree, root) = (&memory.tree, self.pool.root);
        if let Some(node) = tree.node(followed)
            && tree.node(root).is_some_and(|root| !root.has_proofs())
        {
            let summary = &mut self.summary;
            if tree.mv(followed) == summary.best_move {
                return (summary.visits, summary.mean) = (node.visits(), node.mean());
            } else if node.visits() < summary.visits {
                return summary.rival_visits = summary.rival_visits.max(node.visits());
            }
        }
        let best = self.standings(memory, root).best(tree, root);
        let Some(node) = tree.node(best) else { return };
        let others = tree.children(root).filter(|&(at, _)| at != best);
        let proof = Proof { plies: node.proof().plies, ..tree.proof_below(root) };
        self.summary = Summary {
            best_move: tree.mv(best),
            visits: node.visits(),
            mean: node.mean(),
            rival_visits: others.fold(0, |most, (_, other)| other.visits().max(most)),
            proof,
            is_needless_loss: node.bounds().upper() == Verdict::Loss && !proof.is_solved(),
        };
    }

    pub fn stability(&self) -> Stability {
        let is_solved = self.summary.proof.is_solved();
        let is_polished = !self.world.has_margins() || !self.status.is_running();
        let steady = self
            .summary
            .rival_visits
            .saturating_mul(STEADY_LEAD)
            .max(self.root_width.min(64) * STEADY_PLAYOUTS);
        if self.root_width <= 1 || (is_solved && is_polished) {
            Stability::Final
        } else if is_solved || self.summary.visits >= steady {
            Stability::Steady
        } else {
            Stability::Changing
        }
    }

    pub fn stats(&self) -> Stats {
        let entry_bytes = size_of::<Node>() + size_of::<crate::Slot<W::Move>>();
        Stats {
            nodes: self.nodes,
            table_hits: 0,
            evictions: self.pool.collapses.into(),
            entry_bytes,
        }
    }

    /// A proof as a score, or else the `mean`.
    pub fn score(&self, proof: Proof, mean: Option<i32>) -> Option<Score> {
        let plies = if self.world.has_margins() { Proof::SLOW } else { proof.plies };
        match proof.bounds.verdict() {
            Some(Verdict::Win) => Some(Score::win_in(plies)),
            Some(Verdict::Loss) => Some(Score::loss_in(plies)),
            Some(Verdict::Draw) => Some(Score::DRAW),
            None => mean.map(|mean| Score::estimate(self.world.published(mean))),
        }
    }

    /// Fills `list` with the root's children, best first.
    pub fn rank(
        &self,
        memory: &Memory<'_, W>,
        exact_keys: bool,
        list: &mut [Option<SampledMove<W::Move>>],
    ) {
        let (tree, root) = (&memory.tree, self.pool.root);
        let (standings, mut above) = (self.standings(memory, root), None);
        for place in list {
            // Of equals, the first comes first, as it does for the best move.
            let keyed = tree.children(root).zip((0..NO_NODE).rev());
            let left = keyed.map(|((at, child), order)| (standings.rank(child), order, at));
            above = left.filter(|key| above.is_none_or(|above| *key < above)).max().or(Some((
                (i32::MIN, 0, 0),
                0,
                NO_NODE,
            )));
            *place = above.and_then(|(_, _, at)| {
                let child = tree.node(at)?;
                let verdict = child.bounds().verdict();
                Some(SampledMove {
                    mv: tree.mv(at)?,
                    playouts: child.visits(),
                    reward: self.world.published(child.mean()),
                    answer: verdict.map_or(Answer::Unknown, |it| Answer::forced(it, exact_keys)),
                    score: self.score(child.proof(), Some(child.mean()))?,
                })
            });
        }
    }
}
