//! What a search asks of a game.

use core::ops::RangeInclusive;

use crate::{Bounds, Candidates, Key, MarginBounds, Score, Verdict};

/// A position of a two-player game with no chance and nothing hidden.
///
/// The six required methods are the *rules*. Every other method is *knowledge*: optional, and
/// there to make searches cheaper or play stronger. A proof is as sound as the rules and the
/// knowledge it used; `plybound_check` tests both against brute force.
///
/// Players need not alternate, so passes and extra turns are ordinary moves. Play that never
/// ends is a draw.
pub trait Game {
    /// One move. Small is good: a search stacks one list of them per ply.
    type Move: Copy + Eq;
    /// What [`undo`](Game::undo) needs beside the move: `()`, a captured piece, or the whole
    /// previous position.
    type Undo;
    /// The position as an integer, or [`Hashed`](crate::Hashed) where it is too large for one.
    type Key: Key;

    /// Whose turn it is.
    fn mover(&self) -> Player;

    /// Hands every legal move to `add`. Called only while [`outcome`](Game::outcome) is `None`,
    /// and then there must be at least one.
    fn moves(&self, add: impl FnMut(Self::Move));

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back the last move played.
    fn undo(&mut self, mv: Self::Move, undo: Self::Undo);

    /// The result for the [`mover`](Game::mover) if the game is over.
    fn outcome(&self) -> Option<Verdict>;

    /// The position's identity: two positions of one game with the same key and the same mover
    /// are the same position. The mover need not be part of it, but any counter that the rules
    /// read must be.
    fn key(&self) -> Self::Key;

    /// In a game that ends in a score, the mover's points less the opponent's. An
    /// [`Engine`](crate::Engine) then plays for the largest margin, not the shortest win.
    ///
    /// Return `Some` in every position, since that is how a search knows such a game. The number
    /// counts only once the game is over, and its sign must then agree with the
    /// [`outcome`](Game::outcome). It is a rule, so the [`key`](Game::key) must include the points
    /// scored so far. Play that never ends has a margin of 0.
    ///
    /// ```
    /// use plybound::{Game, Notation, games::reversi::Reversi};
    ///
    /// let wiped_out = Reversi::parse("d3c3b3d2e1d6d7e3f4").unwrap();
    /// assert_eq!(wiped_out.margin(), Some(-64));
    /// ```
    #[inline(always)]
    fn margin(&self) -> Option<i32> {
        None
    }

    /// How long and how wide the game can get from here. Sizes a search's frames and move stack.
    ///
    /// A search that meets more reports [`OutOfPlies`](crate::Status::OutOfPlies) unless it finds
    /// a proof elsewhere. A generous guess costs only memory. The default is 128 plies of 128 moves.
    fn limits(&self) -> Limits {
        Limits::new(128, 128)
    }

    /// How many low bits of a key can be set; the same all through one game. Fewer bits make
    /// narrower table entries. A key that does not fit is never stored.
    fn key_bits(&self) -> u32 {
        Self::Key::BITS
    }

    /// Whether equal keys mean equal positions. Where they do not, no answer is marked proved.
    fn key_is_exact(&self) -> bool {
        Self::Key::EXACT
    }

    /// A key shared by positions that have the same value for the same mover, the length of best
    /// play and the evaluation included: reflections, for example. The table uses this one.
    #[inline(always)]
    fn canonical_key(&self) -> Self::Key {
        self.key()
    }

    /// Whether this position can come round again. Searches look for repetitions only where it can.
    #[inline(always)]
    fn may_repeat(&self) -> bool {
        self.limits().is_endless()
    }

