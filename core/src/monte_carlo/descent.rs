//! The way down the tree: which child to follow, and when to add one.

use super::{
    average::Average,
    listing,
    node::{Fields, NO_NODE, Node},
    proof::Proof,
    tree::Pool,
    walk::{Memory, Phase, Walk},
    world::{MOST_REWARD, World},
};
use crate::{Bounds, Limits, Slot, Verdict};

/// A position gets children once it has had so many playouts, and is examined after so many.
const VISITS_TO_EXPAND: u32 = 2;
const VISITS_TO_EXAMINE: u32 = 5;
/// A new child is the best of so many moves at most, which keeps the visit short.
const MOST_CANDIDATES: u32 = 128;
/// The most observations that one move has children for.
const MOST_OBSERVATIONS: usize = 64;
/// A new child starts from its move's record, with the weight of so many playouts.
const PRIOR_COUNT: u32 = 6;
/// The most playouts that a move's later results are worth, unless the game fills a board.
const MOST_WEIGHT: u32 = 100;
/// The bonus for a move that is little tried, in 1,024ths of the spread. The first figure falls with
/// the square of the moves past eight, and one of the others is added to it.
const NARROW_EXPLORATION: u32 = 360;
const EXPLORATION: u32 = 60;
const FILLING_EXPLORATION: u32 = 25;
const CHANCE_EXPLORATION: u32 = 400;

/// 65,536 over the square root of `count`, which is not 0.
#[inline]
fn inverse_root(mut count: u32) -> u32 {
    const TABLE: [u8; 32] = {
        let (mut table, mut at) = ([255; 32], 2);
        while at < table.len() {
            table[at] = (65_536 / at).isqrt() as u8;
            at += 1;
        }
        table
    };
    let mut shift = 0;
    while count >= 32 {
        (count, shift) = (count / 4, shift + 1);
    }
    (u32::from(TABLE[count as usize]) << 8) >> shift
}

/// 256 times the square root.
#[inline]
fn root(count: u32) -> u32 {
    (1u32 << 24).checked_div(inverse_root(count)).unwrap_or(0)
}

impl<W: World> Walk<W> {
    pub fn descend(&mut self, memory: &mut Memory<'_, W>) {
        let has_frame = (self.plies as usize) < memory.frames.len().min(Limits::MAX_PLIES.into());
        let Some(&node) = memory.tree.node(self.at).filter(|_| has_frame) else {
            return self.leave_tree();
        };
        let visits = if self.at == Pool::ROOT { u32::MAX } else { node.visits() };
        if W::IS_CERTAIN && !node.is_examined() && visits >= VISITS_TO_EXAMINE {
            (self.phase, self.place) = (Phase::Examination, 0);
            return;
        }
        if visits < VISITS_TO_EXPAND {
            return self.leave_tree();
        }
        let proof = if W::IS_CERTAIN { memory.tree.proof_below(self.at) } else { Proof::NONE };
        if proof.is_solved() && !self.is_polishing() {
            self.prove(memory, self.at, self.seat());
            return self.end_at(memory, proof);
        }
        // A child is of interest only if it may reach this verdict.
        let floor = match proof.bounds.lower() {
            secured if self.is_polishing() => secured,
            Verdict::Loss => Verdict::Draw,
            _ => Verdict::Win,
        };
        let (mut best, open) = self.select(memory, &node, floor);
        // Chance blurs the records, so more moves are tried from the start.
        let wanted = (root(node.visits()) >> 8) + if W::IS_CERTAIN { 0 } else { 8 };
        if !node.is_complete() && open <= wanted {
            best = Some(self.widen(memory)).filter(|&new| new != NO_NODE).unwrap_or(best);
        }
        match memory.tree.mv(best) {
            _ if self.phase == Phase::Retreat => {}
            // Two observations may share a hash.
            Some(mv) if W::IS_CERTAIN || listing::has(&self.world, mv) => {
                self.follow(memory, best, mv);
            }
            _ => self.leave_tree(),
        }
    }

