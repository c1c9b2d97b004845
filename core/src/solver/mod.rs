//! The search for a verdict.

mod algorithm;
mod entry;
mod frame;
pub mod horizon;
mod iterations;
mod options;
mod ordering;
#[cfg(feature = "sharing")]
mod steering;
mod visit;
mod walk;

pub use frame::SolverFrame;
pub use options::{Method, SolverOptions};

use crate::{
    Answer, Certificate, Game, IllegalMove, Limits, Memory, Needs, Report, Search, Searcher,
    Solution, Status, Storage, Verdict,
    lifecycle::Lifecycle,
    needs::Purpose,
    search::sealed::Sealed,
    searcher::{depth_first_methods, lifecycle_in_place, own_methods},
};
use algorithm::VerdictSearch;

/// A [`Solver`]'s memory, of a size fixed at compile time.
///
/// ```
/// use plybound::{Needs, Solver, SolverMemory, games::connect4::Connect4};
///
/// const NEEDS: Needs = Solver::<Connect4, _>::needs(Connect4::LIMITS);
/// const WORDS: usize = NEEDS.table_words(8 * 1024).unwrap();
/// type EightKibibytes = SolverMemory<Connect4, WORDS, { NEEDS.frames }, { NEEDS.moves }>;
/// ```
pub type SolverMemory<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> =
    Memory<SolverFrame<G>, <G as Game>::Move, WORDS, FRAMES, MOVES>;

/// Finds out whether a position is won, drawn or lost, and by which move.
///
/// ```
/// use plybound::{Answer, Notation, Solver, SolverMemory, SolverOptions, Verdict};
/// use plybound::games::domineering::Domineering;
///
/// let board = <Domineering>::parse("5x5").unwrap();
/// let mut memory = SolverMemory::<_, 256, 12, 256>::new();
/// let mut solver = Solver::new(board, &mut memory, SolverOptions::default());
/// while solver.step(100).is_running() {
///     // Draw a frame, feed the watchdog.
/// }
/// assert_eq!(solver.solution().answer, Answer::Proved(Verdict::Loss));
/// ```
pub struct Solver<G: Game, S> {
    search: Lifecycle<G, S, VerdictSearch<G>>,
}

impl<G: Game> Solver<G, ()> {
    /// The frames and move slots that a game with these [`limits`](Game::limits) needs.
    pub const fn needs(limits: Limits) -> Needs {
        Needs::new::<SolverFrame<G>, G::Move>(limits, 0, Purpose::Proof)
    }
}

impl<G: Game, S: Storage<SolverFrame<G>, G::Move>> Solver<G, S> {
    /// A search of `game` that has done no work yet. It knows nothing of what `storage` held.
    pub fn new(game: G, storage: S, options: SolverOptions<G>) -> Self {
        let mut solver = Self { search: Lifecycle::new(game, storage, options) };
        solver.search.begin();
        solver
    }

    /// Makes at most `visits` visits, fewer if an iteration ends or the game
    /// [is still ordering](Game::is_still_ordering). A position that the table answers is a visit
    /// unless its parent's visit looked it up, and so is clearing or growing the table.
    /// How the work is sliced changes nothing but the pauses.
    #[inline(never)]
    pub fn step(&mut self, visits: u32) -> Status {
        self.step_inlined(visits)
    }

    /// Steps until the search stops.
    pub fn run(&mut self) -> Solution<G::Move> {
        while self.step(u32::MAX).is_running() {}
        self.solution()
    }

    /// What is known so far.
    pub fn solution(&self) -> Solution<G::Move> {
        self.findings()
    }

    fn findings<Depth: Copy + From<u8>>(&self) -> Report<G::Move, Depth> {
        let VerdictSearch { walk, iterations } = &self.search.algorithm;
        let iterates = !matches!(walk.options.method, Method::Exact);
        let (answer, best_move) = match (iterations.certificate.bounds().verdict(), iterations.last)
        {
            (Some(verdict), last) => {
                let any_move = last.and_then(|last| last.mv).or(walk.root_move);
                let mv = if verdict == Verdict::Loss { any_move } else { iterations.secured_move };
                (Answer::forced(verdict, self.search.exact_keys), mv)
            }
            (None, Some(last)) if iterates => (Answer::Guess(last.verdict), last.mv),
            (None, _) => (Answer::Unknown, walk.root_move),
        };
        let certified = iterates && self.search.exact_keys;
        let depth = iterations.last.filter(|_| iterates).map(|last| last.depth.into());
        let stats = walk.table.stats(walk.nodes, walk.table_hits);
        Report {
            depth,
            finished_depth: depth,
            certificate: if certified { iterations.certificate } else { Certificate::default() },
            ..Report::new(self.search.status, answer, best_move, stats)
        }
    }

    /// The root position; but in the middle of an iteration, the position where it paused.
    pub fn game(&self) -> &G {
        &self.search.game
    }

    /// Plays a move at the root and starts on the new position, with a fresh budget and the table
    /// as it is.
    ///
    /// # Errors
    /// If the move is not legal. The search then starts again on the same position.
    pub fn play(&mut self, mv: G::Move) -> Result<G::Undo, IllegalMove> {
        self.search.play(mv)
    }

    /// Takes back the last [`play`](Self::play), and starts on that position in the same way.
    pub fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.search.undo(mv, undo);
    }

    /// Starts again on the root with other options. The table is kept if the method and the
    /// learning are the same, and it is not a cut, whose guesses may have changed.
    pub fn restart(&mut self, options: SolverOptions<G>) {
        self.search.restart(options);
    }

    /// Ends the search and gives back the root position and the memory.
    pub fn into_parts(self) -> (G, S) {
        self.search.into_parts()
    }
}

impl<G: Game, S: Storage<SolverFrame<G>, G::Move>> Search for Solver<G, S> {
    #[inline(always)]
    fn step_inlined(&mut self, visits: u32) -> Status {
        self.search.step(visits)
    }
}

impl<G: Game, S> Sealed for Solver<G, S> {}

impl<G: Game, S: Storage<SolverFrame<G>, G::Move>> Searcher for Solver<G, S> {
    type Game = G;
    type Options = SolverOptions<G>;
    type Frame = SolverFrame<G>;
    type Storage = S;

    own_methods!();
    lifecycle_in_place!();
    depth_first_methods!();

    fn needs_for(limits: Limits, _: &SolverOptions<G>) -> Needs {
        Solver::<G, ()>::needs(limits)
    }

    fn report(&self) -> Report<G::Move> {
        self.findings()
    }
}
