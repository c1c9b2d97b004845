//! The four games as one. A search is compiled once for each game that it meets, so this keeps the
//! module to one engine and one solver, at the price of a branch in each call and wider moves.

use core::ops::RangeInclusive;

use plybound::{
    Bounds, Candidates, Game, Key, Limits, MarginBounds, Player, Score, Slot, Verdict,
    games::{
        checkers::Checkers,
        connect4::Connect4,
        domineering,
        reversi::{self, Reversi},
    },
};

pub type Domineering = domineering::Domineering<u64, domineering::CompactStrips>;

/// One of four types, by game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Any<D, F, C, R> {
    Domineering(D),
    Connect4(F),
    Checkers(C),
    Reversi(R),
}

pub type AnyGame = Any<Domineering, Connect4, Checkers, Reversi>;
pub type AnyMove = Any<domineering::Move, u8, <Checkers as Game>::Move, reversi::Move>;
pub type AnyUndo = Any<(), <Connect4 as Game>::Undo, <Checkers as Game>::Undo, reversi::Undo>;

/// Runs the same code on whichever game it is. `$wrap` makes one of its moves an [`AnyMove`].
macro_rules! each {
    ($any:expr, |$game:ident, $wrap:pat_param| $body:expr) => {
        match $any {
            Any::Domineering($game) => {
                let $wrap = AnyMove::Domineering;
                $body
            }
            Any::Connect4($game) => {
                let $wrap = AnyMove::Connect4;
                $body
            }
            Any::Checkers($game) => {
                let $wrap = AnyMove::Checkers;
                $body
            }
            Any::Reversi($game) => {
                let $wrap = AnyMove::Reversi;
                $body
            }
        }
    };
}

/// Methods that need only be passed on. None is inlined: that is the saving.
macro_rules! forward {
    ($($method:ident -> $result:ty),* $(,)?) => {$(
        #[inline(never)]
        fn $method(&self) -> $result {
            each!(self, |game, _| game.$method())
        }
    )*};
}

// A method left to its default would silently drop a game's knowledge.
#[deny(clippy::missing_trait_methods)]
impl Game for AnyGame {
    type Move = AnyMove;
    /// `None` for a move of another game, which changes nothing.
    type Undo = Option<AnyUndo>;
    /// The table goes by `key_bits`, so a narrow key costs no more for being held in a wide type.
    type Key = u128;

    forward! {
        mover -> Player,
        outcome -> Option<Verdict>,
        margin -> Option<i32>,
        limits -> Limits,
        key_bits -> u32,
        key_is_exact -> bool,
        may_repeat -> bool,
        bounds -> Bounds,
        score_bounds -> RangeInclusive<Score>,
        margin_bounds -> MarginBounds,
        evaluate -> i32,
        must_respond -> bool,
        move_count -> u32,
        waiting_move_count -> Option<u32>,
    }

    #[inline(never)]
    fn key(&self) -> u128 {
        each!(self, |game, _| widened(game.key()))
    }

    #[inline(never)]
    fn canonical_key(&self) -> u128 {
        each!(self, |game, _| widened(game.canonical_key()))
    }

    #[inline(never)]
    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        each!(self, |game, _| game.margin_bounds_for(target))
    }

    fn move_index(&self, mv: AnyMove) -> Option<u32> {
        match (self, mv) {
            (Any::Domineering(game), Any::Domineering(mv)) => game.move_index(mv),
            (Any::Connect4(game), Any::Connect4(mv)) => game.move_index(mv),
            (Any::Checkers(game), Any::Checkers(mv)) => game.move_index(mv),
            (Any::Reversi(game), Any::Reversi(mv)) => game.move_index(mv),
            _ => None,
        }
    }

    /// Inlined, so that learning is left out if no game wants it.
    #[inline(always)]
    fn wants_learning(&self) -> bool {
        each!(self, |game, _| game.wants_learning())
    }

    #[inline(never)]
    fn soonest_win(&self, deadline: u16) -> u16 {
        each!(self, |game, _| game.soonest_win(deadline))
    }

    fn moves(&self, mut add: impl FnMut(AnyMove)) {
        self.each_move(&mut add);
    }

    #[inline(never)]
    fn play(&mut self, mv: AnyMove) -> Self::Undo {
        match (self, mv) {
            (Any::Domineering(game), Any::Domineering(mv)) => {
                game.play(mv);
                Some(Any::Domineering(()))
            }
            (Any::Connect4(game), Any::Connect4(mv)) => Some(Any::Connect4(game.play(mv))),
            (Any::Checkers(game), Any::Checkers(mv)) => Some(Any::Checkers(game.play(mv))),
            (Any::Reversi(game), Any::Reversi(mv)) => Some(Any::Reversi(game.play(mv))),
            _ => None,
        }
    }

    #[inline(never)]
    fn undo(&mut self, mv: AnyMove, undo: Self::Undo) {
        match (self, mv, undo) {
            (Any::Domineering(game), Any::Domineering(mv), _) => game.undo(mv, ()),
            (Any::Connect4(game), Any::Connect4(mv), Some(Any::Connect4(undo))) => {
                game.undo(mv, undo)
            }
            (Any::Checkers(game), Any::Checkers(mv), Some(Any::Checkers(undo))) => {
                game.undo(mv, undo)
            }
            (Any::Reversi(game), Any::Reversi(mv), Some(Any::Reversi(undo))) => game.undo(mv, undo),
            _ => {}
        }
    }

    #[inline(never)]
    fn candidates(&mut self, list: &mut Candidates<'_, AnyMove>) {
        each!(self, |game, wrap| relay(list, wrap, |own| game.candidates(own)));
    }

    #[inline(never)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, AnyMove>) {
        each!(self, |game, wrap| relay(list, wrap, |own| game.noisy_moves(own)));
    }
}

impl AnyGame {
    #[inline(never)]
    fn each_move(&self, add: &mut dyn FnMut(AnyMove)) {
        each!(self, |game, wrap| game.moves(|mv| add(wrap(mv))));
    }
}

fn widened(key: impl Key) -> u128 {
    u128::from(key.word(1)) << 64 | u128::from(key.word(0))
}

/// The most moves that a position of any of the four games has.
const MOST_MOVES: usize = 68;

/// Has a game `fill` a list of its own moves, and copies that to the search's `list`.
fn relay<M: Copy>(
    list: &mut Candidates<'_, AnyMove>,
    wrap: impl Fn(M) -> AnyMove,
    fill: impl FnOnce(&mut Candidates<'_, M>),
) {
    let mut slots = [Slot::default(); MOST_MOVES];
    let mut own = Candidates::new(&mut slots, list.goal()).to_the_end(list.is_to_the_end());
    fill(&mut own);
    if let Some(mv) = own.winner() {
        list.wins(wrap(mv));
    }
    // `rerank` is the one way to read priorities. A search goes by the order and by which
    // neighbours tie, and counting down keeps both even where the game has reranked some moves.
    let (mut rank, mut previous) = (0, None);
    own.rerank(usize::MAX, |mv, priority| {
        rank -= i16::from(previous.replace(priority) != Some(priority));
        append(list, wrap(mv), rank);
        priority
    });
    // A list that lost a move must not pass for a whole one.
    while let Some(mv) = own.iter().next().filter(|_| own.overflowed() && !list.overflowed()) {
        append(list, wrap(mv), rank);
    }
}

#[inline(never)]
fn append(list: &mut Candidates<'_, AnyMove>, mv: AnyMove, priority: i16) {
    list.add(mv, priority);
}
