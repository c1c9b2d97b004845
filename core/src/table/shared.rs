//! The way from a search to a [`SharedTable`].
//!
//! A table that defers to one has no words, and no key fits it. So the way there starts on paths
//! that a table has anyway, and costs a search that shares nothing no time.

use core::marker::PhantomData;

use crate::{Key, Player, sharing::SharedTable};

/// A result on its way into the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<K> {
    pub key: K,
    pub mover: Player,
    /// Not zero.
    pub payload: u64,
    /// The positions that it cost.
    pub nodes: u32,
}

/// A shared table or none. Without the feature `sharing` it takes no room and no code.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shared<'a> {
    #[cfg(feature = "sharing")]
    table: Option<&'a dyn SharedTable>,
    lifetime: PhantomData<&'a ()>,
}

impl<'a> Shared<'a> {
    #[cfg(feature = "sharing")]
    #[inline(always)]
    pub fn new(table: Option<&'a dyn SharedTable>) -> Self {
        Self { table, lifetime: PhantomData }
    }

    #[inline(always)]
    fn table(self) -> Option<&'a dyn SharedTable> {
        #[cfg(feature = "sharing")]
        return self.table;
        #[cfg(not(feature = "sharing"))]
        None
    }

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self.table().is_some()
    }

    /// Returns whether there is a table.
    #[inline(always)]
    pub fn prefetch(self, key: &impl Key, mover: Player) -> bool {
        core::hint::cold_path();
        self.table().map(|table| table.prefetch(key.words().as_ref(), mover)).is_some()
    }

    #[inline(always)]
    pub fn probe(self, key: &impl Key, mover: Player) -> u64 {
        core::hint::cold_path();
        self.table().map_or(0, |table| table.probe(key.words().as_ref(), mover))
    }

    /// Returns whether it pushed out another entry.
    #[inline(always)]
    pub fn store(self, entry: &Entry<impl Key>) -> bool {
        core::hint::cold_path();
        let Entry { key, mover, payload, nodes } = *entry;
        self.table().is_some_and(|table| table.store(key.words().as_ref(), mover, payload, nodes))
    }
}
