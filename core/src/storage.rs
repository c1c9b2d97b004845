//! The memory that a search runs in: table words, frames and the move stack.

use crate::{Slot, table::Shared};

/// The learned weights take at most this share of the table's memory.
pub(crate) const LEARNING_SHARE: usize = 8;
/// Setting up this many move slots costs about as much as one visit.
const SLOTS_PER_VISIT: usize = 64;

/// Lends a search its memory, the same slices every time. What they hold at the start is ignored.
///
/// `F` is the search's frame and `M` the game's move. [`Memory`] suits a `static`, [`Slices`]
/// suits sizes that are learned late, and `plybound_host::Heap` allocates.
pub trait Storage<F, M> {
    /// The three slices.
    fn slices(&mut self) -> Slices<'_, F, M>;

    /// The slices, unless setting them up takes all of the `visits`.
    #[doc(hidden)]
    #[inline(always)]
    fn get_ready(&mut self, _visits: &mut u32) -> Option<Slices<'_, F, M>> {
        Some(self.slices())
    }

    /// As [`slices`](Self::slices), but with only the move slots that are ready.
    #[doc(hidden)]
    #[inline(always)]
    fn ready_slices(&mut self) -> Slices<'_, F, M> {
        self.slices()
    }
}

impl<F, M, S: Storage<F, M> + ?Sized> Storage<F, M> for &mut S {
    #[inline(always)]
    fn slices(&mut self) -> Slices<'_, F, M> {
        (**self).slices()
    }

    #[inline(always)]
    fn get_ready(&mut self, visits: &mut u32) -> Option<Slices<'_, F, M>> {
        (**self).get_ready(visits)
    }

    #[inline(always)]
    fn ready_slices(&mut self) -> Slices<'_, F, M> {
        (**self).ready_slices()
    }
}

/// Borrowed memory of any size.
#[derive(Debug)]
pub struct Slices<'a, F, M> {
    pub(crate) table: &'a mut [u64],
    pub(crate) frames: &'a mut [F],
    pub(crate) moves: &'a mut [Slot<M>],
    pub(crate) shared: Shared<'a>,
}

impl<'a, F, M> Slices<'a, F, M> {
    /// The table may have any length, zero included, and is fastest aligned to 64 bytes. [`Needs`](crate::Needs)
    /// gives the other two lengths; with less, a search may run out of plies.
    #[inline(always)]
    pub fn new(table: &'a mut [u64], frames: &'a mut [F], moves: &'a mut [Slot<M>]) -> Self {
        Self { table, frames, moves, shared: Shared::default() }
    }

    /// With `Some`, a [`Solver`](crate::Solver) or an [`Engine`](crate::Engine) keeps its results
    /// there, and uses its own table's words only for the move order that it learns.
    #[cfg(feature = "sharing")]
    #[inline(always)]
    #[must_use]
    #[doc(hidden)]
    pub fn sharing(self, table: Option<&'a dyn crate::sharing::SharedTable>) -> Self {
        Self { shared: Shared::new(table), ..self }
    }

    /// The memory of a walk, which has no table of its own if there is a `shared` one.
    #[inline(always)]
    pub(crate) fn beside(
        shared: Shared<'a>,
        table: &'a mut [u64],
        frames: &'a mut [F],
        moves: &'a mut [Slot<M>],
    ) -> Self {
        Self { table: if shared.is_some() { &mut [] } else { table }, frames, moves, shared }
    }

    /// The words that the table and the learned weights divide between them. A search that shares
    /// is told of so many that the weights' part is all that it has.
    #[inline(always)]
    pub(crate) fn table_words(&self) -> usize {
        self.table.len().saturating_mul(if self.shared.is_some() { LEARNING_SHARE } else { 1 })
    }
}

impl<F, M> Storage<F, M> for Slices<'_, F, M> {
    #[inline(always)]
    fn slices(&mut self) -> Slices<'_, F, M> {
        Slices { shared: self.shared, ..Slices::new(self.table, self.frames, self.moves) }
    }
}

/// Memory of a size fixed at compile time: `WORDS` 8-byte table words, `FRAMES` frames and `MOVES`
/// move slots. As a `static` it takes no flash. [`memory!`](crate::memory) works those out from a number
/// of bytes. To choose them yourself, name it through an alias such as [`EngineMemory`](crate::EngineMemory).
#[derive(Debug)]
pub struct Memory<F, M, const WORDS: usize, const FRAMES: usize, const MOVES: usize> {
    table: [u64; WORDS],
    frames: heapless::Vec<F, FRAMES>,
    moves: heapless::Vec<Slot<M>, MOVES>,
}

impl<F, M, const WORDS: usize, const FRAMES: usize, const MOVES: usize>
    Memory<F, M, WORDS, FRAMES, MOVES>
{
    /// Unused memory.
    pub const fn new() -> Self {
        Self { table: [0; WORDS], frames: heapless::Vec::new(), moves: heapless::Vec::new() }
    }
}

impl<F, M, const WORDS: usize, const FRAMES: usize, const MOVES: usize> Default
    for Memory<F, M, WORDS, FRAMES, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}

impl<F: Default, M, const WORDS: usize, const FRAMES: usize, const MOVES: usize> Storage<F, M>
    for Memory<F, M, WORDS, FRAMES, MOVES>
{
    /// Inlined, so that the code for a table that is not there, or cannot grow, is left out.
    #[inline(always)]
    fn slices(&mut self) -> Slices<'_, F, M> {
        Slices::new(&mut self.table, filled(&mut self.frames), filled(&mut self.moves))
    }

    #[inline(always)]
    fn get_ready(&mut self, visits: &mut u32) -> Option<Slices<'_, F, M>> {
        while self.moves.len() != MOVES {
            // By a mask: a small core has no division.
            let begins_a_visit = self.moves.len() & (SLOTS_PER_VISIT - 1) == 0;
            *visits = visits.checked_sub(begins_a_visit.into())?;
            self.moves.push(Slot::default()).ok()?;
        }
        // Cut to their lengths, so that the walk knows those at compile time.
        let frames = filled(&mut self.frames).get_mut(..FRAMES)?;
        Some(Slices::new(&mut self.table, frames, self.moves.get_mut(..MOVES)?))
    }

    #[inline(always)]
    fn ready_slices(&mut self) -> Slices<'_, F, M> {
        Slices::new(&mut self.table, filled(&mut self.frames), &mut self.moves)
    }
}

/// Filled on first use: a default value need not be all zero bits, and would cost flash.
#[inline]
fn filled<T: Default, const N: usize>(items: &mut heapless::Vec<T, N>) -> &mut [T] {
    while !items.is_full() {
        let _ = items.push(T::default());
    }
    items
}
