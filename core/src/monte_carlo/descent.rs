//! The way down the tree: which child to follow, and when to add one.

use super::{
    average::Average,
    tree::{Fields, NO_NODE, Node, Proof},
    walk::{Memory, Phase, Walk},
    world::World,
};
use crate::{Slot, Status, Verdict};

/// A position gets children once it has had so many playouts.
const VISITS_TO_EXPAND: u32 = 2;
const VISITS_TO_EXAMINE: u32 = 6;
/// It gets all at once if the pool has so many nodes for each.
const NODES_PER_MOVE: u32 = 32;
/// It never gets more than so many at once, nor chooses one among more.
const MOST_AT_ONCE: u32 = 128;
/// The most observations that one move has children for.
const MOST_OBSERVATIONS: usize = 64;
const SEED_COUNT: u32 = 8;
const SPARSE_SEED_COUNT: u32 = 8;
const PRIOR: i32 = 24;
const WIDENING: u32 = 64;
const LATER_FROM: u32 = 0;
const LATER_PER_MOVE: u32 = 96;
const EXPLORATION: u32 = 400;
const NARROW: u32 = 8;
const LEAST_EXPLORATION: u32 = 60;
const CHANCE_EXPLORATION: u32 = 400;
const CHANCE_WEIGHT: u32 = 64;
const ROOT_CHANCE: u32 = 32;
const CHANCE_FIRST: u32 = 1;
const CHANCE_EXPAND: u32 = 2;

/// 256 over the square root of `count`, which is not 0.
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
fn root(count: u32) -> u32 {
    (1u32 << 24).checked_div(inverse_root(count)).unwrap_or(0)
}

/// What a look through a position's children has found.
struct Survey {
    best: u32,
    count: u32,
    /// Those that are still worth a visit.
    open: u32,
}

impl<W: World> Walk<W> {
    pub fn descend(&mut self, memory: &mut Memory<'_, W>) {
        let Some(&node) = memory.tree.node(self.at).filter(|_| self.has_room(memory.frames)) else {
            return self.leave_tree();
        };
        let visits = if self.plies == 0 { u32::MAX } else { node.visits() };
        if W::IS_CERTAIN && !node.is_examined() && visits >= VISITS_TO_EXAMINE {
            (self.phase, self.place) = (Phase::Examination, 0);
            return;
        }
        if visits < if W::IS_CERTAIN { VISITS_TO_EXPAND } else { CHANCE_EXPAND } {
            return self.leave_tree();
        }
        let proof = if W::IS_CERTAIN && node.has_proofs() {
            memory.tree.proof_below(self.at)
        } else {
            Proof::NONE
        };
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
        let Survey { mut best, count, open } = self.survey(memory, floor);
        let wanted = (root(node.visits()) * WIDENING) >> 14;
        if !node.is_complete() && (open <= wanted || node.width() <= Self::at_once(memory)) {
            match self.widen(memory, count) {
                Some(child) => best = child,
                None if count == 0 => best = self.survey(memory, floor).best,
                None => {}
            }
        }
        match memory.tree.mv(best) {
            Some(mv) if W::IS_CERTAIN || self.is_legal(mv) => self.follow(memory, best, mv),
            _ if self.phase == Phase::Descent => self.leave_tree(),
            _ => {}
        }
    }

    fn is_polishing(&self) -> bool {
        self.world.has_margins() && self.polished_at.is_some()
    }

    /// Two observations may share a hash.
    fn is_legal(&self, mv: W::Move) -> bool {
        let mut is_legal = false;
        self.world.moves(|legal| is_legal |= legal == mv);
        is_legal
    }

    fn at_once(memory: &Memory<'_, W>) -> u32 {
        (memory.tree.nodes.len() as u32 / NODES_PER_MOVE).min(MOST_AT_ONCE)
    }

