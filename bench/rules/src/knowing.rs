//! A game of which a search is told more or less.

use std::ops::RangeInclusive;

use plybound::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, Player, Score, Verdict,
};

use crate::SixMethods;

/// How much of a game a search is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Knowledge {
    /// The six required methods, and `limits`.
    Six,
    /// Also `move_index`, and the optional rules, such as `margin`.
    Indexed,
    /// Every method.
    All,
}

/// Hides some of a game's optional methods. Which ones is chosen at run time, so one compiled search
/// serves them all.
#[derive(Clone, Copy)]
pub struct Knowing<G> {
    game: SixMethods<G>,
    knowledge: Knowledge,
}

impl<G> Knowing<G> {
    /// The game with only its six methods and its limits.
    pub fn six(game: G) -> Self {
        Self { game: SixMethods(game), knowledge: Knowledge::Six }
    }

    /// The game with only its rules and its `move_index`.
    pub fn indexed(game: G) -> Self {
        Self { knowledge: Knowledge::Indexed, ..Self::six(game) }
    }

    /// The game as it is.
    pub fn all(game: G) -> Self {
        Self { knowledge: Knowledge::All, ..Self::six(game) }
    }
}

/// Methods that are the game's own from some knowledge up, and below that the trait's defaults.
macro_rules! from {
    ($least:ident: $(fn $name:ident(self: $this:ty $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(self: $this $(, $argument: $type)*) $(-> $result)? {
            if self.knowledge >= Knowledge::$least {
                self.game.0.$name($($argument),*)
            } else {
                self.game.$name($($argument),*)
            }
        }
    )*};
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for Knowing<G> {
    type Move = G::Move;
    type Undo = G::Undo;
    type Key = G::Key;

    delegate::delegate! {
        #[inline(always)]
        to self.game.0 {
            fn mover(&self) -> Player;
            fn moves(&self, add: impl FnMut(G::Move));
            fn play(&mut self, mv: G::Move) -> G::Undo;
            fn undo(&mut self, mv: G::Move, undo: G::Undo);
            fn outcome(&self) -> Option<Verdict>;
            fn key(&self) -> G::Key;
            fn limits(&self) -> Limits;
        }
    }

    #[inline(always)]
    fn may_repeat(&self) -> bool {
        match self.knowledge {
            Knowledge::All => self.game.0.may_repeat(),
            _ => self.limits().is_endless(),
        }
    }

    from! { Indexed:
        fn margin(self: &Self) -> Option<i32>;
        fn key_is_exact(self: &Self) -> bool;
        fn is_repetition(self: &Self, key: &G::Key, earlier: &G::Key) -> bool;
        fn move_index(self: &Self, mv: G::Move) -> Option<u32>;
    }

    from! { All:
        fn key_bits(self: &Self) -> u32;
        fn canonical_key(self: &Self) -> G::Key;
        fn verdict_key(self: &Self) -> Option<G::Key>;
        fn book_key(self: &Self) -> Option<G::Key>;
        fn scoreless_key(self: &Self) -> Option<G::Key>;
        fn bounds(self: &Self) -> Bounds;
        fn score_bounds(self: &Self) -> RangeInclusive<Score>;
        fn soonest_win(self: &Self, deadline: u16) -> u16;
        fn margin_bounds(self: &Self) -> MarginBounds;
        fn margin_bounds_for(self: &Self, target: i32) -> MarginBounds;
        fn candidates(self: &mut Self, list: &mut Candidates<'_, G::Move>);
        fn wants_learning(self: &Self) -> bool;
        fn evaluate(self: &Self) -> i32;
        fn decisive_lead(self: &Self) -> u16;
        fn playout_plies(self: &Self) -> u16;
        fn feature_layout(self: &Self) -> FeatureLayout;
        fn features(self: &Self, features: &mut Features<'_>);
        fn must_respond(self: &Self) -> bool;
        fn noisy_moves(self: &mut Self, list: &mut Candidates<'_, G::Move>);
        fn null_move(self: &Self) -> Option<G::Move>;
        fn wants_pruning(self: &Self) -> bool;
        fn moves_to_look_up(self: &Self) -> u8;
        fn is_still_ordering(self: &Self) -> bool;
        fn move_count(self: &Self) -> u32;
        fn waiting_move_count(self: &Self) -> Option<u32>;
    }
}

#[cfg(test)]
mod tests {
    use plybound::games::reversi::Reversi;

    use super::*;

    #[test]
    fn each_view_shows_what_it_names() {
        let mut game = Reversi::START;
        let mv = plybound_host::legal_moves(&game)[0];
        game.play(mv);
        let shown = |view: Knowing<Reversi>| {
            assert_eq!((view.key(), view.limits()), (game.key(), game.limits()));
            [
                view.move_index(mv) == game.move_index(mv),
                view.margin() == game.margin(),
                view.evaluate() == game.evaluate(),
            ]
        };
        assert_eq!(shown(Knowing::six(game)), [false, false, false]);
        assert_eq!(shown(Knowing::indexed(game)), [true, true, false]);
        assert_eq!(shown(Knowing::all(game)), [true, true, true]);
    }
}
