//! One interface to every search of a [`Game`], for programs that let their user choose.

use core::mem::MaybeUninit;

use crate::{
    Game, IllegalMove, Limits, Needs, Report, Search, Status, Storage,
    search::sealed,
    sharing::{OpenMoves, Steering},
};

/// The move type of a [`Searcher`]'s game.
type Move<S> = <<S as Searcher>::Game as Game>::Move;
type Undo<S> = <<S as Searcher>::Game as Game>::Undo;

/// What all searches of a [`Game`] have in common. Each method does what the search's own method
/// of that name does. It cannot be implemented outside this crate.
///
/// ```
/// use plybound::{Engine, EngineMemory, Notation, Searcher, Solver, SolverMemory, Verdict};
/// use plybound::games::domineering::Domineering;
///
/// fn verdict(mut search: impl Searcher) -> Option<Verdict> {
///     while search.step(100).is_running() {}
///     search.report().answer.proved()
/// }
///
/// let board = <Domineering>::parse("4x4").unwrap();
/// let solver = Solver::new(board, SolverMemory::<_, 64, 8, 128>::new(), Default::default());
/// let engine = Engine::new(board, EngineMemory::<_, 64, 8, 128>::new(), Default::default());
/// assert_eq!([verdict(solver), verdict(engine)], [Some(Verdict::Win); 2]);
/// ```
pub trait Searcher: Search + Sized + sealed::Sealed {
    /// The game that it searches.
    type Game: Game;
    /// Its method and budget.
    type Options: Copy;
    /// One ply of its memory.
    type Frame: Default;
    /// Its memory.
    type Storage: Storage<Self::Frame, Move<Self>>;

    /// The frames and move slots that a game with these [`limits`](Game::limits) needs.
    fn needs_for(limits: Limits, options: &Self::Options) -> Needs;

    /// A search of `game` that has done no work yet.
    fn new(game: Self::Game, storage: Self::Storage, options: Self::Options) -> Self;

    /// As [`new`](Self::new), but built in `place`, such as a `static`. `new` needs room on the stack for
    /// one or two copies of a search, which a microcontroller may not have.
    fn new_in(
        place: &mut MaybeUninit<Self>,
        game: Self::Game,
        storage: Self::Storage,
        options: Self::Options,
    ) -> &mut Self;

    /// Makes at most `visits` visits.
    fn step(&mut self, visits: u32) -> Status;

    /// What is known so far.
    fn report(&self) -> Report<Move<Self>>;

    /// Hands `each` the expected line of play, with the position in which each move is made. A
    /// search that keeps no line hands it nothing.
    fn variation(&mut self, each: impl FnMut(&Self::Game, Move<Self>)) {
        let _ = each;
    }

    /// Hands `each` the moves of every position that is open, from the root on. Only a depth-first
    /// search has any.
    #[doc(hidden)]
    fn open_moves(&mut self, each: impl FnMut(OpenMoves<'_, Move<Self>>)) {
        let _ = each;
    }

    /// The means to make it one of several searches of a position, if it is depth-first.
    #[doc(hidden)]
    fn steering(&mut self) -> Option<&mut dyn Steering> {
        None
    }

    /// The root position; but in the middle of an iteration, the position where it paused.
    fn game(&self) -> &Self::Game;

    /// Plays a move at the root, and starts on the new position with the table as it is.
    ///
    /// # Errors
    /// If the move is not legal. The search then starts again on the same position.
    fn play(&mut self, mv: Move<Self>) -> Result<Undo<Self>, IllegalMove>;

    /// Takes back the last [`play`](Self::play), and starts on that position in the same way.
    fn undo(&mut self, mv: Move<Self>, undo: Undo<Self>);

    /// Starts again on the root with other options.
    fn restart(&mut self, options: Self::Options);

    /// Ends the search and gives back the root position and the memory.
    fn into_parts(self) -> (Self::Game, Self::Storage);
}

/// [`Searcher::new_in`] for a search around a `Lifecycle`. It names any field that it has beside that.
macro_rules! lifecycle_in_place {
    ($($field:ident: $value:expr)?) => {
        #[inline(always)]
        fn new_in(
            place: &mut core::mem::MaybeUninit<Self>,
            game: G,
            storage: S,
            options: Self::Options,
        ) -> &mut Self {
            let placed = place.write(Self {
                search: Lifecycle::new(game, storage, options),
                $($field: $value)?
            });
            placed.search.begin();
            placed
        }
    };
}
pub(crate) use lifecycle_in_place;

/// The methods of [`Searcher`] that a search already has under the same name.
macro_rules! own_methods {
    () => {
        #[inline(always)]
        fn new(game: G, storage: S, options: Self::Options) -> Self {
            Self::new(game, storage, options)
        }

        fn step(&mut self, visits: u32) -> $crate::Status {
            self.step(visits)
        }

        fn game(&self) -> &G {
            self.game()
        }

        fn play(&mut self, mv: G::Move) -> Result<G::Undo, $crate::IllegalMove> {
            self.play(mv)
        }

        fn undo(&mut self, mv: G::Move, undo: G::Undo) {
            self.undo(mv, undo);
        }

        fn restart(&mut self, options: Self::Options) {
            self.restart(options);
        }

        fn into_parts(self) -> (G, S) {
            self.into_parts()
        }
    };
}
pub(crate) use own_methods;

/// The methods of [`Searcher`] that only a depth-first search has.
macro_rules! depth_first_methods {
    () => {
        #[cfg(feature = "sharing")]
        #[doc(hidden)]
        fn open_moves(&mut self, each: impl FnMut($crate::sharing::OpenMoves<'_, G::Move>)) {
            self.search.open_moves(each);
        }

        #[cfg(feature = "sharing")]
        #[doc(hidden)]
        fn steering(&mut self) -> Option<&mut dyn $crate::sharing::Steering> {
            Some(&mut self.search)
        }
    };
}
pub(crate) use depth_first_methods;
