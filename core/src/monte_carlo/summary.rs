//! What the tree says of the moves at its root.

use super::{
    node::{Fields, NO_NODE, Node},
    proof::Proof,
    tree::{Pool, Tree},
    walk::{Memory, Summary, Walk},
    world::World,
};
use crate::{Answer, Score, Stability, Stats, Verdict};

/// A move is steady once it has had three quarters of the playouts, and so many for each legal move.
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

impl<W: World> Walk<W> {
    /// Each child of `parent` with its standing, which is highest for the best. Proofs come first,
    /// then visits, then the mean. A proved draw yields only to a move that is well tried and ahead.
    #[inline(always)]
    fn standings<'a>(
        &self,
        tree: &'a Tree<'_, W::Move>,
        parent: u32,
    ) -> impl Iterator<Item = (i64, u32)> + use<'a, W> {
        let has_draw = tree.proof_below(parent).bounds.lower() == Verdict::Draw;
        let well_tried = tree.node(parent).map_or(0, Node::visits) / 4;
        let has_margins = self.world.has_margins();
        tree.children(parent).map(move |(at, child)| {
            let (proof, visits) = (child.proof(), child.visits());
            let may_win = proof.bounds.contains(Verdict::Win);
            let class = match proof.merit() {
                0 if !has_draw || (may_win && child.mean() > 0 && visits >= well_tried) => 2,
                0 => (!proof.bounds.contains(Verdict::Loss)).into(),
                merit if has_margins => 4 * merit.signum(),
                merit => 4 * merit,
            };
            let mean = (child.mean() >> 15) + (1 << 15);
            (i64::from(class) << 48 | i64::from(visits) << 16 | i64::from(mean as u16), at)
        })
    }

    /// The best child of `parent`, or `NO_NODE`.
    pub fn best_child(&self, tree: &Tree<'_, W::Move>, parent: u32) -> u32 {
        let mut best = (i64::MIN, NO_NODE);
        for child in self.standings(tree, parent) {
            if child.0 > best.0 {
                best = child;
            }
        }
        best.1
    }

    /// Brings the summary up to date, and says whether its move is proved to lose though another may not.
    pub fn summarise(&mut self, memory: &Memory<'_, W>) -> bool {
        let tree = &memory.tree;
        let best = self.best_child(tree, Pool::ROOT);
        let Some(node) = tree.node(best) else { return false };
        let proof = tree.proof_below(Pool::ROOT);
        self.summary = Summary {
            visits: node.visits(),
            mean: node.mean(),
            root_visits: tree.node(Pool::ROOT).map_or(0, Node::visits),
            proof,
            best_move: tree.mv(best),
        };
        node.bounds().upper() == Verdict::Loss && !proof.is_solved()
    }

    /// Takes in the playout through the child `at`, and says whether that leaves the best move as it was.
    pub fn amends_summary(&mut self, memory: &Memory<'_, W>) -> bool {
        let (tree, summary) = (&memory.tree, &mut self.summary);
        let Some((root, node)) = tree.node(Pool::ROOT).zip(tree.node(self.at)) else {
            return false;
        };
        let is_best = tree.mv(self.at) == summary.best_move;
        if is_best {
            (summary.visits, summary.mean) = (node.visits(), node.mean());
        }
        summary.root_visits = root.visits();
        !root.has_proofs() && (is_best || node.visits() < summary.visits)
    }

    pub fn stability(&self) -> Stability {
        let is_solved = self.summary.proof.is_solved();
        let is_polished = !self.world.has_margins() || !self.status.is_running();
        let steady =
            (self.summary.root_visits / 4 * 3).max(self.root_width.min(64) * STEADY_PLAYOUTS);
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
        let (tree, mut above) = (&memory.tree, (i64::MAX, 0, NO_NODE));
        for place in list {
            // Of equals, the first comes first, as it does for the best move.
            let keyed = self.standings(tree, Pool::ROOT).zip((0..NO_NODE).rev());
            let keys = keyed.map(|((standing, at), order)| (standing, order, at));
            let next = keys.filter(|&key| key < above).max();
            above = next.unwrap_or((i64::MIN, 0, 0));
            *place = next.and_then(|(_, _, at)| {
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
