//! Changing some methods of a game, and keeping the rest.
//!
//! ```
//! use plybound::{Game, games::connect4::Connect4};
//!
//! /// Connect Four with another evaluation.
//! struct Cautious(Connect4);
//!
//! impl plybound::wrap::Wrapper for Cautious {
//!     type Inner = Connect4;
//!     fn inner(&self) -> &Connect4 { &self.0 }
//!     fn inner_mut(&mut self) -> &mut Connect4 { &mut self.0 }
//!
//!     fn evaluate(&self) -> i32 {
//!         self.0.evaluate().min(50)
//!     }
//! }
//!
//! let mut game = Cautious(Connect4::START);
//! game.play(3);
//! assert_eq!((game.move_count(), game.key_bits()), (7, Connect4::START.key_bits()));
//! ```
//!
//! Name the trait by its path, as here. Where it is in scope, as in its own `impl`, a wrapper has two
//! methods of each name, and a call must say which: `Game::evaluate(&wrapper)`.

use core::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

use crate::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, MoveError, Notation,
    Player, Score, Verdict,
};

type Move<W> = <<W as Wrapper>::Inner as Game>::Move;
type Undo<W> = <<W as Wrapper>::Inner as Game>::Undo;
type Key<W> = <<W as Wrapper>::Inner as Game>::Key;

macro_rules! wrapper {
    ($($inner:ident: fn $name:ident($this:ty $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => {
        /// A [`Game`] that does what the one inside it does, except in the methods that it overrides.
        ///
        /// The inner game never sees an override. So a wrapper that changes a rule must override
        /// the claims that it makes false, and one that changes `bounds` should see to `score_bounds`.
        pub trait Wrapper {
            /// The game that is wrapped.
            type Inner: Game;

            /// Its position.
            fn inner(&self) -> &Self::Inner;

            /// The same, to make moves in.
            fn inner_mut(&mut self) -> &mut Self::Inner;
            $(
                #[doc = concat!("As [`Game::", stringify!($name), "`].")]
                #[inline(always)]
                fn $name(self: $this $(, $argument: $type)*) $(-> $result)? {
                    self.$inner().$name($($argument),*)
                }
            )*
        }

        #[diagnostic::do_not_recommend]
        #[deny(clippy::missing_trait_methods, reason = "a default would drop the inner game's own")]
        impl<W: Wrapper> Game for W {
            type Move = Move<W>;
            type Undo = Undo<W>;
            type Key = Key<W>;
            $(
                #[inline(always)]
                fn $name(self: $this $(, $argument: $type)*) $(-> $result)? {
                    Wrapper::$name(self $(, $argument)*)
                }
            )*
        }
    };
}

wrapper! {
    inner: fn mover(&Self) -> Player;
    inner: fn moves(&Self, add: impl FnMut(Move<Self>));
    inner_mut: fn play(&mut Self, mv: Move<Self>) -> Undo<Self>;
    inner_mut: fn undo(&mut Self, mv: Move<Self>, undo: Undo<Self>);
    inner: fn outcome(&Self) -> Option<Verdict>;
    inner: fn key(&Self) -> Key<Self>;
    inner: fn margin(&Self) -> Option<i32>;
    inner: fn limits(&Self) -> Limits;
    inner: fn key_bits(&Self) -> u32;
    inner: fn key_is_exact(&Self) -> bool;
    inner: fn may_repeat(&Self) -> bool;
    inner: fn is_repetition(&Self, key: &Key<Self>, earlier: &Key<Self>) -> bool;
    inner: fn move_count(&Self) -> u32;
    inner: fn waiting_move_count(&Self) -> Option<u32>;

    inner: fn canonical_key(&Self) -> Key<Self>;
    inner: fn verdict_key(&Self) -> Option<Key<Self>>;
    inner: fn book_key(&Self) -> Option<Key<Self>>;
    inner: fn scoreless_key(&Self) -> Option<Key<Self>>;
    inner: fn bounds(&Self) -> Bounds;
    inner: fn score_bounds(&Self) -> RangeInclusive<Score>;
    inner: fn soonest_win(&Self, deadline: u16) -> u16;
    inner: fn margin_bounds(&Self) -> MarginBounds;
    inner: fn margin_bounds_for(&Self, target: i32) -> MarginBounds;
    inner_mut: fn candidates(&mut Self, list: &mut Candidates<'_, Move<Self>>);

    inner: fn evaluate(&Self) -> i32;
    inner: fn decisive_lead(&Self) -> u16;
    inner: fn must_respond(&Self) -> bool;
    inner_mut: fn noisy_moves(&mut Self, list: &mut Candidates<'_, Move<Self>>);
    inner: fn null_move(&Self) -> Option<Move<Self>>;
    inner: fn playout_plies(&Self) -> u16;
    inner: fn feature_layout(&Self) -> FeatureLayout;
    inner: fn features(&Self, features: &mut Features<'_>);
    inner: fn move_index(&Self, mv: Move<Self>) -> Option<u32>;
    inner: fn wants_learning(&Self) -> bool;
    inner: fn wants_pruning(&Self) -> bool;
    inner: fn moves_to_look_up(&Self) -> u8;
    inner: fn is_still_ordering(&Self) -> bool;
}

/// A wrapper that can be made from its inner game alone. If it has [`Display`] too, it has that
/// game's [`Notation`].
pub trait FromInner: Wrapper {
    /// Wraps a position that has been read from text.
    fn from_inner(game: Self::Inner) -> Self;
}

#[diagnostic::do_not_recommend]
#[deny(clippy::missing_trait_methods, reason = "a default would drop the inner game's own")]
impl<W: FromInner<Inner: Notation> + Display> Notation for W {
    const NAME: &'static str = W::Inner::NAME;
    const START: &'static str = W::Inner::START;
    const FILE_FORMAT: &'static str = W::Inner::FILE_FORMAT;
    type Error = <W::Inner as Notation>::Error;

    fn parse(text: &str) -> Result<Self, Self::Error> {
        W::Inner::parse(text).map(W::from_inner)
    }

    fn write_move(&self, mv: Move<W>, out: &mut dyn Write) -> fmt::Result {
        self.inner().write_move(mv, out)
    }

    fn read_move(&self, text: &str) -> Result<Move<W>, MoveError> {
        self.inner().read_move(text)
    }

    fn draw(&self, marked: Option<Move<W>>, out: &mut dyn Write) -> fmt::Result {
        self.inner().draw(marked, out)
    }

    fn player_name(player: Player) -> &'static str {
        W::Inner::player_name(player)
    }
}
