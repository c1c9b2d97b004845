//! The search for a move.

mod algorithm;
mod appraisal;
mod bounds;
mod calibration;
mod choice;
mod clock;
mod entry;
mod errors;
mod frame;
mod full_order;
mod history;
mod hunt;
mod iterations;
mod level;
mod lookahead;
mod objective;
mod options;
mod order;
mod pruning;
mod ranking;
mod remainder;
mod reordering;
mod results;
mod selection;
#[cfg(feature = "sharing")]
mod steering;
mod survey;
mod sweep;
mod transpositions;
mod turns;
mod variation;
mod visit;
mod walk;
mod window;

pub use clock::Clock;
pub use frame::EngineFrame;
pub use level::Level;
pub use options::{Driver, EngineOptions};
pub use ranking::{RankedMove, Ranking};

use core::mem::MaybeUninit;

use crate::{
    Choice, Game, IllegalMove, Limits, MarginBounds, Memory, Needs, Report, Search, Searcher,
    Status, Storage,
    lifecycle::Lifecycle,
    needs::Purpose,
    search::sealed::Sealed,
    searcher::{depth_first_methods, lifecycle_in_place, own_methods},
};
use algorithm::ScoredSearch;
use objective::Objective;
use variation::Expected;

/// An [`Engine`]'s memory, of a size fixed at compile time.
///
/// ```
/// use plybound::{Driver, Engine, EngineMemory, EngineOptions, Needs, games::connect4::Connect4};
///
/// const OPTIONS: EngineOptions = EngineOptions::new(Driver::Aspiration).nodes(20_000);
/// const NEEDS: Needs = Engine::<Connect4, _>::needs(Connect4::LIMITS, &OPTIONS);
/// const WORDS: usize = NEEDS.table_words(8 * 1024).unwrap();
/// type EightKibibytes = EngineMemory<Connect4, WORDS, { NEEDS.frames }, { NEEDS.moves }>;
/// ```
pub type EngineMemory<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> =
    Memory<EngineFrame<G>, <G as Game>::Move, WORDS, FRAMES, MOVES>;

/// Chooses moves by a scored search that deepens until its budget ends. It always holds a move,
/// and says when it has a proof.
///
/// ```
/// use plybound::{Engine, EngineMemory, EngineOptions, Notation};
/// use plybound::games::domineering::Domineering;
///
/// let board = <Domineering>::parse("6x6").unwrap();
/// let mut memory = EngineMemory::<_, 512, 18, 400>::new();
/// let mut engine = Engine::new(board, &mut memory, EngineOptions::default().nodes(500));
/// while let Some(mv) = engine.run().best_move {
///     engine.play(mv).unwrap();
/// }
/// ```
pub struct Engine<G: Game, S> {
    search: Lifecycle<G, S, ScoredSearch<G>>,
    /// On a microcontroller, the walk with or without its pruning. It is chosen where the options are
    /// given, so that a firmware whose options are constant and rule pruning out holds no code for it.
    /// A level does not rule it out, or a menu of levels would link both. Nor do the options of
    /// [`Searcher::new_in`], whose callers seldom know them at compile time.
    walk: Walk<Self>,
}

type Walk<E> = fn(&mut E, u32) -> Status;

