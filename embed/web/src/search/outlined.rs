//! A game whose larger methods are called, not inlined. The games ask to be inlined everywhere, which
//! would make the modules about a fifth larger.

use core::ops::RangeInclusive;

use plybound::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, Player, Score, Verdict,
};

pub struct Outlined<G>(pub G);

/// Passes methods on to the game.
macro_rules! forward {
    (#[$inline:meta] $($method:ident($($name:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[$inline]
        fn $method(&self, $($name: $type),*) -> $result {
            self.0.$method($($name),*)
        }
    )*};
}

// A method left to its default would silently drop a game's knowledge.
#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for Outlined<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    // These are mostly constants, which let a search leave out what the game does not use.
    forward! {
        #[inline(always)]
        mover() -> Player;
        margin() -> Option<i32>;
        key_bits() -> u32;
        key_is_exact() -> bool;
        may_repeat() -> bool;
        is_repetition(key: &G::Key, earlier: &G::Key) -> bool;
        must_respond() -> bool;
        null_move() -> Option<G::Move>;
        wants_learning() -> bool;
        wants_pruning() -> bool;
        decisive_lead() -> u16;
        playout_plies() -> u16;
        move_index(mv: G::Move) -> Option<u32>;
    }

    forward! {
        #[inline(never)]
        outcome() -> Option<Verdict>;
        limits() -> Limits;
        key() -> G::Key;
        canonical_key() -> G::Key;
        bounds() -> Bounds;
        score_bounds() -> RangeInclusive<Score>;
        soonest_win(deadline: u16) -> u16;
        margin_bounds() -> MarginBounds;
        margin_bounds_for(target: i32) -> MarginBounds;
        evaluate() -> i32;
        feature_layout() -> FeatureLayout;
        features(features: &mut Features<'_>) -> ();
        move_count() -> u32;
        waiting_move_count() -> Option<u32>;
    }

    fn moves(&self, mut add: impl FnMut(G::Move)) {
        self.each_move(&mut add);
    }

    #[inline(never)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.0.play(mv)
    }

    #[inline(never)]
    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        self.0.undo(mv, undo);
    }

    #[inline(never)]
    fn candidates(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.0.candidates(list);
    }

    #[inline(never)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, G::Move>) {
        self.0.noisy_moves(list);
    }
}

impl<G: Game> Outlined<G> {
    #[inline(never)]
    fn each_move(&self, add: &mut dyn FnMut(G::Move)) {
        self.0.moves(add);
    }
}
