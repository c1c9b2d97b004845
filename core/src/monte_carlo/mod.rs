//! The search by random playouts.

mod average;
mod backup;
mod dealt;
mod descent;
mod dictionary;
mod examination;
mod listing;
mod node;
mod open;
mod options;
mod parts;
mod playout;
mod proof;
mod records;
mod summary;
mod tabletop;
mod tabletop_search;
mod tree;
mod walk;
mod world;

pub use options::MonteCarloOptions;
pub use parts::PlayoutFrame;
pub use summary::SampledMove;
pub use tabletop::{AsTabletop, Tabletop};
pub use tabletop_search::{Advice, TabletopMemory, TabletopSearch};

use core::mem::MaybeUninit;

use crate::{
    Answer, Game, IllegalMove, Limits, MarginBounds, Memory, Needs, Report, Search, Searcher,
    Status, Storage, needs::Purpose, search::sealed::Sealed, searcher::own_methods,
};
use node::{Fields, Node};
use open::Open;
use tree::Pool;
use walk::Walk;
use world::World;

/// The longest line that a search shows.
const LONGEST_LINE: usize = 24;

/// One ply of a [`MonteCarlo`]'s memory.
pub type MonteCarloFrame<G> = PlayoutFrame<<G as Game>::Move, <G as Game>::Undo>;

/// A [`MonteCarlo`]'s memory, of a size fixed at compile time. Its tree takes both table words and move slots.
///
/// ```
/// use plybound::{MonteCarlo, MonteCarloMemory, Needs, games::connect4::Connect4};
///
/// const NEEDS: Needs = MonteCarlo::<Connect4, _>::needs(Connect4::LIMITS);
/// const WORDS: usize = NEEDS.table_words(8 * 1024).unwrap();
/// type EightKibibytes =
///     MonteCarloMemory<Connect4, WORDS, { NEEDS.frames }, { NEEDS.move_slots(WORDS) }>;
/// ```
pub type MonteCarloMemory<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> =
    Memory<MonteCarloFrame<G>, <G as Game>::Move, WORDS, FRAMES, MOVES>;

/// Chooses moves by playing games out at random, more and more along the lines that have done best.
/// It needs no evaluation. It always holds a move, and says when it has a proof.
///
/// ```
/// use plybound::{MonteCarlo, MonteCarloMemory, MonteCarloOptions, Notation, Verdict};
/// use plybound::games::connect4::Connect4;
///
/// let game = Connect4::parse("4433").unwrap();
/// let mut memory = MonteCarloMemory::<Connect4, 512, 42, 200>::new();
/// let mut search = MonteCarlo::new(game, &mut memory, MonteCarloOptions::default().nodes(50_000));
/// while search.step(200).is_running() {
///     // Draw a frame.
/// }
/// assert_eq!(search.report().answer.proved(), Some(Verdict::Win));
/// ```
pub struct MonteCarlo<G: Game, S> {
    walk: Walk<Open<G>>,
    storage: S,
}

impl<G: Game> MonteCarlo<G, ()> {
    /// The frames and move slots for a game with these [`limits`](Game::limits). It plays with fewer
    /// too: a playout then ends with the frames, and a long list is read a stretch at a time.
    pub const fn needs(limits: Limits) -> Needs {
        let one_list = limits.with_stacked_moves(limits.moves() as u32);
        Needs::new::<MonteCarloFrame<G>, G::Move>(one_list, 0, Purpose::Tree)
    }
}

impl<G: Game, S: Storage<MonteCarloFrame<G>, G::Move>> MonteCarlo<G, S> {
    /// A search of `game` that has done no work yet. It knows nothing of what `storage` held.
    #[inline]
    pub fn new(game: G, storage: S, options: MonteCarloOptions) -> Self {
        let mut search = Self { walk: Walk::new(Open::new(game), options), storage };
        search.walk.begin(&mut search.storage);
        search
    }

    /// Makes at most `visits` visits. Playing a move is one, and so is taking it back. How the work
    /// is sliced changes nothing but the pauses.
    pub fn step(&mut self, visits: u32) -> Status {
        self.walk.step(&mut self.storage, visits)
    }