    /// The best of the children that may reach `floor`, and their number. A child's worth is its own
    /// mean, blended while it is new with its results wherever it was played later, plus a bonus
    /// for being little tried.
    fn select(&self, memory: &Memory<'_, W>, parent: &Node, floor: Verdict) -> (u32, u32) {
        let width = parent.width();
        let narrow = (64 * NARROW_EXPLORATION).checked_div((width * width).max(64)).unwrap_or(0);
        let (exploration, most_weight) = match self.fills_a_board() {
            _ if !W::IS_CERTAIN && self.at == Pool::ROOT => {
                (2 * CHANCE_EXPLORATION + narrow, 4 * width)
            }
            _ if !W::IS_CERTAIN => (CHANCE_EXPLORATION, 4 * width),
            true => (FILLING_EXPLORATION, 6 * width),
            // Among few moves, each is played later in nearly every playout, so that says little.
            false => (EXPLORATION, (12 * (width.max(5) - 4)).min(MOST_WEIGHT)),
        };
        // It grows with the fourth root of the visits.
        let growth = root(root(parent.visits().saturating_add(1))) >> 6;
        let bonus = (self.world.spread() as u32 >> 16) * (narrow + exploration) / 256;
        let bonus = (bonus * growth / 1024).min(1 << 18);

        let (mut best, mut most, mut open) = (NO_NODE, i32::MIN, 0);
        for (at, child) in memory.tree.children(self.at) {
            if W::IS_CERTAIN && child.bounds().upper() < floor {
                continue;
            }
            open += 1;
            let (later, visits) = (child.later(), child.visits().min(1 << 30));
            let weight = if child.is_solved() { 0 } else { later.count().min(most_weight) };
            let share = (weight << 10).checked_div(visits + weight).unwrap_or(0);
            let blend = (child.mean() >> 6) + ((later.mean() - child.mean()) >> 16) * share as i32;
            let worth = blend + (bonus * (inverse_root(visits + 1) >> 4)) as i32;
            if worth > most {
                (best, most) = (at, worth);
            }
        }
        (best, open)
    }

    /// Gives the position in hand a child for the untried move with the best record, and returns it.
    pub fn widen(&mut self, memory: &mut Memory<'_, W>) -> u32 {
        let listed = self.list_some(memory.list);
        let step = (1u32 << 16).checked_div(listed).unwrap_or(0);
        // From a random place, so that the game's order breaks no tie.
        let mut place = (self.draw() * listed) >> 16;
        let (mut best, mut best_record) = (Slot::default(), i32::MIN);
        for _ in 0..listed.min(MOST_CANDIDATES) {
            place = if place + 1 < listed { place + 1 } else { 0 };
            let Some(mv) = memory.list.get(place as usize).and_then(|slot| slot.mv) else { break };
            let (tag, record) = self.tagged(memory, mv, place * step);
            if record > best_record && memory.tree.child_by(self.at, mv) == NO_NODE {
                (best, best_record) = (Slot::new(mv, tag as i16), record);
            }
        }
        let mut child = NO_NODE;
        if best.mv.is_some() {
            // A little hope, so that one poor playout does not bury it.
            let hope = self.world.spread() >> 3;
            let prior = (self.expected + best_record + hope).clamp(-MOST_REWARD, MOST_REWARD);
            child =
                memory.tree.add(&mut self.pool, self.at, best, Average::new(prior, PRIOR_COUNT).0);
        }
        // No two children have the same move, though a game may list one twice.
        let has_all = memory.tree.children(self.at).count() as u32 == self.width
            || (best.mv.is_none() && self.width <= listed.min(MOST_CANDIDATES));
        if let Some(node) = memory.tree.node_mut(self.at) {
            node.set_width(self.width, has_all && listed > 0);
        }
        child
    }

    fn follow(&mut self, memory: &mut Memory<'_, W>, child: u32, mv: W::Move) {
        let (mover, parent) = (self.world.mover(), self.at);
        if !self.advance(memory.frames, mv, memory.tree.tag(child), parent) {
            return;
        }
        let turns = self.world.mover() != mover;
        let Some(node) = memory.tree.node_mut(child) else { return };
        if !W::IS_CERTAIN {
            self.at = if node.visits() == 0 { NO_NODE } else { self.observe(memory, child) };
            self.expected = memory.tree.node(self.at).map_or(0, Node::mean);
            return;
        }
        (self.at, self.expected) = (child, if turns { -node.mean() } else { node.mean() });
        if !node.is_solved() && node.visits() == 0 {
            node.set_proof(self.world.proof().of_the_move(turns));
        }
        let proof = node.proof();
        if proof.bounds != Bounds::UNKNOWN {
            memory.tree.note_proofs(parent);
        }
        if proof.is_solved() && (!self.is_polishing() || self.world.is_over()) {
            self.end_at(memory, proof.turned(turns));
        }
    }

    fn end_at(&mut self, memory: &mut Memory<'_, W>, proof: Proof) {
        self.world.reward_proof(proof, self.plies, &mut self.rewards);
        self.conclude(memory);
    }

    /// The node for what the mover knows, after the move of `parent`.
    fn observe(&mut self, memory: &mut Memory<'_, W>, parent: u32) -> u32 {
        if self.world.is_over() {
            return NO_NODE;
        }
        let (observation, mut count) = (self.world.observation(), 0);
        for (at, node) in memory.tree.children(parent) {
            if node.observation() == observation {
                return at;
            }
            count += 1;
        }
        if count >= MOST_OBSERVATIONS {
            return NO_NODE;
        }
        memory.tree.add(&mut self.pool, parent, Slot::default(), observation)
    }
}
