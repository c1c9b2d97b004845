//! The tree, in a fixed pool of nodes.
//!
//! A node stands for a move and the position after it. The move itself is in the slot of the same
//! number, so nothing rests on the order in which a game lists its moves. Where there is chance, a
//! move's children are *observations*, one for each thing that the next mover has been seen to know,
//! and their children are moves again.

use super::{
    node::{CHILD, COMPLETE, EXAMINED, Fields, HAS_PROOFS, MEAN, NO_NODE, Node, SIBLING, VISITS},
    proof::Proof,
};
use crate::{Bounds, Slot, Verdict};

/// A full pool looks at so many nodes for a subtree to give up.
const CANDIDATES_TO_COLLAPSE: u32 = 16;

/// Which nodes are in use.
#[derive(Clone, Copy)]
pub struct Pool {
    /// No node from here on has been used, so nothing need be cleared.
    used: u32,
    /// The first of a stack of nodes that are free, each with its descendants and later siblings.
    free: u32,
    /// Where to look next for a subtree to give up.
    hand: u32,
    pub collapses: u32,
}

impl Pool {
    pub const ROOT: u32 = 0;
    pub const UNUSED: Self = Self { used: 0, free: 0, hand: 0, collapses: 0 };

    pub fn is_unused(&self) -> bool {
        self.used == 0
    }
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

    /// The child for `mv`, or `NO_NODE`.
    pub fn child_by(&self, parent: u32, mv: M) -> u32 {
        let mut children = self.children(parent).map(|(at, _)| at);
        children.find(|&at| self.mv(at) == Some(mv)).unwrap_or(NO_NODE)
    }

    pub fn note_proofs(&mut self, at: u32) {
        self.flag(at, HAS_PROOFS);
    }

    pub fn note_examined(&mut self, at: u32) {
        self.flag(at, EXAMINED);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn flag(&mut self, at: u32, flag: u32) {
        if let Some(node) = self.node_mut(at) {
            node[CHILD] |= flag;
        }
    }

    /// Starts again from a root with no children.
    pub fn clear(&mut self, pool: &mut Pool) {
        *pool = Pool { used: 1, free: NO_NODE, ..Pool::UNUSED };
        self.fill(Pool::ROOT, NO_NODE, Slot::default(), 0);
    }

    /// Keeps only the subtree of the root's child `kept`, if there is such a node.
    pub fn advance(&mut self, pool: &mut Pool, kept: u32) {
        let Some(old) = self.node_mut(kept) else { return self.clear(pool) };
        let mut moved = *old;
        old[CHILD] = NO_NODE;
        moved[SIBLING] |= NO_NODE;
        // A full pool may have had no room for a win that was found.
        moved[CHILD] &= !EXAMINED;
        self.collapse(pool, Pool::ROOT);
        if let Some(root) = self.node_mut(Pool::ROOT) {
            *root = moved;
        }
    }

    /// A new child of `parent`, or `NO_NODE` if there is no room. A root that fills the pool gives
    /// up a move that is proved to lose.
    pub fn add(&mut self, pool: &mut Pool, parent: u32, slot: Slot<M>, detail: u32) -> u32 {
        let at = self.allocate(pool, self.node(parent).map_or(0, Node::visits));
        let (at, sibling) = match self.node_mut(parent) {
            Some(node) if at != NO_NODE => {
                let sibling = node.child();
                node[CHILD] ^= sibling ^ at;
                (at, sibling)
            }
            _ => {
                let is_lost = |child: &Node| child.bounds() == Bounds::exactly(Verdict::Loss);
                let lost = self.children(parent).find(|(_, child)| is_lost(child));
                let Some((at, child)) = lost.filter(|_| parent == Pool::ROOT) else {
                    return NO_NODE;
                };
                let sibling = child.sibling();
                self.collapse(pool, at);
                (at, sibling)
            }
        };
        self.fill(at, sibling, slot, detail);
        at
    }

    fn fill(&mut self, at: u32, sibling: u32, slot: Slot<M>, detail: u32) {
        if let Some((node, place)) =
            self.nodes.get_mut(at as usize).zip(self.moves.get_mut(at as usize))
        {
            (*node, *place) = ([NO_NODE, sibling, 0, 0, detail], slot);
        }
    }

    /// A node for a parent with so many `visits`, or `NO_NODE`.
    fn allocate(&mut self, pool: &mut Pool, visits: u32) -> u32 {
        if pool.free == NO_NODE {
            if (pool.used as usize) < self.nodes.len() {
                pool.used += 1;
                return pool.used - 1;
            }
            self.make_room(pool, visits);
        }
        let at = pool.free;
        if let Some(node) = self.node(at) {
            let (sibling, child) = (node.sibling(), node.child());
            pool.free = node[VISITS];
            self.release(pool, sibling);
            self.release(pool, child);
        }
        at
    }

    /// Collapses a subtree with fewer `visits`, which therefore is not on the line in hand.
    fn make_room(&mut self, pool: &mut Pool, visits: u32) {
        let (mut least, mut victim) = (visits, NO_NODE);
        for _ in 0..CANDIDATES_TO_COLLAPSE {
            pool.hand = if pool.hand + 1 < pool.used { pool.hand + 1 } else { 0 };
            if let Some(node) = self.node(pool.hand)
                && node.child() != NO_NODE
                && node.visits() < least
            {
                (least, victim) = (node.visits(), pool.hand);
            }
        }
        pool.collapses = pool.collapses.wrapping_add((victim != NO_NODE).into());
        self.collapse(pool, victim);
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
        let Some(node) = self.node(parent).filter(|node| node.has_proofs()) else {
            return Proof::NONE;
        };
        // A move that has no child may do anything.
        let mut bounds =
            if node.is_complete() { Bounds::exactly(Verdict::Loss) } else { Bounds::UNKNOWN };
        let mut best = (i32::MIN, Proof::SLOW);
        for (_, child) in self.children(parent) {
            let proof = child.proof();
            bounds = bounds.or_better(proof.bounds);
            if proof.merit() > best.0 {
                best = (proof.merit(), proof.plies);
            }
        }
        Proof { bounds, plies: best.1 }
    }
}