    /// Steps until the search stops. With no budget and no level, that takes a proof.
    pub fn run(&mut self) -> Report<G::Move> {
        while self.step(u32::MAX).is_running() {}
        self.report()
    }

    /// What is known so far. A score that is no win or loss is about the wins less the losses in a
    /// hundred playouts.
    pub fn report(&self) -> Report<G::Move> {
        let Walk { world, summary, status, .. } = &self.walk;
        let (game, is_over) = (&world.game, summary.best_move.is_none() && world.is_over());
        let proof = if is_over { world.proof() } else { summary.proof };
        let answer = |verdict| Answer::forced(verdict, game.key_is_exact());
        let answer = proof.bounds.verdict().map_or(Answer::Unknown, answer);
        let score = self.walk.score(proof, summary.mean());
        let margin = game.margin().filter(|_| game.key_is_exact()).map(|margin| match is_over {
            true => MarginBounds::exactly(margin),
            false => answer.proved().map_or(MarginBounds::UNKNOWN, |_| proof.bounds.into()),
        });
        Report {
            score,
            // No win is quicker than one at once.
            plies: score
                .and_then(|score| score.plies())
                .filter(|&plies| plies <= 1 && answer.proved().is_some()),
            margin: margin.unwrap_or(MarginBounds::UNKNOWN),
            stability: self.walk.stability(),
            ..Report::new(*status, answer, summary.best_move, self.walk.stats())
        }
    }

    /// The playouts that it has finished for this move.
    pub fn playouts(&self) -> u32 {
        self.walk.playouts
    }

    /// Fills `list` with the best moves so far, best first, and with `None` once the tree has no more.
    ///
    /// ```
    /// use plybound::{MonteCarlo, MonteCarloMemory, MonteCarloOptions, games::connect4::Connect4};
    ///
    /// let memory = MonteCarloMemory::<Connect4, 512, 42, 200>::new();
    /// let mut search = MonteCarlo::new(Connect4::START, memory, MonteCarloOptions::new().playouts(200));
    /// let (report, mut best) = (search.run(), [None; 3]);
    /// search.rank(&mut best);
    /// assert_eq!(best[0].map(|sampled| sampled.mv), report.best_move);
    /// ```
    pub fn rank(&mut self, list: &mut [Option<SampledMove<G::Move>>]) {
        let exact_keys = self.game().key_is_exact();
        self.walk.rank(&self.walk.memory(&mut self.storage), exact_keys, list);
    }

    /// Hands `each` the line of play that the search expects, from the best move on, with the
    /// position in which each move is made. It can be read at any pause.
    pub fn variation(&mut self, each: impl FnMut(&G, G::Move)) {
        if let Some(first) = self.walk.summary.best_move {
            self.variation_of(first, each);
        }
    }

    /// The same, for a line that starts with the legal move `first`.
    pub fn variation_of(&mut self, first: G::Move, mut each: impl FnMut(&G, G::Move)) {
        self.at_root(|walk, memory| {
            let (mut line, mut length) = ([None; LONGEST_LINE], 0);
            let mut next = listing::has(&walk.world, first).then_some(first);
            let mut at = memory.tree.child_by(Pool::ROOT, first);
            while let Some(mv) = next {
                each(&walk.world.game, mv);
                let room = memory.frames.get_mut(length).zip(line.get_mut(length));
                let Some((frame, played)) = room else { break };
                (frame.undo, *played, length) = (Some(walk.world.play(mv)), next, length + 1);
                at = walk.best_child(&memory.tree, at);
                let is_tried = |node: &Node| node.visits() > 0 || node.proof().is_solved();
                next = memory.tree.mv(at).filter(|_| memory.tree.node(at).is_some_and(is_tried));
            }
            for (ply, mv) in line.into_iter().enumerate().take(length).rev() {
                let undo = memory.frames.get_mut(ply).and_then(|frame| frame.undo.take());
                if let Some((mv, undo)) = mv.zip(undo) {
                    walk.world.undo(mv, undo);
                }
            }
        });
    }

