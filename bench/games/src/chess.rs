//! Chess on `cozy-chess`, scored by material, and 10 for each piece but the king on c3 to f6. It has
//! no rule for a draw but stalemate: the arena ends repetitions and over-long games.

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Square};
use plybound::{FeatureLayout, Features, Game, Hashed, Limits, Player, Verdict};

use crate::hints::{RivalHints, hash_is_the_key, order_by_hints};

const PASS: Move = Move { from: Square::A1, to: Square::A1, promotion: None };
const WORTH: [i16; 6] = [100, 300, 320, 500, 900, 0];

/// A position.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Chess {
    board: Board,
    passes: bool,
}

impl Default for Chess {
    fn default() -> Self {
        Board::default().into()
    }
}

impl From<Board> for Chess {
    fn from(board: Board) -> Self {
        Self { board, passes: true }
    }
}

impl Chess {
    /// The same position, in a game that offers no null move.
    #[must_use]
    pub fn without_null_move(self) -> Self {
        Self { passes: false, ..self }
    }
}

impl Game for Chess {
    type Move = Move;
    type Undo = Board;
    type Key = Hashed;

    order_by_hints!();

    #[inline]
    fn mover(&self) -> Player {
        [Player::First, Player::Second][self.board.side_to_move() as usize]
    }

    #[inline]
    fn moves(&self, mut add: impl FnMut(Move)) {
        self.board.generate_moves(|group| {
            for mv in group {
                add(mv);
            }
            false
        });
    }

    #[inline]
    fn play(&mut self, mv: Move) -> Board {
        let saved = self.board.clone();
        if mv.from != mv.to {
            self.board.play_unchecked(mv);
        } else if let Some(passed) = saved.null_move() {
            self.board = passed;
        }
        saved
    }

    #[inline]
    fn undo(&mut self, _: Move, saved: Board) {
        self.board = saved;
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict> {
        let is_stuck = !self.board.generate_moves(|_| true);
        is_stuck.then(|| if self.must_respond() { Verdict::Loss } else { Verdict::Draw })
    }

    #[inline]
    fn key(&self) -> Hashed {
        Hashed(self.board.hash())
    }

    #[inline]
    fn limits(&self) -> Limits {
        Limits::endless(64, 218)
    }

    // The rules end here.

    #[inline]
    fn move_index(&self, mv: Move) -> Option<u32> {
        Some((mv.from as u32) << 6 | mv.to as u32)
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        let white = self.board.colors(Color::White);
        let balance = |set: BitBoard| 2 * (set & white).len() as i32 - set.len() as i32;
        let central =
            (self.board.occupied() ^ self.board.pieces(Piece::King)) & BitBoard(0x3C3C_3C3C << 16);
        let worth =
            |&piece: &Piece| i32::from(WORTH[piece as usize]) * balance(self.board.pieces(piece));
        let lead = 10 * balance(central) + Piece::ALL.iter().map(worth).sum::<i32>();
        if self.mover() == Player::First { lead } else { -lead }
    }

    #[inline]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(8, 8, 12)
    }

    #[inline]
    fn features(&self, features: &mut Features<'_>) {
        let mover = self.board.side_to_move();
        for (first, side) in [(0, mover), (6 * 64, !mover)] {
            for piece in Piece::ALL {
                let set = self.board.colored_pieces(side, piece);
                let upwards = if mover == Color::White { set } else { set.flip_ranks() };
                features.add_bits(first + 64 * piece as u32, upwards.0);
            }
        }
    }

    #[inline]
    fn must_respond(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// Not in check, and not with only pawns left, where passing is often the best move.
    #[inline]
    fn null_move(&self) -> Option<Move> {
        let pieces = self.board.colors(self.board.side_to_move()) - self.board.pieces(Piece::Pawn);
        (self.passes && pieces.len() > 1 && !self.must_respond()).then_some(PASS)
    }
}

impl RivalHints for Chess {
    const INDICES: usize = 64 * 64;
    const FUTILITY: Option<i32> = Some(100);

    hash_is_the_key!();

    /// The most valuable victim, by the least valuable attacker.
    #[inline]
    fn priority(&self, mv: Move) -> i16 {
        let worth_on =
            |square| self.board.piece_on(square).map_or(0, |piece| WORTH[piece as usize]);
        let mut gain = mv.promotion.map_or(0, |piece| WORTH[piece as usize]);
        if self.board.colors(!self.board.side_to_move()).has(mv.to) {
            gain += worth_on(mv.to);
        }
        if gain > 0 { gain - worth_on(mv.from) / 10 } else { 0 }
    }

    #[inline]
    fn captures(&self, mut add: impl FnMut(Move)) {
        let victims = self.board.colors(!self.board.side_to_move());
        self.board.generate_moves(|mut group| {
            let last_ranks = if group.piece == Piece::Pawn { 0xFF << 56 | 0xFF } else { 0 };
            group.to &= victims | BitBoard(last_ranks);
            group.into_iter().for_each(&mut add);
            false
        });
    }
}
