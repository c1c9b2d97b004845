//! What the textbook searches ask of a game.

use core::hash::BuildHasher;

use foldhash::quality::FixedState;
use plybound::{
    Game,
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi},
};

/// What the rivals can use beyond [`Game`]. Every item has a default, so an empty `impl` will do.
///
/// The rivals do not call `candidates` or `noisy_moves`. If your game has those, say the same in
/// [`priority`](Self::priority) and [`captures`](Self::captures), or the match is not fair to them.
pub trait RivalHints: Game + Clone {
    /// One more than the largest [`index`](Self::index), from 1 to 65,535.
    const INDICES: usize = 4096;
    /// About a pawn's worth of evaluation, if futility pruning suits the game.
    const FUTILITY: Option<i32> = None;

    /// Positive for the moves that [`captures`](Self::captures) lists, the most promising highest.
    #[inline]
    fn priority(&self, mv: Self::Move) -> i16 {
        let _ = mv;
        0
    }

    /// Hands `add` the moves to try past the depth, before an evaluation is trusted.
    #[inline]
    fn captures(&self, add: impl FnMut(Self::Move)) {
        let _ = add;
    }

    /// Where a move's record is kept. Without a `move_index`, all moves share one.
    #[inline]
    fn index(&self, mv: Self::Move) -> usize {
        self.move_index(mv).unwrap_or(0) as usize % Self::INDICES
    }

    /// A hash of the key and the mover.
    #[inline]
    fn table_hash(&self) -> u64 {
        FixedState::default().hash_one((self.key(), self.mover()))
    }
}

/// The `table_hash` of a game whose key is a hash already.
macro_rules! hash_is_the_key {
    () => {
        #[inline]
        fn table_hash(&self) -> u64 {
            self.key().0 ^ if self.mover() == Player::First { 0 } else { 0xA5A5_1234_9E37_79B9 }
        }
    };
}
pub(crate) use hash_is_the_key;

/// The methods of `Game` that tell the engine what `priority` and `captures` tell the rivals.
macro_rules! order_by_hints {
    () => {
        #[inline]
        fn candidates(&mut self, list: &mut plybound::Candidates<'_, Self::Move>) {
            self.moves(|mv| list.add(mv, self.priority(mv)));
        }

        #[inline]
        fn noisy_moves(&mut self, list: &mut plybound::Candidates<'_, Self::Move>) {
            self.captures(|mv| list.add(mv, self.priority(mv)));
        }
    };
}
pub(crate) use order_by_hints;

/// For games with no `move_index`, whose moves mean the same in every position.
macro_rules! index_by_hash {
    ($($game:ty),*) => {$(
        impl RivalHints for $game {
            #[inline]
            fn index(&self, mv: Self::Move) -> usize {
                FixedState::default().hash_one(mv) as usize % Self::INDICES
            }
        }
    )*};
}

index_by_hash!(Checkers, Connect4, Domineering);

impl RivalHints for Reversi {}
