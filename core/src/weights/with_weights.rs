//! A game that is evaluated by learned weights.

use core::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

use super::{Evaluator, Weights, WeightsError};
use crate::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, MoveError, Notation,
    Player, Score, Verdict,
    endgame::{Numbered, Place},
    game::forward,
};

/// Weights already foretell the end of the game, so more random plies only blur their judgement.
const LEARNED_PLAYOUT_PLIES: u16 = 1;

/// What evaluates the game in a [`WithWeights`]: an [`Evaluator`], or the host's faster one.
pub trait Evaluation {
    /// As [`Game::evaluate`].
    fn evaluate(&self, game: &impl Game) -> i32;

    /// As [`Game::decisive_lead`]; `None` if this leaves the game its own evaluation.
    fn decisive_lead(&self, game: &impl Game) -> Option<u16>;
}

impl<B: AsRef<[u8]>, M: AsMut<[u64]>> Evaluation for Evaluator<B, M> {
    #[inline(never)]
    fn evaluate(&self, game: &impl Game) -> i32 {
        self.evaluate(game)
    }

    #[inline(always)]
    fn decisive_lead(&self, _: &impl Game) -> Option<u16> {
        Some(self.decisive_lead())
    }
}

/// Any game, with a learned [`evaluate`](Game::evaluate) in place of its own, and a
/// [`decisive_lead`](Game::decisive_lead) and [`playout_plies`](Game::playout_plies) to suit. No proof
/// rests on those, so no weights can make one wrong.
///
/// The weights may score a position and its mirror image differently, so it does not use the game's
/// [`canonical_key`](Game::canonical_key).
#[derive(Clone)]
pub struct WithWeights<G, E> {
    /// The position.
    pub game: G,
    evaluation: E,
}

impl<G: Game, B: AsRef<[u8]>, M: AsMut<[u64]>> WithWeights<G, Evaluator<B, M>> {
    /// `game`, evaluated by `weights`. The `memory` is an array or a slice of at least
    /// [`memory_words`](super::memory_words).
    ///
    /// # Errors
    /// If the game has another layout of features, or the memory is too short.
    pub fn new(game: G, weights: Weights<B>, memory: M) -> Result<Self, WeightsError> {
        Evaluator::new(&game, weights, memory).map(|evaluator| Self::by(game, evaluator))
    }
}

impl<G, E> WithWeights<G, E> {
    /// `game`, with any `evaluation`.
    pub const fn by(game: G, evaluation: E) -> Self {
        Self { game, evaluation }
    }
}

impl<G: Game, E: Evaluation> Game for WithWeights<G, E> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    forward! {
        fn mover(&self) -> Player;
        fn moves(&self, add: impl FnMut(G::Move));
        fn outcome(&self) -> Option<Verdict>;
        fn key(&self) -> G::Key;
        fn margin(&self) -> Option<i32>;
        fn limits(&self) -> Limits;
        fn key_bits(&self) -> u32;
        fn key_is_exact(&self) -> bool;
        fn may_repeat(&self) -> bool;
        fn is_repetition(&self, key: &G::Key, earlier: &G::Key) -> bool;
        fn bounds(&self) -> Bounds;
        fn score_bounds(&self) -> RangeInclusive<Score>;
        fn soonest_win(&self, deadline: u16) -> u16;
        fn margin_bounds(&self) -> MarginBounds;
        fn margin_bounds_for(&self, target: i32) -> MarginBounds;
        fn move_index(&self, mv: G::Move) -> Option<u32>;
        fn wants_learning(&self) -> bool;
        fn feature_layout(&self) -> FeatureLayout;
        fn features(&self, features: &mut Features<'_>);
        fn must_respond(&self) -> bool;
        fn null_move(&self) -> Option<G::Move>;
        fn wants_pruning(&self) -> bool;
        fn move_count(&self) -> u32;
        fn waiting_move_count(&self) -> Option<u32>;
    }

    #[inline(always)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.game.play(mv)
    }

    #[inline(always)]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.game.undo(mv, undo);
    }

    #[inline(always)]
    fn canonical_key(&self) -> G::Key {
        match self.evaluation.decisive_lead(&self.game) {
            Some(_) => self.game.key(),
            None => self.game.canonical_key(),
        }
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.game.candidates(list);
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.evaluation.evaluate(&self.game)
    }

    #[inline(always)]
    fn decisive_lead(&self) -> u16 {
        self.evaluation.decisive_lead(&self.game).unwrap_or_else(|| self.game.decisive_lead())
    }

    #[inline(always)]
    fn playout_plies(&self) -> u16 {
        match self.evaluation.decisive_lead(&self.game) {
            Some(_) => LEARNED_PLAYOUT_PLIES,
            None => self.game.playout_plies(),
        }
    }

    #[inline(always)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.game.noisy_moves(list);
    }
}

impl<G: fmt::Debug, E> fmt::Debug for WithWeights<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WithWeights").field("game", &self.game).finish_non_exhaustive()
    }
}

impl<G: Display, E> Display for WithWeights<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}

/// Text cannot name weights, so a position that is read has the default evaluation.
impl<G: Notation, E: Evaluation + Default> Notation for WithWeights<G, E> {
    const NAME: &'static str = G::NAME;
    const START: &'static str = G::START;
    type Error = G::Error;

    fn parse(text: &str) -> Result<Self, G::Error> {
        G::parse(text).map(|game| Self::by(game, E::default()))
    }

    forward! {
        fn write_move(&self, mv: G::Move, out: &mut dyn Write) -> fmt::Result;
        fn read_move(&self, text: &str) -> Result<G::Move, MoveError>;
        fn draw(&self, marked: Option<G::Move>, out: &mut dyn Write) -> fmt::Result;
    }

    fn player_name(player: Player) -> &'static str {
        G::player_name(player)
    }
}

/// So that the game's endgame tables serve it too.
impl<G: Numbered, E: Evaluation + Default> Numbered for WithWeights<G, E> {
    const TABLE_NAME: &'static str = G::TABLE_NAME;
    const MAX_PIECES: u8 = G::MAX_PIECES;

    fn slices(pieces: u8) -> u32 {
        G::slices(pieces)
    }

    fn slice_len(pieces: u8, slice: u32) -> u32 {
        G::slice_len(pieces, slice)
    }

    forward! {
        fn place(&self) -> Option<Place>;
    }

    #[inline(always)]
    fn at(place: Place) -> Option<Self> {
        G::at(place).map(|game| Self::by(game, E::default()))
    }

    #[inline(always)]
    fn predecessors(&self, mut add: impl FnMut(Self)) -> bool {
        self.game.predecessors(|game| add(Self::by(game, E::default())))
    }
}