    /// Shows `look` the root position, at any pause. The moves of the playout in hand are taken back
    /// for it and played again, and the search goes on as it would have.
    pub fn with_root<T>(&mut self, look: impl FnOnce(&G) -> T) -> T {
        self.at_root(|walk, _| look(&walk.world.game))
    }

    fn at_root<T>(
        &mut self,
        look: impl FnOnce(&mut Walk<Open<G>>, &mut walk::Memory<'_, Open<G>>) -> T,
    ) -> T {
        let (memory, walk) = (&mut self.walk.memory(&mut self.storage), &mut self.walk);
        let plies = walk.plies as usize;
        for frame in memory.frames.iter_mut().take(plies).rev() {
            if let Some((mv, undo)) = frame.mv.zip(frame.undo.take()) {
                walk.world.undo(mv, undo);
            }
        }
        let seen = look(walk, memory);
        for frame in memory.frames.iter_mut().take(plies) {
            frame.undo = frame.mv.map(|mv| walk.world.play(mv));
        }
        seen
    }

    /// The root position; but in the middle of a playout, the position where it paused. See
    /// [`with_root`](Self::with_root).
    pub fn game(&self) -> &G {
        &self.walk.world.game
    }

    /// Plays a move at the root, either side's, and starts on the new position with a fresh budget.
    /// It keeps that move's part of the tree, and what it has learned of every move.
    ///
    /// # Errors
    /// If the move is not legal. The search then starts again on the same position.
    pub fn play(&mut self, mv: G::Move) -> Result<G::Undo, IllegalMove> {
        self.walk.rewind(&mut self.storage);
        let undo = listing::has(&self.walk.world, mv).then(|| {
            self.walk.move_root(&mut self.storage, Some(mv));
            self.walk.world.play(mv)
        });
        self.walk.begin(&mut self.storage);
        undo.ok_or(IllegalMove)
    }

    /// Takes back the last [`play`](Self::play), and starts on that position with a new tree.
    pub fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.walk.rewind(&mut self.storage);
        self.walk.move_root(&mut self.storage, None);
        self.walk.world.undo(mv, undo);
        self.walk.begin(&mut self.storage);
    }

    /// Starts again on the root with other options, and a fresh budget. The tree is kept, unless the
    /// new options allow fewer playouts than the old: a lower level must not play from a higher one's tree.
    pub fn restart(&mut self, options: MonteCarloOptions) {
        self.walk.restart(&mut self.storage, options);
    }

    /// Ends the search and gives back the root position and the memory.
    pub fn into_parts(mut self) -> (G, S) {
        self.walk.rewind(&mut self.storage);
        (self.walk.world.game, self.storage)
    }
}

impl<G: Game, S: Storage<MonteCarloFrame<G>, G::Move>> Search for MonteCarlo<G, S> {
    #[inline(always)]
    fn step_inlined(&mut self, visits: u32) -> Status {
        self.walk.step_inlined(&mut self.storage, visits)
    }
}

impl<G: Game, S> Sealed for MonteCarlo<G, S> {}

impl<G: Game, S: Storage<MonteCarloFrame<G>, G::Move>> Searcher for MonteCarlo<G, S> {
    type Game = G;
    type Options = MonteCarloOptions;
    type Frame = MonteCarloFrame<G>;
    type Storage = S;

    own_methods!();

    fn needs_for(limits: Limits, _: &MonteCarloOptions) -> Needs {
        MonteCarlo::<G, ()>::needs(limits)
    }

    #[inline(always)]
    fn new_in(
        place: &mut MaybeUninit<Self>,
        game: G,
        storage: S,
        options: MonteCarloOptions,
    ) -> &mut Self {
        let search = place.write(Self { walk: Walk::new(Open::new(game), options), storage });
        search.walk.begin(&mut search.storage);
        search
    }

    fn report(&self) -> Report<G::Move> {
        self.report()
    }

    fn variation(&mut self, each: impl FnMut(&G, G::Move)) {
        self.variation(each);
    }
}