    /// Each child's worth is its own mean, blended while it is new with its results wherever it was
    /// played later, plus a bonus for being little tried.
    fn survey(&self, memory: &Memory<'_, W>, floor: Verdict) -> Survey {
        let parent = memory.tree.node(self.at).copied().unwrap_or_default();
        let width = parent.width().max(NARROW);
        let narrowness = (256 * NARROW * NARROW).checked_div(width * width).unwrap_or(0);
        let strength = ((EXPLORATION * narrowness) >> 8)
            + if W::IS_CERTAIN { LEAST_EXPLORATION } else { CHANCE_EXPLORATION };
        let strength =
            if !W::IS_CERTAIN && self.plies == 0 { strength * ROOT_CHANCE / 16 } else { strength };
        let growth = root(root(parent.visits() + 1)) >> 6;
        let bonus =
            ((self.world.spread() as u32 >> 16) * strength >> 8).saturating_mul(growth) >> 8;
        let most_weight = if W::IS_CERTAIN {
            LATER_PER_MOVE * parent.width().saturating_sub(LATER_FROM) / 16
        } else {
            CHANCE_WEIGHT * width / 16
        };

        let (mut survey, mut most) = (Survey { best: NO_NODE, count: 0, open: 0 }, i32::MIN);
        for (at, child) in memory.tree.children(self.at) {
            survey.count += 1;
            let bounds = child.bounds();
            if bounds.upper() < floor {
                continue;
            }
            survey.open += 1;
            let (later, visits) = (child.later(), child.visits());
            let weight = if child.is_solved() { 0 } else { later.count().min(most_weight) };
            let share = (weight << 10).checked_div(visits.saturating_add(weight)).unwrap_or(0);
            let blend = (child.mean() >> 2) + ((later.mean() - child.mean()) >> 12) * share as i32;
            let novelty = bonus.saturating_mul(inverse_root(visits.saturating_add(1)));
            let novelty =
                if !W::IS_CERTAIN && visits == 0 && CHANCE_FIRST > 0 { u32::MAX } else { novelty };
            let worth = blend.saturating_add((novelty >> 2) as i32);
            if worth > most {
                (survey.best, most) = (at, worth);
            }
        }
        survey
    }

    /// Gives a position with `count` children all its moves, or else the one with the best record, and returns that.
    pub fn widen(&mut self, memory: &mut Memory<'_, W>, mut count: u32) -> Option<u32> {
        let width = self.list_some(memory.list);
        if width == 0 {
            self.phase = Phase::Retreat(Status::NoMoves);
            return None;
        }
        let listed = width.min(memory.list.len() as u32).min(1 << 16);
        let takes_all = count == 0 && width <= Self::at_once(memory);
        let step = (1u32 << 16).checked_div(listed)?;
        // From a random place, so that the game's order breaks no tie.
        let (mut place, mut best) = ((self.draw() * listed) >> 16, None::<(Slot<W::Move>, i32)>);
        for _ in 0..listed.min(MOST_AT_ONCE) {
            place = if place + 1 < listed { place + 1 } else { 0 };
            let mv = memory.list.get(place as usize)?.mv?;
            let tag = self.tag(memory, mv, place * step);
            let (slot, record) = (Slot::new(mv, tag as i16), memory.records.of(tag).mean());
            if takes_all {
                let prior = self.prior(record, SEED_COUNT);
                if memory.tree.add(&mut self.pool, self.at, slot, prior).is_none() {
                    break;
                }
                count += 1;
            } else if best.is_none_or(|(_, best)| record > best)
                && memory.tree.child_by(self.at, mv).is_none()
            {
                best = Some((slot, record));
            }
        }
        let mut child = None;
        if let Some((slot, record)) = best {
            let prior = self.prior(record, SPARSE_SEED_COUNT);
            child = memory.tree.add(&mut self.pool, self.at, slot, prior);
            count += u32::from(child.is_some());
            if W::IS_CERTAIN && child.is_none() && self.plies == 0 {
                child = memory.tree.replace_loss(&mut self.pool, self.at, slot, prior);
            }
        }
        // A move that is listed twice has no second child, and then nothing is left to add.
        let has_all =
            count == width || (!takes_all && best.is_none() && width <= listed.min(MOST_AT_ONCE));
        memory.tree.node_mut(self.at)?.set_width(width, has_all);
        child
    }

