//! The memory and the nodes that writing may take, and who gets what.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use plybound::{Game, Limits, Needs};
use plybound_host::{Heap, MemoryError, Pages, Size};

use super::ledger::Ledger;
use crate::WriteError;

/// The notes get this much even of a smaller memory, which would otherwise be no use to them.
pub(super) const LEAST_NOTES: usize = 1 << 20;

/// Half of the memory is the search's. A quarter is for the positions that the proof has listed, and
/// the rest for the line in hand and the wins that proof numbers have found.
#[derive(Clone)]
pub(super) struct Room {
    pub size: Size,
    /// The notes' memory, if `size` is that of a table alone.
    pub max_memory: usize,
    /// Where notes go that do not fit.
    pub folder: PathBuf,
}

impl Room {
    pub fn heap<'p, F: Default, G: Game>(
        &self,
        game: &G,
        needs: impl Fn(Limits) -> Needs,
        pages: &'p mut Pages,
    ) -> Result<Heap<F, G::Move, &'p mut Pages>, MemoryError> {
        let needs = needs(self.size.limits_for(game, &needs));
        let size = match self.size {
            Size::Memory(bytes) => {
                Size::Memory((bytes / 2).max(needs.bytes).max(LEAST_NOTES / 2).min(bytes))
            }
            size => size,
        };
        Heap::within(pages, needs, size)
    }

    /// For a retrograde analysis, which gives back half before any note is taken.
    pub fn listing_bytes(&self) -> usize {
        match self.size {
            Size::Memory(bytes) | Size::Table(bytes) => bytes.max(LEAST_NOTES),
            _ => LEAST_NOTES,
        }
    }

    pub fn listed(&self) -> Ledger {
        Ledger::new(self.notes() / 2, &self.folder)
    }

    pub fn wins(&self) -> Ledger {
        Ledger::new(self.notes() / 8, &self.folder)
    }

    pub fn line_bytes(&self) -> usize {
        self.notes() / 8 * 3
    }

    fn notes(&self) -> usize {
        match self.size {
            Size::Memory(bytes) => (bytes / 2).max(LEAST_NOTES),
            _ => self.max_memory.saturating_mul(3),
        }
    }
}

/// The positions that may still be expanded. Its clones draw on the same ones.
#[derive(Clone, Debug)]
pub(super) struct NodeBudget(Arc<AtomicU64>);

impl NodeBudget {
    pub fn new(nodes: u64) -> Self {
        Self(Arc::new(nodes.into()))
    }

    pub fn left(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// Takes at least one, and up to `most`.
    pub fn take(&self, most: u32) -> Result<u32, WriteError> {
        let after = |left: u64| (left > 0).then(|| left.saturating_sub(most.into()));
        let before = self.0.fetch_update(Relaxed, Relaxed, after);
        before.map(|left| left.min(most.into()) as u32).map_err(|_| WriteError::OutOfNodes)
    }

    /// Gives back what was `taken` and not `spent`.
    pub fn settle(&self, taken: u32, spent: u64) {
        self.0.fetch_add(u64::from(taken).saturating_sub(spent), Relaxed);
    }
}
