//! One search, in memory from the arena.

use plybound::{Game, Report, Searcher, Slices};

use crate::{
    Refusal,
    any_game::{AnyGame, AnyMove},
    arena::Lender,
};

pub type Lent<Frame> = Slices<'static, Frame, AnyMove>;

/// What the page needs of a [`Searcher`], in a form that can be put behind a pointer.
pub trait AnySearch {
    /// Whether there is more to do.
    fn step(&mut self, visits: u32) -> bool;
    /// Whether the move was legal.
    fn play(&mut self, mv: AnyMove) -> bool;
    fn report(&self) -> Report<AnyMove>;
    fn variation(&mut self, each: &mut dyn FnMut(&AnyGame, AnyMove));
}

impl<S: Searcher<Game = AnyGame>> AnySearch for S {
    fn step(&mut self, visits: u32) -> bool {
        Searcher::step(self, visits).is_running()
    }

    fn play(&mut self, mv: AnyMove) -> bool {
        Searcher::play(self, mv).is_ok()
    }

    fn report(&self) -> Report<AnyMove> {
        Searcher::report(self)
    }

    fn variation(&mut self, each: &mut dyn FnMut(&AnyGame, AnyMove)) {
        Searcher::variation(self, each);
    }
}

pub struct Session {
    /// A paused search holds the position where it paused, so its root is kept beside it.
    pub root: AnyGame,
    pub table_bytes: usize,
    pub search: &'static mut dyn AnySearch,
}

impl Session {
    /// Starts an `S` whose table, frames and moves share `memory` bytes.
    pub fn open<S>(
        root: AnyGame,
        mut arena: Lender<'_>,
        memory: usize,
        options: S::Options,
    ) -> Result<Self, Refusal>
    where
        S: Searcher<Game = AnyGame, Storage = Lent<<S as Searcher>::Frame>> + 'static,
    {
        let needs = S::needs_for(root.limits(), &options);
        let table = arena.words(needs.table_words(memory).ok_or(Refusal::MemoryTooSmall)?)?;
        let table_bytes = size_of_val(table);
        let lent = Slices::new(table, arena.defaults(needs.frames)?, arena.defaults(needs.moves)?);
        Ok(Self { root, table_bytes, search: arena.place(S::new(root, lent, options))? })
    }

    /// Plays the legal move at `index`.
    pub fn play(&mut self, index: u32) -> Result<(), Refusal> {
        let (mut count, mut found) = (0, None);
        if self.root.outcome().is_none() {
            self.root.moves(|mv| {
                found = found.or((count == index).then_some(mv));
                count += 1;
            });
        }
        let mv = found.filter(|&mv| self.search.play(mv)).ok_or(Refusal::NoSuchMove)?;
        self.root.play(mv);
        Ok(())
    }
}
