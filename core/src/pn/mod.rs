//! The proof-number search.

mod entry;
mod frame;
mod numbers;
mod options;
mod passes;
mod visit;
mod walk;

pub use frame::PnFrame;
pub use options::PnOptions;

use crate::{
    Answer, Bounds, Game, IllegalMove, Limits, Memory, Needs, Report, Search, Searcher, Status,
    Storage, Verdict,
    lifecycle::Lifecycle,
    needs::Purpose,
    search::sealed::Sealed,
    searcher::{lifecycle_in_place, own_methods},
};
use passes::Passes;

/// A [`PnSolver`]'s memory, of a size fixed at compile time. Each move takes two slots.
pub type PnMemory<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> =
    Memory<PnFrame<G>, <G as Game>::Move, WORDS, FRAMES, MOVES>;

/// Finds a position's verdict by proof numbers: it always works on the line that leaves the least
/// to prove, however deep that is.
///
/// That suits wins by force in games too large to solve, such as mates in chess. The win that it
/// finds need not be the shortest. To solve a whole game, a [`Solver`](crate::Solver) is usually
/// faster. It is guided by [`move_count`](Game::move_count) and [`evaluate`](Game::evaluate).
///
/// ```
/// use plybound::{Answer, Notation, PnMemory, PnOptions, PnSolver, Verdict};
/// use plybound::games::domineering::Domineering;
///
/// let board = <Domineering>::parse("5x5").unwrap();
/// let mut memory = PnMemory::<_, 256, 12, 512>::new();
/// let mut solver = PnSolver::new(board, &mut memory, PnOptions::default());
/// while solver.step(100).is_running() {
///     // Draw a frame, feed the watchdog.
/// }
/// assert_eq!(solver.report().answer, Answer::Proved(Verdict::Loss));
/// ```
pub struct PnSolver<G: Game, S> {
    search: Lifecycle<G, S, Passes<G>>,
}

impl<G: Game> PnSolver<G, ()> {
    /// The frames and move slots that a game with these [`limits`](Game::limits) needs.
    pub const fn needs(limits: Limits) -> Needs {
        Needs::new::<PnFrame<G>, G::Move>(limits, 0, Purpose::Proof).doubled()
    }
}

impl<G: Game, S: Storage<PnFrame<G>, G::Move>> PnSolver<G, S> {
    /// A search of `game` that has done no work yet. It knows nothing of what `storage` held.
    pub fn new(game: G, storage: S, options: PnOptions) -> Self {
        let mut solver = Self { search: Lifecycle::new(game, storage, options) };
        solver.search.begin();
        solver
    }

    /// Makes at most `visits` visits. Table hits, leaving a position, and clearing and growing the
    /// table count as visits. How the work is sliced changes nothing but the pauses.
    #[inline(never)]
    pub fn step(&mut self, visits: u32) -> Status {
        self.step_inlined(visits)
    }

    /// Steps until the search stops.
    pub fn run(&mut self) -> Report<G::Move> {
        while self.step(u32::MAX).is_running() {}
        self.report()
    }

    /// What is known so far. The move achieves the verdict, and until there is one it is the move
    /// being searched.
    pub fn report(&self) -> Report<G::Move> {
        let Lifecycle { algorithm: Passes { walk, proved }, status, exact_keys, .. } = &self.search;
        let answer = proved.verdict().map_or(Answer::Unknown, |it| Answer::forced(it, *exact_keys));
        Report::new(*status, answer, walk.root_move, walk.table.stats(walk.nodes, walk.table_hits))
    }

    /// What has been shown of the mover's verdict: proved, if the game's keys are exact. The
    /// reported move achieves the lower bound.
    pub fn bounds(&self) -> Bounds {
        self.search.algorithm.proved
    }

    /// The move by which the attacker wins from [`game`](Self::game), if the last visit found one.
    ///
    /// Where positions repeat, moves that each keep a win can go round in a circle. To get a strategy
    /// that cannot, step one visit at a time from an empty table, and keep the first move that this
    /// gives for each position. It leaves out only the moves given to
    /// [`Candidates::wins`](crate::Candidates::wins).
    pub fn winning_move(&mut self) -> Option<G::Move> {
        let (walk, memory) = (&self.search.algorithm.walk, self.search.storage.slices());
        let frame = memory.frames.get(walk.open.wrapping_sub(1))?;
        let has_won = frame.link.mover == walk.attacker && frame.best == Verdict::Win;
        frame.link.current(memory.moves, walk.stacked).filter(|_| has_won)
    }

    /// The root position; but while the search runs, the position where it paused.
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

    /// Starts again on the root with other options, and the table as it is.
    pub fn restart(&mut self, options: PnOptions) {
        self.search.restart(options);
    }

    /// Ends the search and gives back the root position and the memory.
    pub fn into_parts(self) -> (G, S) {
        self.search.into_parts()
    }
}

impl<G: Game, S: Storage<PnFrame<G>, G::Move>> Search for PnSolver<G, S> {
    #[inline(always)]
    fn step_inlined(&mut self, visits: u32) -> Status {
        self.search.step(visits)
    }
}

impl<G: Game, S> Sealed for PnSolver<G, S> {}

impl<G: Game, S: Storage<PnFrame<G>, G::Move>> Searcher for PnSolver<G, S> {
    type Game = G;
    type Options = PnOptions;
    type Frame = PnFrame<G>;
    type Storage = S;

    own_methods!();
    lifecycle_in_place!();

    fn needs_for(limits: Limits, _: &PnOptions) -> Needs {
        PnSolver::<G, ()>::needs(limits)
    }

    fn report(&self) -> Report<G::Move> {
        self.report()
    }
}
