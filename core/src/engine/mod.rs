//! The search for a move.

mod driver;
mod entry;
mod frame;
mod level;
mod options;
mod order;
mod range;
mod variation;
mod visit;
mod walk;

pub use frame::EngineFrame;
pub use level::Level;
pub use options::{Driver, EngineOptions};

use crate::{
    Answer, Game, IllegalMove, Limits, Memory, Needs, Score, Search, Stats, Status, Storage,
    Verdict,
    game::{find_move, is_legal},
    line::Link,
    search::{Next, Pause},
};
use driver::Progress;
use variation::Expected;
use walk::Walk;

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

/// An engine's findings so far.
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
    /// `plies` is set, such a game may end sooner than the score says.
    pub score: Option<Score>,
    /// The length of the game under best play, once a win or a loss is proved to take exactly so
    /// long. `best_move` then makes the shortest win or the longest loss. Hashed keys prove nothing:
    /// with them, read the length from `score`.
    pub plies: Option<u16>,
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
    game: G,
    storage: S,
    walk: Walk<G>,
    progress: Progress<G::Move>,
    /// Played if the budget ends before any move has been searched.
    fallback: Option<G::Move>,
    status: Status,
    exact_keys: bool,
    key_bits: u32,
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
    pub fn new(game: G, mut storage: S, options: EngineOptions) -> Self {
        let mut engine = Self {
            walk: Walk::new(&game, storage.slices().table.len(), options),
            progress: Progress::new(game.limits()),
            fallback: None,
            status: Status::Running,
            exact_keys: game.key_is_exact(),
            key_bits: game.key_bits(),
            game,
            storage,
        };
        engine.begin();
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
        let (progress, walk) = (&self.progress, &self.walk);
        let decided = progress.decisive_score().map(Score);
        let verdict = decided.map(|score| score.decision().unwrap_or(Verdict::Draw));
        let best_move = match verdict {
            // Until a loss's length is proved, its lower bound is too weak to choose by.
            Some(Verdict::Loss) if !progress.is_exact() => walk.leader,
            Some(_) => progress.proved_move,
            None => progress.scoring_move.or(walk.leader),
        };
        Choice {
            status: self.status,
            best_move: best_move.or(self.fallback),
            answer: verdict.map_or(Answer::Unknown, |v| Answer::forced(v, self.exact_keys)),
            score: decided.or(progress.score.map(Score)),
            plies: decided
                .filter(|_| progress.is_exact() && self.exact_keys)
                .and_then(Score::plies),
            depth: progress.depth,
            stats: walk.table.stats(walk.nodes, walk.table_hits),
        }
    }

    /// Hands `each` the line of play that the search expects, from the best move on, with the
    /// position in which each move is made. The line is read from the table, so a small table may
    /// cut it short. In the middle of an iteration there is none.
    pub fn variation(&mut self, each: impl FnMut(&G, G::Move)) {
        let choice = self.choice();
        let Some(first) = choice.best_move.filter(|_| self.walk.top == self.walk.root) else {
            return;
        };
        let plies = match choice.score {
            _ if self.walk.table.is_busy() => 1,
            Some(_) if choice.answer.verdict() == Some(Verdict::Draw) => self.game.limits().plies(),
            Some(score) => score.plies().or(choice.depth).unwrap_or(1),
            None => 1,
        };
        let score = choice.score.map_or(0, |score| score.0);
        let line = Expected { first, score, plies, proved: choice.answer.proved().is_some() };
        self.walk.variation(&mut self.game, &mut self.storage.slices(), line, each);
    }

    /// The root position; but in the middle of an iteration, the position where it paused.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Plays a move at the root, either side's, and starts on the new position with a fresh budget.
    /// The table is kept, and the old position joins the history.
    ///
    /// # Errors
    /// If the move is not legal. The search then starts again on the same position.
    pub fn play(&mut self, mv: G::Move) -> Result<G::Undo, IllegalMove> {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        let undo = is_legal(&self.game, mv).then(|| {
            self.record_root();
            self.game.play(mv)
        });
        self.begin();
        undo.ok_or(IllegalMove)
    }

    /// Takes back the last [`play`](Self::play), and starts on that position in the same way.
    pub fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        self.game.undo(mv, undo);
        self.walk.root = self.walk.root.saturating_sub(1);
        self.begin();
    }

    /// Starts again on the root with other options. The history is kept, and so is the table
    /// unless the level, the seed or the presence of a depth limit changes.
    pub fn restart(&mut self, options: EngineOptions) {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        if !options.shares_table_with(&self.walk.options) {
            self.forget();
        }
        self.walk.options = options;
        self.begin();
    }

    /// Ends the search and gives back the root position and the memory.
    pub fn into_parts(mut self) -> (G, S) {
        self.walk.rewind(&mut self.game, &mut self.storage.slices());
        (self.game, self.storage)
    }

    /// Adds the root to the history, in the frames below it, dropping the oldest if they are full.
    fn record_root(&mut self) {
        if !self.game.limits().is_endless() {
            return;
        }
        let frames = self.storage.slices().frames;
        let room =
            usize::from(self.walk.options.history.min(Limits::MAX_PLIES)).min(frames.len() / 2);
        let Some(history) = frames.get_mut(..=self.walk.root) else { return };
        if let Some(newest) = history.last_mut() {
            let game = &self.game;
            newest.link = Link::new(game.canonical_key(), game.mover(), game.may_repeat(), 0, 0);
        }
        if self.walk.root < room {
            self.walk.root += 1;
        } else if let Some((mut older, rest)) = history.split_first_mut() {
            for newer in rest {
                core::mem::swap(older, newer);
                older = newer;
            }
        }
    }

    fn begin(&mut self) {
        if self.key_bits != self.game.key_bits() {
            self.forget();
        }
        let walk = &mut self.walk;
        walk.table.age();
        (walk.nodes, walk.table_hits, walk.table.evictions, walk.ran_out) = (0, 0, 0, false);
        (walk.leader, walk.floor_move, walk.top) = (None, None, walk.root);
        walk.strict = walk.options.depth_limit().is_some();
        let frames = self.storage.slices().frames;
        frames.iter_mut().for_each(|frame| frame.killer = None);

        self.fallback = find_move(&self.game, None);
        self.progress = Progress::new(self.game.limits());
        if let Some(verdict) = self.game.outcome() {
            self.progress.proved = visit::finished(verdict);
            self.status = Status::Finished;
        } else {
            self.status =
                self.progress.begin(walk, frames.len().saturating_sub(walk.root)).status();
        }
    }

    #[inline(never)]
    fn forget(&mut self) {
        self.key_bits = self.game.key_bits();
        let words = self.storage.slices().table.len();
        self.walk.table = Walk::empty_table(&self.game, words);
    }
}

impl<G: Game, S: Storage<EngineFrame<G>, G::Move>> Search for Engine<G, S> {
    #[inline(always)]
    fn step_inlined(&mut self, mut visits: u32) -> Status {
        let mut memory = self.storage.slices();
        while self.status.is_running() {
            let plies = memory.frames.len().saturating_sub(self.walk.root);
            let next = match self.walk.run(&mut self.game, &mut memory, &mut visits) {
                Pause::Sliced => break,
                Pause::Done(finding) => self.progress.absorb(&mut self.walk, finding, plies),
                Pause::Stopped(status) => {
                    self.walk.rewind(&mut self.game, &mut memory);
                    Next::Stop(status)
                }
            };
            self.status = next.status();
            if next == Next::Iteration {
                break;
            }
        }
        self.status
    }
}
