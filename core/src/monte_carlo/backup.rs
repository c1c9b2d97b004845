//! The way back: each move of a playout is taken back, and credited with the result.

use core::hint::select_unpredictable;

use super::{
    node::{Fields, NO_NODE},
    parts::Parts,
    proof::Proof,
    tree::Pool,
    walk::{Memory, Phase, Walk},
    world::{SEATS, World},
};
use crate::{Bounds, Verdict};

/// A player's usual reward follows about the last 2 to this power.
const USUAL_BITS: u32 = 7;
/// A move's results where it was played later fade after so many.
const LATER_COUNT: u32 = 400;

impl<W: World> Walk<W> {
    /// The playout has its rewards.
    pub fn conclude(&mut self, memory: &mut Memory<'_, W>) {
        self.phase = Phase::Backup;
        if let bits @ 1.. = self.world.take_rescaling() {
            memory.records.rescale(bits);
            self.summary.mean >>= bits;
            self.usual.iter_mut().for_each(|usual| *usual >>= bits);
            (self.phase, self.shift, self.place) = (Phase::Rescaling, bits, 0);
        }
        for seat in 0..if W::IS_CERTAIN { 2 } else { SEATS } {
            self.usual[seat] += (self.rewards[seat] - self.usual[seat]) >> USUAL_BITS;
        }
        if !W::IS_CERTAIN {
            self.plies = memory.frames.len().min(self.plies as usize) as u32;
        }
    }

    pub fn rescale(&mut self, memory: &mut Memory<'_, W>) {
        if !memory.tree.rescale_some(&self.pool, &mut self.place, self.shift) {
            self.summarise(memory);
            self.phase = Phase::Backup;
        }
    }

    /// Goes back one ply, and says whether there was one.
    #[inline(always)]
    pub fn back_up(&mut self, memory: &mut Memory<'_, W>) -> bool {
        let Some(plies) = self.plies.checked_sub(1) else {
            self.arrive(memory);
            return false;
        };
        self.plies = plies;
        if let Some(frame) = memory.frames.get_mut(plies as usize)
            && let (Some(mv), Some(undo)) = (frame.mv, frame.undo.take())
        {
            self.world.undo(mv, undo);
            if self.phase == Phase::Backup {
                let (seat, node) = (frame.seat(), frame.node());
                memory.records.credit(frame.tag, (self.rewards[seat] - self.usual[seat]) >> 1);
                if node != NO_NODE {
                    self.credit(memory, node, mv, seat);
                }
            }
        }
        true
    }

    /// The walk is back at the root.
    fn arrive(&mut self, memory: &mut Memory<'_, W>) {
        if core::mem::replace(&mut self.phase, Phase::Start) == Phase::Retreat {
            self.status = self.stop;
        } else {
            self.playouts = self.playouts.saturating_add(1);
            if cfg!(not(target_os = "none")) && self.amends_summary(memory) {
                return;
            }
        }
        if self.summarise(memory) && W::IS_CERTAIN {
            // Better a move that has not been tried than one that is proved to lose.
            self.at = Pool::ROOT;
            self.widen(memory);
            self.summarise(memory);
            self.phase = Phase::Start;
        }
    }

    /// Backs up the move `mv` that was made in the position of `parent`, and leaves its node in `at`.
    fn credit(&mut self, memory: &mut Memory<'_, W>, parent: u32, mv: W::Move, seat: usize) {
        let Parts { tree, records, .. } = memory;
        let reward = self.rewards[seat % SEATS];
        let Some(node) = tree.node_mut(parent) else { return };
        // Any other node is a move's, and has its visit as a child.
        if !W::IS_CERTAIN || parent == Pool::ROOT {
            node.visit(reward);
        }
        let mut at = node.child();
        self.at = NO_NODE;
        while let (Some(child), Some(slot)) =
            (tree.nodes.get_mut(at as usize), tree.moves.get(at as usize))
        {
            let counts = records.was_played(slot.priority() as u16) & !child.is_solved();
            let (old, new) = (child.later(), child.later().with(reward, LATER_COUNT));
            child.set_later(select_unpredictable(counts, new, old));
            if slot.mv == Some(mv) {
                child.visit(reward);
                self.at = at;
            }
            at = child.sibling();
        }
        if W::IS_CERTAIN {
            self.prove(memory, parent, seat);
        }
    }

    /// Takes in what its children prove of the position in hand, which is that of the node `at`.
    pub fn prove(&mut self, memory: &mut Memory<'_, W>, at: u32, seat: usize) {
        let tree = &mut memory.tree;
        if self.proves {
            tree.note_proofs(at);
        }
        let found = tree.proof_below(at);
        if found.bounds.lower() == Verdict::Draw
            && tree.node(self.at).is_some_and(|followed| followed.mean() < 0)
        {
            // The mover would sooner take the draw.
            (self.rewards[0], self.rewards[1]) = (0, 0);
        }
        let frame = memory.frames.get((self.plies as usize).wrapping_sub(1));
        let Some((frame, node)) = frame.zip(tree.node_mut(at)) else { return };
        let found = found.of_the_move(frame.seat() != seat);
        let bounds = node.bounds().and(found.bounds);
        if bounds != node.bounds() {
            let plies = if found.is_solved() { found.plies } else { Proof::SLOW };
            node.set_proof(Proof { bounds, plies });
        }
        self.proves = bounds != Bounds::UNKNOWN;
    }
}
