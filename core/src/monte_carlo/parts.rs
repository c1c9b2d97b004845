//! How the search divides its memory.

use super::{node::NO_NODE, records::Records, tree::Tree, world::SEATS};
use crate::{Slices, Slot};

/// One ply of a playout.
#[derive(Clone, Debug)]
pub struct PlayoutFrame<M, U = ()> {
    pub(super) mv: Option<M>,
    pub(super) undo: Option<U>,
    pub(super) tag: u16,
    /// The node of the position in which the move was made, with its mover in the high byte.
    pub(super) origin: u32,
}

impl<M, U> PlayoutFrame<M, U> {
    #[inline(always)]
    pub(super) fn node(&self) -> u32 {
        self.origin & NO_NODE
    }

    #[inline(always)]
    pub(super) fn seat(&self) -> usize {
        (self.origin >> 24) as usize % SEATS
    }
}

impl<M, U> Default for PlayoutFrame<M, U> {
    fn default() -> Self {
        Self { mv: None, undo: None, tag: 0, origin: 0 }
    }
}

pub struct Parts<'a, M, U> {
    pub tree: Tree<'a, M>,
    pub records: Records<'a>,
    pub frames: &'a mut [PlayoutFrame<M, U>],
    /// The moves of the position in hand, or as many of them as fit.
    pub list: &'a mut [Slot<M>],
    pub dictionary: &'a mut [Slot<M>],
}

impl<'a, M, U> Parts<'a, M, U> {
    #[inline(always)]
    pub fn of(slices: Slices<'a, PlayoutFrame<M, U>, M>, needs_dictionary: bool) -> Self {
        let Slices { table, frames, moves, .. } = slices;
        let (records, words) = Records::within(bytemuck::must_cast_slice_mut(table));
        let nodes = words.as_chunks_mut().0;
        let least_spare = (moves.len() / 4).min(256);
        let count = nodes.len().min(moves.len() - least_spare).min(NO_NODE as usize);
        let (moves, spare) = moves.split_at_mut_checked(count).unwrap_or_default();
        let entries = if needs_dictionary { spare.len() * 3 / 4 } else { 0 };
        let (dictionary, list) = spare.split_at_mut_checked(entries).unwrap_or_default();
        // A place in the list is drawn from 16 bits.
        let list = list.chunks_mut(1 << 16).next().unwrap_or_default();
        let tree = Tree { nodes: nodes.get_mut(..count).unwrap_or_default(), moves };
        Self { tree, records, frames, list, dictionary }
    }
}
