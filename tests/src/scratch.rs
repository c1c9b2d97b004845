//! Search memory that starts out dirty.

use std::iter::repeat_with;

use plybound::{Needs, Slices, Slot, Storage};

/// Memory of exactly the lengths asked for, with a table full of plausible rubbish.
pub struct Scratch<F, M> {
    table: Vec<u64>,
    frames: Vec<F>,
    moves: Vec<Slot<M>>,
}

impl<F: Default, M> Scratch<F, M> {
    /// `table_words` of table beside what `needs` asks for.
    pub fn new(needs: Needs, table_words: usize) -> Self {
        Self {
            table: (0..table_words as u64).map(|word| word % 8).collect(),
            frames: repeat_with(F::default).take(needs.frames).collect(),
            moves: repeat_with(Slot::default).take(needs.moves).collect(),
        }
    }
}

impl<F, M> Storage<F, M> for Scratch<F, M> {
    fn slices(&mut self) -> Slices<'_, F, M> {
        Slices::new(&mut self.table, &mut self.frames, &mut self.moves)
    }
}
