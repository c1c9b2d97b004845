//! A game that knows its endgame tables.

use core::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

use super::Probe;
use crate::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, MoveError, Notation,
    Player, Score, Verdict, game::forward,
};

/// Any game, with what its tables say added to its [`bounds`](Game::bounds) and
/// [`score_bounds`](Game::score_bounds). Every search then takes them as exact knowledge, and an
/// [`Engine`](crate::Engine) that looks one ply ahead plays their endings perfectly.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WithTables<G, P> {
    /// The position.
    pub game: G,
    /// Where it is looked up.
    pub tables: P,
}

impl<G: Game, P: Probe<G>> WithTables<G, P> {
    /// `game`, looked up in `tables` wherever play leads.
    pub const fn new(game: G, tables: P) -> Self {
        Self { game, tables }
    }
}

impl<G: Game, P: Probe<G>> Game for WithTables<G, P> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    forward! {
        fn mover(&self) -> Player;
        fn moves(&self, add: impl FnMut(G::Move));
        fn outcome(&self) -> Option<Verdict>;
        fn key(&self) -> G::Key;
        fn margin(&self) -> Option<i32>;
        fn margin_bounds(&self) -> MarginBounds;
        fn margin_bounds_for(&self, target: i32) -> MarginBounds;
        fn key_bits(&self) -> u32;
        fn key_is_exact(&self) -> bool;
        fn canonical_key(&self) -> G::Key;
        fn may_repeat(&self) -> bool;
        fn is_repetition(&self, key: &G::Key, earlier: &G::Key) -> bool;
        fn soonest_win(&self, deadline: u16) -> u16;
        fn move_index(&self, mv: G::Move) -> Option<u32>;
        fn wants_learning(&self) -> bool;
        fn evaluate(&self) -> i32;
        fn decisive_lead(&self) -> u16;
        fn playout_plies(&self) -> u16;
        fn feature_layout(&self) -> FeatureLayout;
        fn features(&self, features: &mut Features<'_>);
        fn must_respond(&self) -> bool;
        fn null_move(&self) -> Option<G::Move>;
        fn wants_pruning(&self) -> bool;
        fn move_count(&self) -> u32;
        fn waiting_move_count(&self) -> Option<u32>;
    }

    /// A search asks only about wins within its limit, and a table may know of a longer one.
    fn limits(&self) -> Limits {
        let (limits, score) = (self.game.limits(), self.tables.probe(&self.game));
        match score.and_then(Score::plies) {
            Some(plies) if limits.is_endless() && plies > limits.plies() => {
                Limits::endless(plies, limits.moves()).with_stacked_moves(limits.stacked_moves())
            }
            _ => limits,
        }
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
    fn bounds(&self) -> Bounds {
        match self.tables.verdict(&self.game) {
            Some(verdict) => Bounds::exactly(verdict),
            None => self.game.bounds(),
        }
    }

    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        match self.tables.probe(&self.game) {
            Some(Score::SLOW_WIN) => Score::SLOW_WIN..=*self.game.score_bounds().end(),
            Some(score) if score == -Score::SLOW_WIN => Score::loss_in(1)..=score,
            Some(score) => score..=score,
            None => self.game.score_bounds(),
        }
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.game.candidates(list);
    }

    #[inline(always)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.game.noisy_moves(list);
    }
}

impl<G: Display, P> Display for WithTables<G, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}

/// Text cannot name tables, so a position that is read has the default: with an `Option`, none.
impl<G: Notation, P: Probe<G> + Default> Notation for WithTables<G, P> {
    const NAME: &'static str = G::NAME;
    const START: &'static str = G::START;
    type Error = G::Error;

    fn parse(text: &str) -> Result<Self, G::Error> {
        G::parse(text).map(|game| Self::new(game, P::default()))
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
