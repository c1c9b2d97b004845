//! The tree, in a fixed pool of nodes.
//!
//! A node stands for a move and the position after it. Its figures are five words of the table, and
//! the move itself is in the slot of the same number, so nothing rests on the order in which a game
//! lists its moves. Where there is chance, a move's children are *observations*, one for each thing that
//! the next mover has been seen to know, and their children are moves again.

use super::average::Average;
use crate::{Bounds, Slot, Verdict};

/// No node has this number, and it masks one.
pub const NO_NODE: u32 = (1 << 24) - 1;
/// A full pool looks at so many nodes for a subtree to give up.
const CANDIDATES_TO_COLLAPSE: u32 = 16;
const WORTH: u32 = 256;

/// What is certain of a position or a move.
#[derive(Clone, Copy)]
pub struct Proof {
    pub bounds: Bounds,
    /// If it is a win or a loss, the winner needs no more plies than this.
    pub plies: u16,
}

impl Proof {
    /// The plies of a win at no known distance.
    pub const SLOW: u16 = 4000;
    pub const NONE: Self = Self { bounds: Bounds::UNKNOWN, plies: Self::SLOW };

    #[inline]
    pub fn is_solved(self) -> bool {
        self.bounds.verdict().is_some()
    }

    /// The same for the other player, if `turns`.
    pub fn turned(self, turns: bool) -> Self {
        Self { bounds: if turns { self.bounds.turned() } else { self.bounds }, ..self }
    }

    /// That of the move which led to this position, for a player who is still to move unless it `turns`.
    pub fn of_the_move(self, turns: bool) -> Self {
        Self { plies: (self.plies + 1).min(Self::SLOW), ..self.turned(turns) }
    }

    /// Higher for a quicker win or a slower loss, and 0 for anything else.
    #[inline]
    pub fn merit(self) -> i32 {
        let haste = i32::from(Self::SLOW - self.plies) + 1;
        self.bounds.verdict().map_or(0, |verdict| verdict as i32 * haste)
    }
}

pub type Node = [u32; 5];

/// With the flags in its high byte.
const CHILD: usize = 0;
/// With the number of the position's legal moves, up to 255, in its high byte.
const SIBLING: usize = 1;
/// In a node that is free, the next that is.
const VISITS: usize = 2;
const MEAN: usize = 3;
/// An open move's results wherever it was played later, a solved one's plies, or an observation's hash.
const DETAIL: usize = 4;

const BOUNDS_SHIFT: u32 = 24;
/// Every legal move has a child.
const COMPLETE: u32 = 1 << 27;
/// Every legal move has been tried for a win at once.
const EXAMINED: u32 = 1 << 28;
/// Something may be proved of a child.
const HAS_PROOFS: u32 = 1 << 29;
/// Its bounds have met.
const SOLVED: u32 = 1 << 30;

/// All figures of a move are for the player who makes it.
pub trait Fields {
    fn child(&self) -> u32;
    fn sibling(&self) -> u32;
    fn visits(&self) -> u32;
    fn mean(&self) -> i32;
    fn bounds(&self) -> Bounds;
    fn proof(&self) -> Proof;
    fn later(&self) -> Average;
    fn observation(&self) -> u32;
    fn width(&self) -> u32;
    fn is_complete(&self) -> bool;
    fn is_examined(&self) -> bool;
    fn has_proofs(&self) -> bool;
    fn is_solved(&self) -> bool;

    fn visit(&mut self, reward: i32);
    fn set_later(&mut self, later: Average);
    fn set_proof(&mut self, proof: Proof);
    fn set_width(&mut self, width: u32, is_complete: bool);
    fn set_examined(&mut self);
    fn note_proofs(&mut self);
}

impl Fields for Node {
    #[inline(always)]
    fn child(&self) -> u32 {
        self[CHILD] & NO_NODE
    }

    #[inline(always)]
    fn sibling(&self) -> u32 {
        self[SIBLING] & NO_NODE
    }

    #[inline(always)]
    fn visits(&self) -> u32 {
        self[VISITS]
    }

    #[inline(always)]
    fn mean(&self) -> i32 {
        self[MEAN] as i32
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::from_bits((self[CHILD] >> BOUNDS_SHIFT).into())
    }

    #[inline]
    fn proof(&self) -> Proof {
        Proof { bounds: self.bounds(), plies: self[DETAIL].min(Proof::SLOW.into()) as u16 }
    }

    #[inline(always)]
    fn later(&self) -> Average {
        Average(self[DETAIL])
    }

    #[inline(always)]
    fn observation(&self) -> u32 {
        self[DETAIL]
    }

