//! Reversi, by the rules of Othello, on boards of 4×4, 6×6 and 8×8.

mod board;
mod compact;
mod diagram;
mod ending;
mod error;
mod evaluation;
#[cfg(test)]
mod fitting;
mod ggf;
mod lines;
mod lookahead;
mod notation;
mod ordering;
mod shape;
mod stability;
mod symmetry;
mod transcript;
mod weights;

pub use compact::CompactReversi;
pub use error::ParseError;

use crate::{
    Bounds, Candidates, FeatureLayout, Features, Game, Limits, MarginBounds, Player, Verdict,
};
use board::{Board, count};
use shape::Shape;

/// A Reversi position. Black, `X`, is the first player. A player who cannot move passes, the game
/// ends when neither can, and the squares that are then empty go to the winner.
///
/// ```
/// use plybound::{Game, Player, games::reversi::Reversi};
///
/// let mut game = Reversi::START;
/// game.play(game.move_to(5, 4).unwrap()); // f5
/// assert_eq!(game.disc(4, 4), Some(Player::First));
/// assert_eq!(game.move_count(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reversi {
    board: Board,
    /// The squares where the mover can play.
    legal: u64,
    shape: &'static Shape,
    mover: Player,
}

/// A move of [`Reversi`]: a square or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move(u8);

impl Move {
    /// The only move of a player who can turn nothing over.
    pub const PASS: Self = Self(64);

    /// The move's square as a set.
    #[inline(always)]
    const fn disc(self) -> u64 {
        ((self.0 < Self::PASS.0) as u64).wrapping_shl(self.0 as u32)
    }
}

/// What it takes to undo a move of [`Reversi`].
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    flips: u64,
    legal: u64,
}

impl Reversi {
    /// The start of a game on 8×8.
    pub const START: Self = Self::start(Shape::STANDARD);
    /// The limits of [`START`](Self::START), which cover every position that play can reach.
    pub const LIMITS: Limits = limits(60);

    /// The start of a game on a board whose `side` is 4, 6 or 8.
    pub const fn new(side: u8) -> Option<Self> {
        match Shape::with_side(side) {
            Some(shape) => Some(Self::start(shape)),
            None => None,
        }
    }

    const fn start(shape: &'static Shape) -> Self {
        let (mine, theirs, legal) = (0x08_1000_0000, 0x10_0800_0000, 0x1020_0408_0000);
        let board = Board { mine, theirs, empty: shape.squares ^ mine ^ theirs };
        Self { board, legal, shape, mover: Player::First }
    }

    /// The number of columns, and of rows.
    pub const fn side(&self) -> u8 {
        self.shape.side
    }

    /// Whose disc is on a square. Columns count from 0 on the left, and rows from 0 at the top.
    pub fn disc(&self, column: u8, row: u8) -> Option<Player> {
        let disc = Move(self.shape.square(column, row)?).disc();
        let owner = if self.board.mine & disc != 0 { self.mover } else { self.mover.other() };
        (self.board.empty & disc == 0).then_some(owner)
    }

    /// The move to a square, if it is legal.
    pub fn move_to(&self, column: u8, row: u8) -> Option<Move> {
        self.shape.square(column, row).map(Move).filter(|mv| self.legal & mv.disc() != 0)
    }

    /// The column and the row of a move, unless it is a pass.
    pub fn square_of(&self, mv: Move) -> Option<(u8, u8)> {
        (mv != Move::PASS).then(|| self.shape.place(mv.0))
    }
}

/// A pass can come before every move, and no position has more moves than empty squares.
const fn limits(empty: u16) -> Limits {
    let squares_in_all_lists = empty as u32 * (empty as u32 + 1) / 2;
    Limits::new(2 * empty, empty).with_stacked_moves(squares_in_all_lists + empty as u32)
}

impl Default for Reversi {
    fn default() -> Self {
        Self::START
    }
}

impl Game for Reversi {
    type Move = Move;
    type Undo = Undo;
    type Key = [u64; 2];