impl<G: Game> Engine<G, ()> {
    /// The frames and move slots that a game with these [`limits`](Game::limits) needs, with room
    /// for the history that `options` asks for.
    pub const fn needs(limits: Limits, options: &EngineOptions) -> Needs {
        let history = if limits.is_endless() { options.history as usize } else { 0 };
        Needs::new::<EngineFrame<G>, G::Move>(limits, history, Purpose::Play)
    }
}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Engine<G, S> {
    /// A search of `game` that has done no work yet. It knows nothing of what `storage` held.
    #[cfg_attr(not(target_os = "none"), inline)]
    #[cfg_attr(target_os = "none", inline(always))]
    pub fn new(game: G, storage: S, options: EngineOptions) -> Self {
        let mut engine = Self {
            search: Lifecycle::new(game, storage, options),
            walk: Self::walk(options.prunes_at_full_strength()),
        };
        engine.search.begin();
        engine
    }

    /// As [`new`](Self::new), but built in `place`, such as a `static`, with no copy on the stack.
    #[inline(always)]
    pub fn new_in(
        place: &mut MaybeUninit<Self>,
        game: G,
        storage: S,
        options: EngineOptions,
    ) -> &mut Self {
        let walk = Self::walk(options.prunes_at_full_strength());
        let engine = place.write(Self { search: Lifecycle::new(game, storage, options), walk });
        engine.search.begin();
        engine
    }

    #[inline(always)]
    fn walk(may_prune: bool) -> Walk<Self> {
        if cfg!(not(target_os = "none")) {
            |engine, _| engine.search.status
        } else if may_prune {
            |engine, visits| engine.search.step(visits)
        } else {
            |engine, mut visits| {
                let Lifecycle { game, storage, algorithm, status, .. } = &mut engine.search;
                if status.is_running()
                    && let Some(mut memory) = storage.get_ready(&mut visits)
                {
                    *status = algorithm.run::<false>(game, &mut memory, visits);
                }
                *status
            }
        }
    }

    /// Makes at most `visits` visits, fewer if an iteration ends. Table hits, leaving a position, rating
    /// its moves and the table's upkeep count as visits. How the work is sliced changes nothing but the pauses.
    #[inline(never)]
    pub fn step(&mut self, visits: u32) -> Status {
        self.step_inlined(visits)
    }

    /// Steps until the search stops.
    pub fn run(&mut self) -> Choice<G::Move> {
        while self.step(u32::MAX).is_running() {}
        self.choice()
    }

    /// What is known so far.
    pub fn choice(&self) -> Choice<G::Move> {
        Choice::of(&self.search)
    }

    /// Hands `each` the line of play that the search expects, from the best move on, with the
    /// position in which each move is made. It can be read at any pause. The line comes from the
    /// table, so a small table may cut it short.
    pub fn variation(&mut self, each: impl FnMut(&G, G::Move)) {
        let (choice, ScoredSearch { walk, iterations, appraisal, .. }) =
            (self.choice(), &self.search.algorithm);
        let picked = iterations.challenger(walk).or(appraisal.picked).map(|(_, score)| score);
        let score = iterations.decisive_score().or(picked).or(iterations.score).unwrap_or(0);
        if let Some(first) = choice.best_move {
            let (proved, is_exact) = (choice.answer.proved().is_some(), iterations.is_exact());
            self.read_line(first, score, choice.depth, (proved, is_exact), each);
        }
    }

    fn read_line(
        &mut self,
        first: G::Move,
        score: i16,
        depth: Option<u16>,
        (proved, is_exact): (bool, bool),
        each: impl FnMut(&G, G::Move),
    ) {
        let Lifecycle { game, storage, algorithm: ScoredSearch { walk, .. }, .. } =
            &mut self.search;
        walk.at_root(game, &mut storage.slices(), |walk, game, memory| {
            let plies = match walk.objective(game).published(score).plies() {
                _ if walk.table.is_busy() => 1,
                None if is_exact && (score == 0 || game.margin().is_some()) => {
                    game.limits().plies()
                }
                distance => distance.or(depth).unwrap_or(1),
            };
            walk.variation(game, memory, Expected { first, score, plies, proved }, each);
        });
    }

    /// In a search for the [`margin`](Game::margin), asks next whether it is at least `target`, which
    /// is far cheaper than finding it. The search then goes on as usual, so stop stepping once
    /// [`Report::margin`] has the answer.
    ///
    /// This does nothing in the middle of an iteration, with a limit on the depth, or in an endless game.
    pub fn aim_at(&mut self, target: i32) {
        let Lifecycle { game, algorithm: ScoredSearch { walk, iterations, .. }, .. } =
            &mut self.search;
        if walk.objective(game) == Objective::Margin && walk.top == walk.root {
            iterations.aim_at(walk, MarginBounds::exactly(target).least);
            walk.stop_taking_turns(game);
        }
    }

    /// Shows `look` the root position, at any pause. The moves of the line in hand are taken back for
    /// it and played again, and the search goes on as it would have.
    ///
    /// ```
    /// use plybound::{Engine, EngineMemory, EngineOptions, games::connect4::Connect4};
    ///
    /// let memory = EngineMemory::<_, 512, 42, 294>::new();
    /// let mut engine = Engine::new(Connect4::START, memory, EngineOptions::default().first_depth(6));
    /// engine.step(100);
    /// assert_ne!(*engine.game(), Connect4::START);
    /// assert_eq!(engine.with_root(|root| *root), Connect4::START);
    /// ```
    pub fn with_root<T>(&mut self, look: impl FnOnce(&G) -> T) -> T {
        let Lifecycle { game, storage, algorithm, .. } = &mut self.search;
        algorithm.walk.at_root(game, &mut storage.ready_slices(), |_, root, _| look(root))
    }

    /// The root position; but in the middle of an iteration, the position where it paused. See
    /// [`with_root`](Self::with_root).
    pub fn game(&self) -> &G {
        &self.search.game
    }

    /// Plays a move at the root, either side's, and starts on the new position with a fresh budget.
    /// The table is kept, and the old position joins the history. A win that has been proved is read
    /// back from the table at once, so it is played however soon the next search is stopped. To keep this
    /// call short, a microcontroller leaves that to its first visits: one for each move, and no nodes.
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

    /// Starts again on the root with other options. The history is kept, and so is the table, whatever
    /// the budget, the level and the seed. It is emptied if the learning changes, if the engine turns
    /// from margins to distances or back, if it takes up or drops the game's scoreless key, or if it gains
    /// a `max_depth` while it holds no win.
    #[cfg_attr(target_os = "none", inline(always))]
    pub fn restart(&mut self, options: EngineOptions) {
        // The walk that can prune serves any options, so the other need not be linked for them.
        if options.prunes_at_full_strength() {
            self.walk = Self::walk(true);
        }
        self.search.restart(options);
    }

    /// Ends the search and gives back the root position and the memory.
    pub fn into_parts(self) -> (G, S) {
        self.search.into_parts()
    }
}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Search for Engine<G, S> {
    #[inline(always)]
    fn step_inlined(&mut self, visits: u32) -> Status {
        let visits = self.after_the_survey(visits);
        if cfg!(target_os = "none") { (self.walk)(self, visits) } else { self.search.step(visits) }
    }
}

impl<G: Game, S> Sealed for Engine<G, S> {}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Searcher for Engine<G, S> {
    type Game = G;
    type Options = EngineOptions;
    type Frame = EngineFrame<G>;
    type Storage = S;

    own_methods!();
    lifecycle_in_place!(walk: Self::walk(true));
    depth_first_methods!();

    fn needs_for(limits: Limits, options: &EngineOptions) -> Needs {
        Engine::<G, ()>::needs(limits, options)
    }

    fn report(&self) -> Report<G::Move> {
        self.choice()
    }

    fn variation(&mut self, each: impl FnMut(&G, G::Move)) {
        self.variation(each);
    }
}