    #[inline(always)]
    fn width(&self) -> u32 {
        self[SIBLING] >> 24
    }

    #[inline(always)]
    fn is_complete(&self) -> bool {
        self[CHILD] & COMPLETE != 0
    }

    #[inline(always)]
    fn is_examined(&self) -> bool {
        self[CHILD] & EXAMINED != 0
    }

    #[inline(always)]
    fn has_proofs(&self) -> bool {
        self[CHILD] & HAS_PROOFS != 0
    }

    #[inline(always)]
    fn is_solved(&self) -> bool {
        self[CHILD] & SOLVED != 0
    }

    #[inline(always)]
    fn note_proofs(&mut self) {
        self[CHILD] |= HAS_PROOFS;
    }

    #[inline]
    fn visit(&mut self, reward: i32) {
        self[VISITS] = self[VISITS].saturating_add(1);
        self[MEAN] = super::average::moved(self.mean(), reward, self[VISITS]) as u32;
    }

    #[inline(always)]
    fn set_later(&mut self, later: Average) {
        self[DETAIL] = later.0;
    }

    #[inline]
    fn set_proof(&mut self, proof: Proof) {
        let bits = (proof.bounds.to_bits() as u32) << BOUNDS_SHIFT;
        self[CHILD] = self[CHILD] & !(7 << BOUNDS_SHIFT) | bits;
        if proof.is_solved() {
            self[CHILD] |= SOLVED;
            self[DETAIL] = proof.plies.into();
        }
    }

    #[inline]
    fn set_width(&mut self, width: u32, is_complete: bool) {
        self[SIBLING] = self.sibling() | width.min(255) << 24;
        self[CHILD] |= if is_complete { COMPLETE } else { 0 };
    }

    #[inline(always)]
    fn set_examined(&mut self) {
        self[CHILD] |= EXAMINED;
    }
}

/// Which nodes are in use.
#[derive(Clone, Copy)]
pub struct Pool {
    pub root: u32,
    /// No node from here on has been used, so nothing need be cleared.
    used: u32,
    /// The first of a stack of nodes that are free, each with its descendants and later siblings.
    free: u32,
    /// Where to look next for a subtree to give up.
    hand: u32,
    pub collapses: u32,
}

impl Pool {
    pub const EMPTY: Self = Self { root: NO_NODE, used: 0, free: NO_NODE, hand: 0, collapses: 0 };
}

pub struct Tree<'a, M> {
    pub nodes: &'a mut [Node],
    /// Each node's move, with its tag for a priority.
    pub moves: &'a mut [Slot<M>],
}

