//! Enhanced transposition cut-offs, in a pass with no horizon: a move that the table already shows to be
//! good enough goes first. It is then visited like any other, so this changes nothing but the order.

use super::{frame::EngineFrame, objective::Objective, walk::Walk, window::UNLIMITED};
use crate::{Game, Slot, key::sealed::Words, table::Shared};

/// 1 MiB. Firmware with a smaller table, whose size the compiler knows, has none of this code.
const LEAST_WORDS: usize = if cfg!(fuzzing) { 64 } else { 1 << 17 };
/// Where searches typically take fewer positions, the look-ups take longer than what they save.
const LEAST_NODES: u16 = if cfg!(fuzzing) { 3 } else { 12 };
/// The children whose table lines are sent for together, so that the waits overlap. It changes no result.
const BATCH: usize = if cfg!(target_arch = "x86_64") { 8 } else { 1 };

/// Whether moves may be looked up in a position with `depth` plies left.
#[inline(always)]
pub(super) fn may_look_up(depth: u8, (words, shared): (&[u64], Shared<'_>)) -> bool {
    depth == UNLIMITED && (words.len() >= LEAST_WORDS || shared.is_some())
}

impl<G: Game> EngineFrame<G> {
    /// Whether its moves are looked up.
    #[inline(always)]
    pub(super) fn looks_up(&self, tables: (&[u64], Shared<'_>)) -> bool {
        may_look_up(self.window.depth, tables)
            && self.link.moves > 1
            && !self.learned.is_typically_under(LEAST_NODES)
    }
}

impl<G: Game> Walk<G> {
    /// The place in `list` of a move that is proved to reach `beta`. Out of line, so that play does not
    /// pay for its registers and its stack.
    #[inline(never)]
    pub fn known_cut_off(
        &self,
        game: &mut G,
        tables: (&[u64], Shared<'_>),
        list: &[Slot<G::Move>],
        (objective, beta): (Objective, i16),
    ) -> Option<usize> {
        let mover = game.mover();
        for (batch, slots) in list.chunks(BATCH).enumerate() {
            let mut children = [(G::Key::ZERO, mover); BATCH];
            for (child, slot) in children.iter_mut().zip(slots) {
                let mv = slot.mv?;
                let undo = game.play(mv);
                let (key, next) = self.table_key(game);
                if BATCH > 1 {
                    self.table.prefetch_tags(tables.0, tables.1, &key, next);
                }
                *child = (key, next);
                game.undo(mv, undo);
            }
            for (place, (key, next)) in children.iter().take(slots.len()).enumerate() {
                let stored = self.stored_under(tables, key, *next);
                let range = objective.delayed(stored.range.proved(), self.ply() + 1);
                let worth = if *next == mover { range } else { range.flipped() };
                if worth.lower() >= beta {
                    return Some(batch * BATCH + place);
                }
            }
        }
        None
    }
}
