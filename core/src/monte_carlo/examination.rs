//! A look at every move of a position for a win that needs no search.

use super::{
    listing,
    node::{Fields, NO_NODE},
    walk::{Memory, Phase, Walk},
    world::World,
};
use crate::{Slot, Verdict};

impl<W: World> Walk<W> {
    /// Tries the next move, and keeps it if it is the quickest win so far.
    pub fn examine(&mut self, memory: &mut Memory<'_, W>) {
        let offset = self.place.checked_rem(memory.list.len() as u32).unwrap_or(0);
        if offset == 0 {
            self.width = listing::starting_at(&self.world, self.place, memory.list);
        }
        let listed = memory.list.get(offset as usize).filter(|_| self.place < self.width);
        let Some(mv) = listed.and_then(|slot| slot.mv) else {
            self.phase = Phase::Descent;
            return memory.tree.note_examined(self.at);
        };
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
            let mut child = memory.tree.child_by(self.at, mv);
            if child == NO_NODE {
                let slot = Slot::new(mv, self.tagged(memory, mv, 0).0 as i16);
                child = memory.tree.add(&mut self.pool, self.at, slot, 0);
            }
            memory.tree.note_proofs(self.at);
            if let Some(child) = memory.tree.node_mut(child) {
                child.set_proof(proof);
            }
        }
    }
}
