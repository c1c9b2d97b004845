//! The search for a verdict.

mod driver;
mod entry;
mod frame;
pub mod horizon;
mod options;
mod report;
mod visit;
mod walk;

pub use frame::SolverFrame;
pub use options::{Method, SolverOptions};
pub use report::{Certificate, Solution, Witness};

use core::mem::discriminant;

use crate::{
    Answer, Game, IllegalMove, Limits, Memory, Needs, Search, Status, Storage, Verdict,
    game::{find_move, is_legal},
    search::{Next, Pause},
};
use driver::Driver;
use walk::Walk;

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
    game: G,
    storage: S,
    walk: Walk<G>,
    driver: Driver<G::Move>,
    status: Status,
    exact_keys: bool,
    key_bits: u32,
}

impl<G: Game> Solver<G, ()> {
    /// The frames and move slots that a game with these [`limits`](Game::limits) needs.
    pub const fn needs(limits: Limits) -> Needs {
        Needs::new::<SolverFrame<G>, G::Move>(limits, 0)
    }
}

impl<G: Game, S: Storage<SolverFrame<G>, G::Move>> Solver<G, S> {
    /// A search of `game` that has done no work yet. It knows nothing of what `storage` held.
    pub fn new(game: G, mut storage: S, options: SolverOptions<G>) -> Self {
        let mut solver = Self {
            walk: Walk::new(&game, storage.slices().table.len(), options),
            driver: Driver::new(game.mover()),
            status: Status::Running,
            exact_keys: game.key_is_exact(),
            key_bits: game.key_bits(),
            game,
            storage,
        };
        solver.begin();
        solver
    }

    /// Makes at most `visits` visits, fewer if an iteration ends. Table hits, and clearing and
    /// growing the table, count as visits. How the work is sliced changes nothing but the pauses.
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
        let (driver, walk) = (&self.driver, &self.walk);
        let iterates = !matches!(walk.options.method, Method::Exact);
        let (answer, best_move) = match (driver.certificate.bounds().verdict(), driver.last) {
            (Some(verdict), last) => {
                let any_move = last.and_then(|last| last.mv).or(walk.root_move);
                let mv = if verdict == Verdict::Loss { any_move } else { driver.secured_move };
                (Answer::forced(verdict, self.exact_keys), mv)
            }
            (None, Some(last)) if iterates => (Answer::Guess(last.verdict), last.mv),
            (None, _) => (Answer::Unknown, walk.root_move),
        };
        let certified = iterates && self.exact_keys;
        Solution {
            status: self.status,
            answer,
            best_move,
            depth: driver.last.filter(|_| iterates).map(|last| last.depth),
            certificate: if certified { driver.certificate } else { Certificate::default() },
            stats: walk.table.stats(walk.nodes, walk.table_hits),
        }
    }

    /// The root position; but in the middle of an iteration, the position where it paused.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Plays a move at the root and starts on the new position, with a fresh budget and the table
    /// as it is.
    ///
    /// # Errors
    /// If the move is not legal. The search then starts again on the same position.
    pub fn play(&mut self, mv: G::Move) -> Result<G::Undo, IllegalMove> {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        let undo = is_legal(&self.game, mv).then(|| self.game.play(mv));
        self.begin();
        undo.ok_or(IllegalMove)
    }

    /// Takes back the last [`play`](Self::play), and starts on that position in the same way.
    pub fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        self.game.undo(mv, undo);
        self.begin();
    }

    /// Starts again on the root with other options. The table is kept if the method is the same,
    /// and is not a cut, whose guesses may have changed.
    pub fn restart(&mut self, options: SolverOptions<G>) {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        let before = core::mem::replace(&mut self.walk.options, options);
        if discriminant(&before.method) != discriminant(&options.method)
            || matches!(options.method, Method::Cut { .. })
        {
            self.forget();
        }
        self.begin();
    }

    /// Ends the search and gives back the root position and the memory.
    pub fn into_parts(mut self) -> (G, S) {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        (self.game, self.storage)
    }

    fn begin(&mut self) {
        let options = self.walk.options;
        if self.key_bits != self.game.key_bits() || (options.method.deepens() && !options.keep) {
            self.forget();
        }
        let walk = &mut self.walk;
        walk.table.age();
        (walk.nodes, walk.table_hits, walk.table.evictions, walk.ran_out) = (0, 0, 0, false);
        self.status = Status::Running;
        self.driver = Driver::new(self.game.mover());
        let depth = if let Method::Cut { depth, .. } = options.method { depth } else { 0 };
        self.driver.begin_iteration(walk, depth);
    }

    fn forget(&mut self) {
        let evictions = self.walk.table.evictions;
        let words = self.storage.slices().table.len();
        self.key_bits = self.game.key_bits();
        self.walk.table = Walk::empty_table(&self.game, words, &self.walk.options);
        self.walk.table.evictions = evictions;
    }

    fn stop(&mut self, status: Status) {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        self.status = status;
        // A loss shown by static knowledge has looked at no move, and any will do.
        if self.driver.certificate.bounds().verdict() == Some(Verdict::Loss) {
            self.walk.root_move = self.walk.root_move.or_else(|| find_move(&self.game, None));
        }
    }
}

impl<G: Game, S: Storage<SolverFrame<G>, G::Move>> Search for Solver<G, S> {
    #[inline(always)]
    fn step_inlined(&mut self, mut visits: u32) -> Status {
        while self.status.is_running() {
            let mut memory = self.storage.slices();
            let next = match self.walk.run(&mut self.game, &mut memory, &mut visits) {
                Pause::Sliced => break,
                Pause::Stopped(status) => Next::Stop(status),
                Pause::Done(found) => {
                    self.driver.absorb(&mut self.walk, found, memory.frames.len())
                }
            };
            match next {
                Next::Pass => {}
                Next::Stop(status) => self.stop(status),
                Next::Iteration => {
                    if !self.walk.options.keep {
                        self.forget();
                    }
                    break;
                }
            }
        }
        self.status
    }
}