impl<M: Copy + Eq> Tree<'_, M> {
    #[inline(always)]
    pub fn node(&self, at: u32) -> Option<&Node> {
        self.nodes.get(at as usize)
    }

    #[inline(always)]
    pub fn node_mut(&mut self, at: u32) -> Option<&mut Node> {
        self.nodes.get_mut(at as usize)
    }

    #[inline(always)]
    pub fn mv(&self, at: u32) -> Option<M> {
        self.moves.get(at as usize)?.mv
    }

    #[inline(always)]
    pub fn tag(&self, at: u32) -> u16 {
        self.moves.get(at as usize).map_or(0, |slot| slot.priority() as u16)
    }

    #[inline(always)]
    pub fn children(&self, parent: u32) -> impl Iterator<Item = (u32, &Node)> {
        let mut next = self.node(parent).map_or(NO_NODE, Node::child);
        core::iter::from_fn(move || {
            let node = self.node(next)?;
            Some((core::mem::replace(&mut next, node.sibling()), node))
        })
    }

    pub fn child_by(&self, parent: u32, mv: M) -> Option<u32> {
        self.children(parent).map(|(at, _)| at).find(|&at| self.mv(at) == Some(mv))
    }

    /// Starts again from a root with no children.
    pub fn clear(&mut self, pool: &mut Pool) {
        *pool = Pool { root: 0, used: 1, ..Pool::EMPTY };
        if let Some(root) = self.node_mut(0) {
            *root = [NO_NODE, NO_NODE, 0, 0, 0];
        }
    }

    /// Keeps only the subtree of the root's child `kept`.
    pub fn advance(&mut self, pool: &mut Pool, kept: u32) -> Option<()> {
        let old = self.node_mut(kept)?;
        let moved = *old;
        old[CHILD] = NO_NODE;
        self.collapse(pool, pool.root);
        let root = self.node_mut(pool.root)?;
        *root = moved;
        root[SIBLING] |= NO_NODE;
        // A full pool may have had no room for a win that was found.
        root[CHILD] &= !EXAMINED;
        Some(())
    }

    /// A new first child of `parent`, if a node can be had.
    pub fn add(&mut self, pool: &mut Pool, parent: u32, slot: Slot<M>, detail: u32) -> Option<u32> {
        let at = self.allocate(pool, self.node(parent)?.visits())?;
        let parent = self.node_mut(parent)?;
        let sibling = parent.child();
        parent[CHILD] ^= sibling ^ at;
        self.fill(at, sibling, slot, detail)
    }

    /// As [`add`](Self::add), in place of a child that is proved to lose.
    pub fn replace_loss(
        &mut self,
        pool: &mut Pool,
        parent: u32,
        slot: Slot<M>,
        detail: u32,
    ) -> Option<u32> {
        let is_lost = |(_, child): &(u32, &Node)| child.bounds().upper() == Verdict::Loss;
        let (at, sibling) =
            self.children(parent).find(is_lost).map(|(at, it)| (at, it.sibling()))?;
        self.collapse(pool, at);
        self.fill(at, sibling, slot, detail)
    }

    fn fill(&mut self, at: u32, sibling: u32, slot: Slot<M>, detail: u32) -> Option<u32> {
        *self.node_mut(at)? = [NO_NODE, sibling, 0, 0, detail];
        *self.moves.get_mut(at as usize)? = slot;
        Some(at)
    }

    /// A node for a parent with so many `visits`.
    fn allocate(&mut self, pool: &mut Pool, visits: u32) -> Option<u32> {
        if pool.free == NO_NODE {
            if (pool.used as usize) < self.nodes.len() {
                pool.used += 1;
                return Some(pool.used - 1);
            }
            self.make_room(pool, visits);
        }
        let at = pool.free;
        let node = *self.node(at)?;
        pool.free = node[VISITS];
        self.release(pool, node.sibling());
        self.release(pool, node.child());
        Some(at)
    }

    /// Collapses a subtree with fewer `visits`, which therefore is not on the line in hand.
    fn make_room(&mut self, pool: &mut Pool, visits: u32) {
        let mut least = ((visits as u64 * WORTH as u64 / 256) as u32, NO_NODE);
        for _ in 0..CANDIDATES_TO_COLLAPSE {
            pool.hand = if pool.hand + 1 < pool.used { pool.hand + 1 } else { 0 };
            if let Some(node) = self.node(pool.hand)
                && node.child() != NO_NODE
                && node.visits() < least.0
            {
                least = (node.visits(), pool.hand);
            }
        }
        pool.collapses = pool.collapses.saturating_add((least.1 != NO_NODE).into());
        self.collapse(pool, least.1);
    }

    /// Frees a node's descendants. It keeps its own figures, and what is proved of it.
    fn collapse(&mut self, pool: &mut Pool, at: u32) {
        if let Some(node) = self.node_mut(at) {
            let first = node.child();
            node[CHILD] = node[CHILD] & !(COMPLETE | EXAMINED) | NO_NODE;
            self.release(pool, first);
        }
    }

    fn release(&mut self, pool: &mut Pool, first: u32) {
        if let Some(node) = self.node_mut(first) {
            node[VISITS] = core::mem::replace(&mut pool.free, first);
        }
    }

    /// Shifts the means of a few nodes down, from `next` on, and says whether any were left.
    pub fn rescale_some(&mut self, pool: &Pool, next: &mut u32, bits: u8) -> bool {
        let stretch = *next..pool.used.min(*next + 64);
        *next = stretch.end;
        for at in stretch.clone() {
            let is_move = self.mv(at).is_some();
            let Some(node) = self.node_mut(at) else { break };
            node[MEAN] = (node.mean() >> bits) as u32;
            if is_move {
                node.set_later(node.later().shifted_down(bits));
            }
        }
        !stretch.is_empty()
    }

    /// What its children prove of a position, for its mover.
    pub fn proof_below(&self, parent: u32) -> Proof {
        let (mut lower, mut upper) = (Verdict::Loss, Verdict::Loss);
        let mut best = (i32::MIN, Proof::SLOW);
        for (_, child) in self.children(parent) {
            let proof = child.proof();
            (lower, upper) = (lower.max(proof.bounds.lower()), upper.max(proof.bounds.upper()));
            if proof.merit() > best.0 {
                best = (proof.merit(), proof.plies);
            }
        }
        let is_complete = self.node(parent).is_some_and(Node::is_complete);
        let upper = if is_complete { upper } else { Verdict::Win };
        Proof { bounds: Bounds::between(lower, upper), plies: best.1 }
    }
}
