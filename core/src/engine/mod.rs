//! The search for a move.

mod algorithm;
mod bounds;
mod entry;
mod frame;
mod iterations;
mod level;
mod objective;
mod options;
mod order;
mod variation;
mod visit;
mod walk;

pub use frame::EngineFrame;
pub use level::Level;
pub use options::{Driver, EngineOptions};

use crate::{
    Answer, Game, IllegalMove, Limits, MarginBounds, Memory, Needs, Report, Score, Search,
    Searcher, Stats, Status, Storage, Verdict,
    lifecycle::Lifecycle,
    searcher::{own_methods, sealed::Sealed},
};
use algorithm::ScoredSearch;
use objective::{Objective, margins_within};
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

/// An engine's results so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// Whether the search goes on, and if not why.
    pub status: Status,
    /// The move to play. `None` only if the game is over. It achieves a proved answer, and is worth
    /// `score`: an iteration changes the move only when it finishes.
    pub best_move: Option<M>,
    /// Unknown unless the search has seen the game to its end.
    pub answer: Answer,
    /// The score of the last finished iteration, or the win or loss that has been found. Until
    /// `plies` is set, such a game may end sooner than the score says. In a search for the margin,
    /// every win is [`Score::SLOW_WIN`].
    pub score: Option<Score>,
    /// The length of the game under best play, once a win or a loss is proved to take exactly so
    /// long. `best_move` then makes the shortest win or the longest loss. Hashed keys prove nothing:
    /// with them, read the length from `score`.
    pub plies: Option<u16>,
    /// What is proved of the final [`margin`](Game::margin). Once that is exact, `best_move` achieves
    /// it; under [`Driver::Margin`] it always achieves the lower bound.
    pub margin: MarginBounds,
    /// The depth of the last finished iteration.
    pub depth: Option<u16>,
    /// The cost.
    pub stats: Stats,
}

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
}

impl<G: Game> Engine<G, ()> {
    /// The frames and move slots that a game with these [`limits`](Game::limits) needs, with room
    /// for the history that `options` asks for.
    pub const fn needs(limits: Limits, options: &EngineOptions) -> Needs {
        let history = if limits.is_endless() { options.history as usize } else { 0 };
        Needs::new::<EngineFrame<G>, G::Move>(limits, history)
    }
}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Engine<G, S> {
    /// A search of `game` that has done no work yet. It knows nothing of what `storage` held.
    pub fn new(game: G, storage: S, options: EngineOptions) -> Self {
        let mut engine = Self { search: Lifecycle::new(game, storage, options) };
        engine.search.begin();
        engine
    }

    /// Makes at most `visits` visits, fewer if an iteration ends. Table hits, and clearing and
    /// growing the table, count as visits. How the work is sliced changes nothing but the pauses.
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
        let ScoredSearch { walk, iterations, fallback } = &self.search.algorithm;
        let objective = walk.objective(self.game());
        let mut margin = MarginBounds::UNKNOWN;
        if objective == Objective::Margin && self.search.exact_keys {
            margin = margins_within(iterations.proved);
        }
        let decided = iterations.decisive_score().map(|score| objective.published(score));
        let verdict = decided.map(|score| score.decision().unwrap_or(Verdict::Draw));
        let best_move = match verdict {
            _ if margin.lower().is_some() && walk.options.driver == Driver::Margin => {
                iterations.proved_move
            }
            // Until a loss's length is proved, its lower bound is too weak to choose by.
            Some(Verdict::Loss) if !iterations.is_exact() => walk.pv_move,
            Some(_) => iterations.proved_move,
            None => iterations.scoring_move.or(walk.pv_move),
        };
        Choice {
            status: self.search.status,
            best_move: best_move.or(*fallback),
            answer: verdict.map_or(Answer::Unknown, |v| Answer::forced(v, self.search.exact_keys)),
            score: decided.or(iterations.score.map(|score| objective.published(score))),
            plies: decided
                .filter(|_| iterations.is_exact() && self.search.exact_keys)
                .and_then(Score::plies),
            margin,
            depth: iterations.depth,
            stats: walk.table.stats(walk.nodes, walk.table_hits),
        }
    }

    /// Hands `each` the line of play that the search expects, from the best move on, with the
    /// position in which each move is made. The line is read from the table, so a small table may
    /// cut it short. In the middle of an iteration there is none.
    pub fn variation(&mut self, each: impl FnMut(&G, G::Move)) {
        let choice = self.choice();
        let Lifecycle { game, storage, algorithm: ScoredSearch { walk, iterations, .. }, .. } =
            &mut self.search;
        let Some(first) = choice.best_move.filter(|_| walk.top == walk.root) else {
            return;
        };
        let by_margin = walk.objective(game) == Objective::Margin;
        let plies = match choice.score {
            _ if walk.table.is_busy() => 1,
            _ if by_margin && iterations.is_exact() => game.limits().plies(),
            Some(_) if choice.answer.verdict() == Some(Verdict::Draw) => game.limits().plies(),
            Some(score) => score.plies().or(choice.depth).unwrap_or(1),
            None => 1,
        };
        let score = choice.score.map_or(0, |score| score.0);
        let mut line = Expected { first, score, plies, proved: choice.answer.proved().is_some() };
        if by_margin {
            line.score = iterations.decisive_score().or(iterations.score).unwrap_or(0);
        }
        walk.variation(game, &mut storage.slices(), line, each);
    }

    /// In a search for the [`margin`](Game::margin), asks next whether it is at least `target`, which
    /// is far cheaper than finding it. The search then goes on as usual, so stop stepping once
    /// [`Choice::margin`] has the answer.
    ///
    /// This does nothing in the middle of an iteration, with a limit on the depth, or in an endless game.
    pub fn aim_at(&mut self, target: i32) {
        let Lifecycle { game, algorithm: ScoredSearch { walk, iterations, .. }, .. } =
            &mut self.search;
        if walk.objective(game) == Objective::Margin && walk.top == walk.root {
            iterations.aim_at(walk, MarginBounds::exactly(target).least);
        }
    }

    /// The root position; but in the middle of an iteration, the position where it paused.
    pub fn game(&self) -> &G {
        &self.search.game
    }

    /// Plays a move at the root, either side's, and starts on the new position with a fresh budget.
    /// The table is kept, and the old position joins the history.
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

    /// Starts again on the root with other options. The history is kept, and so is the table
    /// unless the level, the seed, the learning or the presence of a depth limit changes, or it turns from margins
    /// to distances or back.
    pub fn restart(&mut self, options: EngineOptions) {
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
        self.search.step(visits)
    }
}

impl<G: Game, S> Sealed for Engine<G, S> {}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Searcher for Engine<G, S> {
    type Game = G;
    type Options = EngineOptions;
    type Frame = EngineFrame<G>;
    type Storage = S;

    own_methods!();

    fn needs_for(limits: Limits, options: &EngineOptions) -> Needs {
        Engine::<G, ()>::needs(limits, options)
    }

    fn report(&self) -> Report<G::Move> {
        let Choice { status, best_move, answer, score, plies, margin, depth, stats } =
            self.choice();
        Report { score, plies, margin, depth, ..Report::new(status, answer, best_move, stats) }
    }

    fn variation(&mut self, each: impl FnMut(&G, G::Move)) {
        self.variation(each);
    }
}
