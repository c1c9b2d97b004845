//! What every search of a [`Game`] does in the same way: it owns the game, borrows the memory,
//! and goes back to the root before anything is changed.

use crate::{Game, IllegalMove, Slices, Status, Storage, game::is_legal};

/// The part in which searches differ: a tree walk, and the driver that sets up its passes.
pub(crate) trait Algorithm<G: Game> {
    type Frame;
    type Options;

    /// With no table. [`forget`](Self::forget) comes next, and then [`begin`](Self::begin).
    fn new(options: Self::Options) -> Self;

    /// Empties the table, and with it all that was learned.
    fn forget(&mut self, game: &G, table_words: usize);

    /// Takes other options, and says whether the table still means the same under them.
    fn set_options(&mut self, options: Self::Options) -> bool;

    /// Starts on the root, with a fresh budget.
    fn begin(&mut self, game: &mut G, memory: &mut Slices<'_, Self::Frame, G::Move>) -> Status;

    /// Makes at most `visits` visits. If it stops, the game is back at the root.
    fn step(
        &mut self,
        game: &mut G,
        memory: &mut Slices<'_, Self::Frame, G::Move>,
        visits: u32,
    ) -> Status;

    /// Abandons the pass and puts the game back at the root.
    fn rewind(&mut self, game: &mut G, memory: &mut Slices<'_, Self::Frame, G::Move>);

    /// A move is about to be played in `game`, the root.
    #[inline(always)]
    fn leave_root(&mut self, _game: &G, _frames: &mut [Self::Frame]) {}

    /// That move was taken back.
    #[inline(always)]
    fn return_to_root(&mut self) {}
}

pub(crate) struct Lifecycle<G, S, A> {
    pub game: G,
    pub storage: S,
    pub algorithm: A,
    pub status: Status,
    pub exact_keys: bool,
    /// The width for which the table is laid out.
    key_bits: u32,
}

impl<G: Game, S: Storage<A::Frame, G::Move>, A: Algorithm<G>> Lifecycle<G, S, A> {
    /// [`begin`](Self::begin) is due once the value is in its place: a second copy of it would
    /// take a large part of a microcontroller's stack. For the same reason it starts as a constant, with
    /// the wrong width of keys, so that `begin` lays out its table.
    #[inline(always)]
    pub fn new(game: G, storage: S, options: A::Options) -> Self {
        Self {
            algorithm: A::new(options),
            status: Status::Running,
            exact_keys: game.key_is_exact(),
            key_bits: !game.key_bits(),
            game,
            storage,
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub fn begin(&mut self) {
        if self.key_bits != self.game.key_bits() {
            self.forget();
        }
        self.status = self.algorithm.begin(&mut self.game, &mut self.storage.ready_slices());
    }

    /// A debug build has one copy of the walk, however it is stepped.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(&mut self, mut visits: u32) -> Status {
        if self.status.is_running()
            && let Some(mut memory) = self.storage.get_ready(&mut visits)
        {
            self.status = self.algorithm.step(&mut self.game, &mut memory, visits);
        }
        self.status
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub fn play(&mut self, mv: G::Move) -> Result<G::Undo, IllegalMove> {
        self.rewind();
        let undo = is_legal(&self.game, mv).then(|| {
            self.algorithm.leave_root(&self.game, self.storage.ready_slices().frames);
            self.game.play(mv)
        });
        self.begin();
        undo.ok_or(IllegalMove)
    }

    pub fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.rewind();
        self.game.undo(mv, undo);
        self.algorithm.return_to_root();
        self.begin();
    }

    #[inline(always)]
    pub fn restart(&mut self, options: A::Options) {
        self.rewind();
        if !self.algorithm.set_options(options) {
            self.forget();
        }
        self.begin();
    }

    pub fn into_parts(mut self) -> (G, S) {
        self.rewind();
        (self.game, self.storage)
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn rewind(&mut self) {
        self.algorithm.rewind(&mut self.game, &mut self.storage.ready_slices());
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn forget(&mut self) {
        self.key_bits = self.game.key_bits();
        self.algorithm.forget(&self.game, self.storage.ready_slices().table_words());
    }
}
