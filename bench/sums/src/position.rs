//! Any of the rule sets as a game.

use std::{fmt, marker::PhantomData};

use plybound::{Game, Grid, Limits, Notation, Player, Symmetry, Verdict, sum::Sum};

use crate::Board;

/// Up to three squares, whose meaning is the rule set's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub(crate) u8, pub(crate) u8, pub(crate) u8);

/// What differs between the games.
pub trait Rules: Copy + 'static {
    /// The game's name.
    const NAME: &'static str;
    /// A small position.
    const START: &'static str;
    /// The most moves that a position has, for each square of its board.
    const MOVES_PER_SQUARE: u16;
    /// How many of the [`layers`](Self::layers) it needs: 1 or 2.
    const LAYERS: u32 = 2;
    /// Whether `#` is a piece, and not a wall.
    const HAS_NEUTRAL_PIECES: bool = false;
    /// As [`Sum::is_impartial`].
    const IS_IMPARTIAL: bool = false;
    /// What leaves a part the same.
    const SYMMETRY: Symmetry = Symmetry::All;

    /// As [`Game::moves`].
    fn moves(board: &Board, mover: Player, add: impl FnMut(Move));

    /// As [`Game::play`].
    fn play(board: &mut Board, mover: Player, mv: Move);

    /// The squares of each independent part.
    fn regions(board: &Board) -> impl Iterator<Item = u128>;

    /// Whether there is any move.
    #[inline(always)]
    fn can_move(board: &Board, mover: Player) -> bool {
        Self::count(board, mover) > 0
    }

    /// The number of moves.
    #[inline(always)]
    fn count(board: &Board, mover: Player) -> u32 {
        let mut count = 0;
        Self::moves(board, mover, |_| count += 1);
        count
    }

    /// Sets of squares that hold all that matters of a position.
    #[inline(always)]
    fn layers(board: &Board) -> [u128; 2] {
        board.pieces.map(|pieces| pieces | board.empty)
    }

    /// As [`Sum::negative`].
    #[inline(always)]
    fn negative(board: &Board) -> Board {
        board.with_colours_swapped()
    }

    /// The longest game.
    fn plies(grid: &Grid) -> u16 {
        grid.all().count_ones() as u16
    }
}

/// A position of the game with rules `R`.
#[derive(Clone, Copy)]
pub struct Position<R> {
    board: Board,
    mover: Player,
    rules: PhantomData<R>,
}

impl<R: Rules> Position<R> {
    fn squares(&self) -> u32 {
        self.board.grid.rows() * self.board.grid.columns()
    }
}

impl<R: Rules> Game for Position<R> {
    type Move = Move;
    type Undo = (u128, [u128; 2]);
    type Key = [u64; 4];

    #[inline(always)]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline(always)]
    fn moves(&self, add: impl FnMut(Move)) {
        R::moves(&self.board, self.mover, add);
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) -> Self::Undo {
        let before = (self.board.empty, self.board.pieces);
        R::play(&mut self.board, self.mover, mv);
        self.mover = self.mover.other();
        before
    }

    #[inline(always)]
    fn undo(&mut self, _: Move, (empty, pieces): Self::Undo) {
        (self.board.empty, self.board.pieces, self.mover) = (empty, pieces, self.mover.other());
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Verdict> {
        (!R::can_move(&self.board, self.mover)).then_some(Verdict::Loss)
    }

    /// The layers, end to end.
    #[inline(always)]
    fn key(&self) -> [u64; 4] {
        let [first, second] = R::layers(&self.board);
        let low = first | second.unbounded_shl(self.squares());
        let high = second >> (u128::BITS - self.squares());
        [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
    }

    fn key_bits(&self) -> u32 {
        R::LAYERS * self.squares()
    }

    fn limits(&self) -> Limits {
        Limits::new(R::plies(&self.board.grid), R::MOVES_PER_SQUARE * self.squares() as u16)
    }

    #[inline(always)]
    fn move_count(&self) -> u32 {
        R::count(&self.board, self.mover)
    }

    #[inline(always)]
    fn move_index(&self, Move(a, b, c): Move) -> Option<u32> {
        Some((u32::from(c) * self.squares() + u32::from(b)) * self.squares() + u32::from(a))
    }
}

impl<R: Rules> Sum for Position<R> {
    type PartKey = [u64; 5];

    #[inline(always)]
    fn parts(&self, mut add: impl FnMut(Self)) {
        for region in R::regions(&self.board) {
            add(Self { board: self.board.within(region), ..*self });
        }
    }

    #[inline(always)]
    fn part_key(&self) -> [u64; 5] {
        let layers = R::layers(&self.board);
        match R::LAYERS {
            1 => self.board.grid.shape([layers[0]], R::SYMMETRY),
            _ => self.board.grid.shape(layers, R::SYMMETRY),
        }
    }

    #[inline(always)]
    fn set_mover(&mut self, mover: Player) {
        self.mover = mover;
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        R::IS_IMPARTIAL
    }

    #[inline(always)]
    fn negative(&self) -> Option<Self> {
        Some(Self { board: R::negative(&self.board), ..*self })
    }

    fn part_key_bits(&self) -> u32 {
        self.board.grid.shape_bits(R::LAYERS)
    }
}

impl<R: Rules> fmt::Display for Position<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.board, Self::player_name(self.mover))
    }
}

impl<R: Rules> Notation for Position<R> {
    const NAME: &'static str = R::NAME;
    const START: &'static str = R::START;
    type Error = String;

    fn parse(text: &str) -> Result<Self, String> {
        let (diagram, mover) = match text.split_once(' ') {
            Some((diagram, "Left")) => (diagram, Player::First),
            Some((diagram, "Right")) => (diagram, Player::Second),
            _ => return Err("expected a diagram, and then Left or Right".into()),
        };
        Ok(Self { board: Board::parse(diagram, R::HAS_NEUTRAL_PIECES)?, mover, rules: PhantomData })
    }

    fn write_move(&self, Move(a, b, c): Move, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(out, "{a}/{b}/{c}")
    }

    fn player_name(player: Player) -> &'static str {
        if player == Player::First { "Left" } else { "Right" }
    }
}