    #[inline(always)]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline(always)]
    fn moves(&self, mut add: impl FnMut(Move)) {
        let mut left = self.legal;
        // With no square left, the count of zeros is the pass.
        loop {
            add(Move(left.trailing_zeros() as u8));
            left &= left.wrapping_sub(1);
            if left == 0 {
                break;
            }
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn play(&mut self, mv: Move) -> Undo {
        let Board { mine, theirs, empty } = self.board;
        let flips = if mv == Move::PASS { 0 } else { self.board.flips(mv.0.into()) };
        let undo = Undo { flips, legal: self.legal };
        let disc = mv.disc();
        self.board =
            Board { mine: theirs ^ flips, theirs: mine ^ flips ^ disc, empty: empty ^ disc };
        (self.legal, self.mover) = (self.board.legal(), self.mover.other());
        undo
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn undo(&mut self, mv: Move, Undo { flips, legal }: Undo) {
        let (Board { mine, theirs, empty }, disc) = (self.board, mv.disc());
        self.board =
            Board { mine: theirs ^ flips ^ disc, theirs: mine ^ flips, empty: empty ^ disc };
        (self.legal, self.mover) = (legal, self.mover.other());
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Verdict> {
        let is_over = self.legal == 0 && self.board.passed().legal() == 0;
        is_over.then(|| Verdict::of_margin(self.board.lead()))
    }

    #[inline(always)]
    fn key(&self) -> [u64; 2] {
        [self.board.mine, self.board.theirs]
    }

    fn book_key(&self) -> Option<[u64; 2]> {
        Some(symmetry::least_image(self.key()))
    }

    #[inline(always)]
    fn margin(&self) -> Option<i32> {
        Some(self.board.margin())
    }

    fn limits(&self) -> Limits {
        limits(count(self.board.empty) as u16)
    }

    #[inline(always)]
    fn may_repeat(&self) -> bool {
        false
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bounds(&self) -> Bounds {
        let (mut lower, mut upper) = (Verdict::Loss, Verdict::Win);
        for target in [1, 0] {
            let found = self.margin_bounds_for(target).verdicts();
            (lower, upper) = (lower.max(found.lower()), upper.min(found.upper()));
            if lower == upper || upper == Verdict::Win {
                break;
            }
        }
        Bounds::between(lower, upper)
    }

    /// A search with a horizon gains too little from stable discs to pay for them.
    #[inline(always)]
    fn margin_bounds(&self) -> MarginBounds {
        let all = i32::from(self.side() * self.side());
        MarginBounds::between(-all, all)
    }

    #[cfg_attr(not(any(debug_assertions, target_os = "none")), inline(always))]
    fn margin_bounds_for(&self, target: i32) -> MarginBounds {
        let (board, all) = (self.board, i32::from(self.side() * self.side()));
        let target = target.clamp(-all, all + 1);
        if count(board.empty) > ending::MOST_EMPTY {
            let most = stability::greatest_margin(board, self.shape, target);
            return MarginBounds::between(-all, most);
        }
        match ending::bound(board, self.shape, target) {
            least if least >= target => MarginBounds::between(least, all),
            most => MarginBounds::between(-all, most),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        ordering::list(self, list);
        ordering::look_ahead(self, list);
    }

    #[inline(always)]
    fn wants_learning(&self) -> bool {
        false
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> Option<u32> {
        Some(mv.0.into())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn evaluate(&self) -> i32 {
        evaluation::evaluate(self.board, self.legal, self.shape)
    }

    /// Ten discs, or about a corner.
    #[inline(always)]
    fn decisive_lead(&self) -> u16 {
        1000
    }

    #[inline(always)]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(self.side().into(), self.side().into(), 4)
    }

    /// The mover's discs and the opponent's, and then the squares where each could play.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn features(&self, features: &mut Features<'_>) {
        let Board { mine, theirs, .. } = self.board;
        let squares = u32::from(self.side() * self.side());
        for (plane, set) in (0..).zip([mine, theirs, self.legal, self.board.passed().legal()]) {
            features.add_bits(plane * squares, self.shape.packed(set));
        }
    }

    /// A pass is followed, so that the horizon falls on a position that the evaluation knows.
    #[inline(always)]
    fn must_respond(&self) -> bool {
        self.legal == 0
    }

    #[inline(always)]
    fn move_count(&self) -> u32 {
        if self.outcome().is_some() { 0 } else { self.legal.count_ones().max(1) }
    }

    fn waiting_move_count(&self) -> Option<u32> {
        Some(self.board.passed().legal().count_ones())
    }
}
