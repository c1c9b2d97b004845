//! English checkers (draughts): 8×8, compulsory captures, men that capture forwards only and kings
//! that move one square. A player with no move loses, and endless play is a draw.
//!
//! Squares have their usual numbers, from 1 to 32. Black starts on 1 to 12, moves first, and is
//! [`Player::First`].
//!
//! ```
//! use plybound::{Game, Notation, games::checkers::Checkers};
//!
//! assert_eq!(Checkers::new().move_count(), 7);
//!
//! let ending = Checkers::parse("[FEN \"W:BK6:WK15,K14.\"]")?;
//! assert_eq!(ending.to_string(), "W:WK14,K15:BK6");
//! # Ok::<(), plybound::games::checkers::FenError>(())
//! ```

mod board;
mod evaluation;
mod fen;
mod key;
mod notation;
mod numbering;
mod path;
mod rules;

use core::ops::RangeInclusive;

use board::{Squares, span, square};
pub use fen::FenError;
pub use path::Move;

use crate::{Candidates, FeatureLayout, Features, Game, Limits, Player, Score, Verdict};

/// A position of English checkers. It may hold any number of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers {
    /// The mover's pieces.
    own: Squares,
    other: Squares,
    kings: Squares,
    /// Every square if Black is to move, else none: a mask saves a branch on each direction.
    black_moves: Squares,
}

/// What a move cannot say about the position before it.
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    other: Squares,
    kings: Squares,
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// It moves and captures forwards.
    Man(Player),
    /// It moves and captures both ways.
    King(Player),
}

impl Checkers {
    /// The starting position.
    pub const fn new() -> Self {
        Self { own: span(1, 12), other: span(21, 32), kings: 0, black_moves: !0 }
    }

    /// The piece on the square with this number; `None` if it is empty or there is no such square.
    ///
    /// ```
    /// use plybound::{Player, games::checkers::{Checkers, Piece}};
    ///
    /// assert_eq!(Checkers::new().piece(12), Some(Piece::Man(Player::First)));
    /// assert_eq!(Checkers::new().piece(13), None);
    /// ```
    pub fn piece(&self, number: u8) -> Option<Piece> {
        let square = square(number);
        if !(1..=32).contains(&number) || self.empty() & square != 0 {
            return None;
        }
        let owner = if self.own & square != 0 { self.mover() } else { self.mover().other() };
        Some(if self.kings & square != 0 { Piece::King(owner) } else { Piece::Man(owner) })
    }

    /// The number of the square at a row and a column of the usual diagram, both counted from 0 at
    /// the top left, where Black starts; `None` for a light square or one off the board.
    ///
    /// ```
    /// use plybound::games::checkers::Checkers;
    ///
    /// assert_eq!(Checkers::square_at(0, 0), None);
    /// assert_eq!(Checkers::square_at(7, 0), Some(29));
    /// ```
    pub const fn square_at(row: u8, column: u8) -> Option<u8> {
        if row < 8 && column < 8 && row % 2 != column % 2 {
            Some(4 * row + column / 2 + 1)
        } else {
            None
        }
    }

    #[inline(always)]
    fn pieces(&self, player: Player) -> Squares {
        if player == self.mover() { self.own } else { self.other }
    }
}

impl Default for Checkers {
    fn default() -> Self {
        Self::new()
    }
}

/// How deep searches go.
const PLIES: u16 = 100;
/// A jumping piece keeps to one of four lattices of eight squares. The pieces on one lattice have at
/// most this many captures between them, however the rest of the board is filled.
const CAPTURES_PER_LATTICE: u16 = 17;
/// The average length of the move lists along a line of [`PLIES`] that there is room for.
const USUAL_MOVES: u32 = 10;

impl Game for Checkers {
    type Move = Move;
    type Undo = Undo;
    type Key = u128;

    #[inline(always)]
    fn mover(&self) -> Player {
        if self.black_moves != 0 { Player::First } else { Player::Second }
    }

    #[inline(always)]
    fn moves(&self, add: impl FnMut(Move)) {
        match self.jumpers() {
            0 => self.each_step(add),
            jumpers => self.each_capture(jumpers, add),
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) -> Undo {
        let Self { other, kings, .. } = core::mem::replace(self, self.after(mv));
        Undo { other, kings }
    }

    #[inline(always)]
    fn undo(&mut self, mv: Move, Undo { other, kings }: Undo) {
        let own = self.other ^ 1 << mv.start() ^ 1 << mv.end();
        *self = Self { own, other, kings, black_moves: !self.black_moves };
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn outcome(&self) -> Option<Verdict> {
        (!self.can_move()).then_some(Verdict::Loss)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn key(&self) -> u128 {
        key::key(self)
    }

    fn limits(&self) -> Limits {
        let (own, other) = (self.own.count_ones(), self.other.count_ones());
        // Steps are fewer: four for a piece, and 49 on the whole board.
        let moves = CAPTURES_PER_LATTICE * own.max(other).clamp(1, 4) as u16;
        let usual = USUAL_MOVES.min(2 * (own + other));
        Limits::endless(PLIES, moves)
            .with_stacked_moves(u32::from(PLIES) * usual + u32::from(moves))
    }

    #[inline(always)]
    fn key_bits(&self) -> u32 {
        key::BITS
    }

    /// Only a king's step can be taken back, and both players must take theirs back.
    #[inline(always)]
    fn may_repeat(&self) -> bool {
        self.own & self.kings != 0 && self.other & self.kings != 0
    }

    /// A game ends only on the loser's turn. One move fills one square and takes no piece from the
    /// edge, so it cannot win while pieces that it must leave have two squares to step to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn score_bounds(&self) -> RangeInclusive<Score> {
        let at_risk = if self.must_respond() { board::INTERIOR } else { 0 };
        let exits = self.passed().step_ends(!at_risk);
        let has_two = exits & exits.wrapping_sub(1) != 0;
        Score::loss_in(2)..=Score::win_in(if has_two { 3 } else { 1 })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        // A copy cannot alias the list, so what the moves have in common is worked out once.
        let game = *self;
        match game.jumpers() {
            0 => game.each_step(
                #[inline(always)]
                |mv| list.add(mv, evaluation::mobility(&game.after_step(mv))),
            ),
            jumpers => {
                game.each_capture(jumpers, |mv| list.add(mv, 0));
                // Most captures are forced, and need no ranking.
                if list.len() > 1 {
                    list.rerank(
                        list.len(),
                        #[inline(always)]
                        |mv, _| evaluation::capture_priority(&game, mv),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        false
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn evaluate(&self) -> i32 {
        evaluation::evaluate(self)
    }

    #[inline(always)]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::new(4 * Squares::BITS)
    }

    /// The mover's men and kings and then the opponent's, as if the mover were Black.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn features(&self, features: &mut Features<'_>) {
        let seen = |set| if self.mover() == Player::First { set } else { board::turned(set) };
        let [own, other, kings] = [self.own, self.other, self.kings].map(seen);
        for (plane, set) in (0..).zip([own & !kings, own & kings, other & !kings, other & kings]) {
            features.add_bits(plane * Squares::BITS, set);
        }
    }

    #[inline(always)]
    fn must_respond(&self) -> bool {
        self.jumpers() != 0
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn move_count(&self) -> u32 {
        match self.jumpers() {
            0 => self.step_count(),
            jumpers => {
                let mut count = 0u32;
                self.each_capture(jumpers, |_| count = count.wrapping_add(1));
                count
            }
        }
    }

    #[inline(always)]
    fn waiting_move_count(&self) -> Option<u32> {
        Some(self.passed().move_count())
    }
}
