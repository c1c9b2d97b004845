//! The Monte Carlo search of a [`Tabletop`].

use core::mem::MaybeUninit;

use super::{
    MonteCarloOptions, PlayoutFrame, SampledMove, Tabletop,
    dealt::Dealt,
    walk::{Phase, Walk},
    world::World,
};
use crate::{Limits, Memory, Needs, Search, Stability, Stats, Status, Storage, needs::Purpose};

/// A [`TabletopSearch`]'s memory, sized as [`MonteCarloMemory`](crate::MonteCarloMemory) is.
pub type TabletopMemory<T, const WORDS: usize, const FRAMES: usize, const MOVES: usize> =
    Memory<PlayoutFrame<<T as Tabletop>::Move>, <T as Tabletop>::Move, WORDS, FRAMES, MOVES>;

/// What a [`TabletopSearch`] has found so far. It is always a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Advice<M> {
    /// Whether the search goes on, and if not why.
    pub status: Status,
    /// The move to play. `None` only if there is none.
    pub best_move: Option<M>,
    /// The mean [`reward`](Tabletop::reward) of that move's playouts, in hundredths.
    pub reward: Option<i32>,
    /// The playouts that it has finished for this view.
    pub playouts: u32,
    /// How likely more thought is to change the move.
    pub stability: Stability,
    /// The cost.
    pub stats: Stats,
}

/// Chooses moves in a game with dice, hidden cards or up to eight players, by the walk of a
/// [`MonteCarlo`](crate::MonteCarlo). Every playout starts from a new deal. See [`Tabletop`] for an example.
pub struct TabletopSearch<T: Tabletop, S> {
    walk: Walk<Dealt<T>>,
    storage: S,
    /// The player whose view it searches.
    seat: u8,
}

impl<T: Tabletop> TabletopSearch<T, ()> {
    /// The frames and move slots for a game within these `limits`. It plays with fewer too: it then
    /// learns only from the start of each playout, and reads a long list a stretch at a time.
    pub const fn needs(limits: Limits) -> Needs {
        let one_list = limits.with_stacked_moves(limits.moves() as u32);
        Needs::new::<PlayoutFrame<T::Move>, T::Move>(one_list, 0, Purpose::Tree)
    }
}

impl<T: Tabletop, S: Storage<PlayoutFrame<T::Move>, T::Move>> TabletopSearch<T, S> {
    /// A search of `view` that has done no work yet. It knows nothing of what `storage` held.
    #[inline]
    pub fn new(view: T::View, storage: S, options: MonteCarloOptions) -> Self {
        let mut search = Self { walk: Walk::new(Dealt::new(view), options), storage, seat: 0 };
        search.begin();
        search
    }

    /// As [`new`](Self::new), but built in `place`, such as a `static`, to spare a small stack.
    #[inline(always)]
    pub fn new_in(
        place: &mut MaybeUninit<Self>,
        view: T::View,
        storage: S,
        options: MonteCarloOptions,
    ) -> &mut Self {
        let walk = Walk::new(Dealt::new(view), options);
        let search = place.write(Self { walk, storage, seat: 0 });
        search.begin();
        search
    }

    fn begin(&mut self) {
        self.walk.world.deal();
        let seat = self.walk.world.mover();
        if core::mem::replace(&mut self.seat, seat) != seat {
            self.walk.forget();
            self.walk.world.forget_scale();
        }
        self.walk.begin(&mut self.storage);
    }

    /// Starts on another view, with a fresh budget. It keeps what it has learned of each move only
    /// if the same player is to move, since that could give away another's cards.
    pub fn start(&mut self, view: T::View) {
        self.walk.rewind(&mut self.storage);
        self.walk.move_root(&mut self.storage, None);
        let world = &mut self.walk.world;
        (world.view, world.turn) = (view, world.turn.wrapping_add(1));
        self.begin();
    }

    /// As [`MonteCarlo::step`](crate::MonteCarlo::step).
    pub fn step(&mut self, visits: u32) -> Status {
        self.walk.step(&mut self.storage, visits)
    }

    /// Steps until the search stops, which takes a budget or a level.
    pub fn run(&mut self) -> Advice<T::Move> {
        while self.step(u32::MAX).is_running() {}
        self.advice()
    }

    /// What is known so far.
    pub fn advice(&self) -> Advice<T::Move> {
        let Walk { world, summary, status, playouts, .. } = &self.walk;
        Advice {
            status: *status,
            best_move: summary.best_move,
            reward: summary.mean().map(|mean| world.published(mean)),
            playouts: *playouts,
            stability: self.walk.stability(),
            stats: self.walk.stats(),
        }
    }

    /// As [`MonteCarlo::rank`](crate::MonteCarlo::rank).
    pub fn rank(&mut self, list: &mut [Option<SampledMove<T::Move>>]) {
        while self.walk.phase == Phase::Rescaling {
            self.walk.step(&mut self.storage, 1);
        }
        self.walk.rank(&self.walk.memory(&mut self.storage), false, list);
    }

    /// The view that it searches.
    pub fn view(&self) -> &T::View {
        &self.walk.world.view
    }

    /// As [`MonteCarlo::restart`](crate::MonteCarlo::restart).
    pub fn restart(&mut self, options: MonteCarloOptions) {
        self.walk.restart(&mut self.storage, options);
    }

    /// Ends the search and gives back the view and the memory.
    pub fn into_parts(self) -> (T::View, S) {
        (self.walk.world.view, self.storage)
    }
}

impl<T: Tabletop, S: Storage<PlayoutFrame<T::Move>, T::Move>> Search for TabletopSearch<T, S> {
    #[inline(always)]
    fn step_inlined(&mut self, visits: u32) -> Status {
        self.walk.step_inlined(&mut self.storage, visits)
    }
}