    fn prior(&self, record: i32, count: u32) -> u32 {
        let most = super::world::MOST_REWARD;
        Average::new((self.expected + (record >> 3) * PRIOR).clamp(-most, most), count).0
    }

    fn follow(&mut self, memory: &mut Memory<'_, W>, child: u32, mv: W::Move) {
        if !self.spends_a_node() {
            return;
        }
        let (mover, parent) = (self.world.mover(), self.at);
        self.advance(memory.frames, mv, memory.tree.tag(child), self.at);
        let turns = self.world.mover() != mover;
        let Some(node) = memory.tree.node_mut(child) else { return };
        if !W::IS_CERTAIN {
            let is_new = node.visits() == 0;
            self.at = if is_new { None } else { self.observe(memory, child) }.unwrap_or(NO_NODE);
            self.expected = memory.tree.node(self.at).map_or(0, Node::mean);
            return;
        }
        (self.at, self.expected) = (child, if turns { -node.mean() } else { node.mean() });
        // A move that is listed twice shares the visits of its twin.
        if !node.is_solved() && (node.visits() == 0 || self.world.is_over()) {
            node.set_proof(self.world.proof().of_the_move(turns));
        }
        let proof = node.proof();
        if proof.bounds != Proof::NONE.bounds {
            memory.tree.node_mut(parent).map(Node::note_proofs);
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
    fn observe(&mut self, memory: &mut Memory<'_, W>, parent: u32) -> Option<u32> {
        if self.world.is_over() {
            return None;
        }
        let (observation, mut count) = (self.world.observation(), 0);
        for (at, node) in memory.tree.children(parent) {
            if node.observation() == observation {
                return Some(at);
            }
            count += 1;
        }
        let has_room = count < MOST_OBSERVATIONS;
        has_room.then(|| memory.tree.add(&mut self.pool, parent, Slot::default(), observation))?
    }

    /// Tries the next move for a win with no search. It finds the quickest of those.
    pub fn examine(&mut self, memory: &mut Memory<'_, W>) {
        let offset = self.place.checked_rem(memory.list.len() as u32).unwrap_or(0);
        if offset == 0 {
            self.width = super::listing::starting_at(&self.world, self.place, memory.list);
        }
        let listed = memory.list.get(offset as usize).filter(|_| self.place < self.width);
        let Some(mv) = listed.and_then(|slot| slot.mv) else { return self.end_examination(memory) };
        if !self.spends_a_node() {
            return;
        }
        self.place += 1;
        let mover = self.world.mover();
        let undo = self.world.play(mv);
        let proof = self.world.proof().of_the_move(self.world.mover() != mover);
        self.world.undo(mv, undo);
        if proof.bounds.lower() == Verdict::Win
            && proof.merit() > memory.tree.proof_below(self.at).merit()
        {
            let slot = Slot::new(mv, self.tag(memory, mv, 0) as i16);
            let child = (memory.tree.child_by(self.at, mv))
                .or_else(|| memory.tree.add(&mut self.pool, self.at, slot, 0));
            if let Some(child) = child.and_then(|child| memory.tree.node_mut(child)) {
                child.set_proof(proof);
                memory.tree.node_mut(self.at).map(Node::note_proofs);
                if proof.plies == 1 {
                    self.end_examination(memory);
                }
            }
        }
    }

    /// The descent goes on to a win, if one was found.
    fn end_examination(&mut self, memory: &mut Memory<'_, W>) {
        self.phase = Phase::Descent;
        if let Some(node) = memory.tree.node_mut(self.at) {
            node.set_examined();
        }
    }
}
