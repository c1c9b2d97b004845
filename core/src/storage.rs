//! The memory that a search runs in: table words, frames and the move stack.

use crate::{Limits, Slot, table::Shared};

/// They take at most this share of the table's memory.
pub(crate) const LEARNING_SHARE: usize = 8;

/// Lends a search its memory, the same slices every time. What they hold at the start is ignored.
///
/// `F` is the search's frame and `M` the game's move. [`Memory`] suits a `static`, [`Slices`]
/// suits sizes that are learned late, and `plybound_host::Heap` allocates.
pub trait Storage<F, M> {
    /// The three slices.
    fn slices(&mut self) -> Slices<'_, F, M>;
}

impl<F, M, S: Storage<F, M> + ?Sized> Storage<F, M> for &mut S {
    #[inline(always)]
    fn slices(&mut self) -> Slices<'_, F, M> {
        (**self).slices()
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
    /// The table may have any length, zero included, and is fastest aligned to 64 bytes. [`Needs`]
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
/// move slots. As a `static` it takes no flash. Name it through
/// [`SolverMemory`](crate::SolverMemory) or [`EngineMemory`](crate::EngineMemory).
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
}

/// Filled on first use: a default value need not be all zero bits, and would cost flash.
#[inline]
fn filled<T: Default, const N: usize>(items: &mut heapless::Vec<T, N>) -> &mut [T] {
    while !items.is_full() {
        let _ = items.push(T::default());
    }
    items
}

/// What a search needs beside its table. See [`Solver::needs`](crate::Solver::needs) and
/// [`Engine::needs`](crate::Engine::needs).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Needs {
    /// The number of frames.
    pub frames: usize,
    /// The number of move slots.
    pub moves: usize,
    /// The bytes that both take on this target: the least memory that will do.
    pub bytes: usize,
    /// The size of a move slot if the table is a tree, which needs one for each node; else 0.
    tree_slot_bytes: usize,
}

/// Five table words of a tree go with two move slots.
const TREE_SHARES: (usize, usize) = (5, 2);
/// Those for the most nodes that a tree can number, and for its lists.
const MOST_TREE_SLOTS: usize = (1 << 24) + (1 << 16);

impl Needs {
    pub(crate) const fn new<F, M>(limits: Limits, extra_frames: usize) -> Self {
        let frames = limits.plies() as usize + extra_frames;
        let moves = limits.stacked_moves() as usize;
        let move_bytes = moves.saturating_mul(size_of::<Slot<M>>());
        Self {
            frames,
            moves,
            bytes: frames.saturating_mul(size_of::<F>()).saturating_add(move_bytes),
            tree_slot_bytes: 0,
        }
    }

    pub(crate) const fn with_tree<M>(self) -> Self {
        Self { tree_slot_bytes: size_of::<Slot<M>>(), ..self }
    }

    /// The table words that fit beside the frames and moves in `memory` bytes, if those fit.
    pub const fn table_words(self, memory: usize) -> Option<usize> {
        match memory.checked_sub(self.bytes) {
            Some(left) => Some(self.words_in_table(left)),
            None => None,
        }
    }

    /// The words in a table of so many `bytes`. A Monte Carlo search keeps its tree's moves in move
    /// slots, so for that some of the bytes go to those.
    pub const fn words_in_table(self, bytes: usize) -> usize {
        let (words, slots) = TREE_SHARES;
        match self.tree_slot_bytes {
            0 => bytes / size_of::<u64>(),
            slot => bytes / (words * size_of::<u64>() + slots * slot) * words,
        }
    }

    /// The move slots that go with a table of so many `words`: [`moves`](Self::moves), and those of a
    /// Monte Carlo search's tree.
    pub const fn move_slots(self, words: usize) -> usize {
        let tree =
            if self.tree_slot_bytes == 0 { 0 } else { words / TREE_SHARES.0 * TREE_SHARES.1 };
        self.moves.saturating_add(if tree < MOST_TREE_SLOTS { tree } else { MOST_TREE_SLOTS })
    }
}