    /// What is certain about the mover's verdict without searching. The game is not over.
    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    /// As [`bounds`](Game::bounds), with distances: "no win sooner than three plies" is an upper
    /// bound of `Score::win_in(3)`. Each end is a win, a loss or [`Score::DRAW`].
    #[inline(always)]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        Score::span(self.bounds())
    }

    /// A lower bound on the plies that the mover needs to win. Asked when only a win within
    /// `deadline` plies would do, so a costly test need run only where it could rule that out.
    #[inline(always)]
    fn soonest_win(&self, deadline: u16) -> u16 {
        let _ = deadline;
        1
    }

    /// As [`bounds`](Game::bounds), for the final [`margin`](Game::margin): the points that a player
    /// can no longer lose, for example.
    #[inline(always)]
    fn margin_bounds(&self) -> MarginBounds {
        self.bounds().into()
    }

    /// Asked in place of [`margin_bounds`](Game::margin_bounds) by a search to the end of the game,
    /// which wants to know only whether the margin is at least `target`. So a costly test need run
    /// only where it could settle that.
    #[inline(always)]
    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        let _ = target;
        self.margin_bounds()
    }

    /// Lists the moves worth searching, each with a priority. Moves may be left out as long as one
    /// remains that is best by the list's [`goal`](Candidates::goal).
    ///
    /// It may play and undo moves to look at them.
    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, Self::Move>) {
        self.moves(|mv| list.add(mv, 0));
    }

    /// A number that means the same move in every position, such as its square, so that a search
    /// can learn how often it succeeds. Any number will do, and two moves may share one: that can
    /// cost time, never truth. Small numbers suit small memories best.
    ///
    /// ```
    /// # struct Board;
    /// # impl Board {
    /// fn move_index(&self, (from, to): (u8, u8)) -> Option<u32> {
    ///     Some(64 * u32::from(from) + u32::from(to))
    /// }
    /// # }
    /// ```
    #[inline(always)]
    fn move_index(&self, mv: Self::Move) -> Option<u32> {
        let _ = mv;
        None
    }

    /// Whether searches should learn which moves to try first; the same all through one game.
    /// Return `false` if [`candidates`](Game::candidates) is tuned so well that learning only costs
    /// time, or to leave the code for it out of a firmware.
    #[inline(always)]
    fn wants_learning(&self) -> bool {
        true
    }

    /// How good the position looks for the mover, where 100 is a pawn, a man or a spare move,
    /// or one point of a [`margin`](Game::margin).
    /// Clamped to [`Score::MAX_ESTIMATE`] either way, so it is never mistaken for a result.
    #[inline(always)]
    fn evaluate(&self) -> i32 {
        0
    }

    /// The lead in [`evaluate`](Game::evaluate) that usually decides the game. A [`Level`](crate::Level)
    /// measures its errors in hundredths of this, so change it where 100 is a trifle or a rout.
    ///
    /// ```
    /// # struct Board;
    /// # impl Board {
    /// // The evaluation counts 100 for a seed, and it takes about five to be sure of a win.
    /// fn decisive_lead(&self) -> u16 {
    ///     500
    /// }
    /// # }
    /// ```
    #[inline(always)]
    fn decisive_lead(&self) -> u16 {
        100
    }

    /// Whether the mover is in check, must capture, or for another reason cannot be evaluated as
    /// the position stands. The scored search then goes on past its depth with every candidate.
    #[inline(always)]
    fn must_respond(&self) -> bool {
        false
    }

    /// Lists the moves, such as captures, that the scored search tries past its depth before it
    /// trusts an evaluation.
    #[inline(always)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, Self::Move>) {
        let _ = list;
    }

    /// The number of legal moves: 0 once the game is over.
    #[inline(always)]
    fn move_count(&self) -> u32 {
        let mut count = 0u32;
        if self.outcome().is_none() {
            self.moves(|_| count = count.saturating_add(1));
        }
        count
    }

    /// The number of legal moves that the other player would have if it were their turn, in a game
    /// where that means something. The counting guess and the windows compare it with the mover's.
    fn waiting_move_count(&self) -> Option<u32> {
        None
    }
}

/// Methods of a wrapper that do what those of its field `game` do.
macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(&self $(, $argument: $type)*) $(-> $result)? {
            self.game.$name($($argument),*)
        }
    )*};
}
pub(crate) use forward;

/// Whether `mv` may be played now.
pub(crate) fn is_legal<G: Game>(game: &G, mv: G::Move) -> bool {
    find_move(game, Some(mv), u32::MAX).is_some()
}

/// The legal move at this place in the game's own order.
pub(crate) fn nth_move<G: Game>(game: &G, place: u32) -> Option<G::Move> {
    find_move(game, None, place)
}

/// One function serves both, so that a microcontroller holds one copy of the move generator for them.
#[inline(never)]
fn find_move<G: Game>(game: &G, wanted: Option<G::Move>, mut place: u32) -> Option<G::Move> {
    let mut found = None;
    if game.outcome().is_none() {
        game.moves(|mv| {
            if place == 0 || wanted == Some(mv) {
                found = Some(mv);
            }
            place = place.wrapping_sub(1);
        });
    }
    found
}

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Player {
    /// The player who usually starts.
    #[default]
    First,
    /// The other one.
    Second,
}

impl Player {
    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How long and how wide a game can get.
///
/// ```
/// use plybound::Limits;
///
/// const TIC_TAC_TOE: Limits = Limits::new(9, 9).with_stacked_moves(45);
/// assert_eq!(TIC_TAC_TOE.stacked_moves(), 45);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Limits {
    plies: u16,
    moves: u16,
    stacked_moves: u32,
    endless: bool,
}

impl Limits {
    /// No search follows a line further than this.
    pub const MAX_PLIES: u16 = 2000;

    /// A game that ends within `plies` moves, with at most `moves` legal in any position.
    #[inline]
    pub const fn new(plies: u16, moves: u16) -> Self {
        let plies = if plies < Self::MAX_PLIES { plies } else { Self::MAX_PLIES };
        Self { plies, moves, stacked_moves: plies as u32 * moves as u32, endless: false }
    }

    /// A game whose positions can repeat, so that `plies` is only how deep searches should go.
    #[inline]
    pub const fn endless(plies: u16, moves: u16) -> Self {
        Self { endless: true, ..Self::new(plies, moves) }
    }

    /// Says that the move lists along one line hold at most `total` moves between them, which
    /// saves memory where the lists shrink as the game goes on.
    #[inline]
    #[must_use]
    pub const fn with_stacked_moves(self, total: u32) -> Self {
        Self { stacked_moves: total, ..self }
    }

    /// The longest line.
    #[inline]
    pub const fn plies(self) -> u16 {
        self.plies
    }

    /// The most legal moves in one position.
    #[inline]
    pub const fn moves(self) -> u16 {
        self.moves
    }

    /// The most moves in all the lists along one line.
    #[inline]
    pub const fn stacked_moves(self) -> u32 {
        self.stacked_moves
    }

    /// Whether positions can repeat.
    #[inline]
    pub const fn is_endless(self) -> bool {
        self.endless
    }
}
