//! Chess with the whole command, and as a UCI engine. The rules come from the `cozy-chess` crate.
//!
//! ```sh
//! cargo run --release --example chess -- solve "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --distance
//! cargo run --release --example chess -- solve --file mates.epd --time 1s
//! cargo run --release --example chess -- play
//! cargo run --release --example chess -- uci
//! ```
//!
//! A position is a FEN or a line of EPD, and moves are in standard algebraic notation.
//!
//! The fifty-move rule applies to a position that comes with a counter, and ends the game at once.
//! It does not apply to one with no history, which has no counters or the usual `0 1`. As in a
//! composed problem, only play that never ends is then a draw.

#[path = "chess/house_rules.rs"]
mod house_rules;
#[path = "chess/notation.rs"]
mod notation;
#[cfg(test)]
#[path = "chess/tests.rs"]
mod tests;
#[path = "chess/uci/mod.rs"]
mod uci;

use std::{process::ExitCode, rc::Rc};

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Rank, Square, get_pawn_attacks};
use plybound::{Bounds, Candidates, Game, Limits, Player, Verdict};
use plybound_cli::{Command, SolveMethod};

use house_rules::HouseRules;

/// Pawn, knight, bishop, rook, queen, king.
const VALUES: [i16; Piece::NUM] = [100, 300, 320, 500, 900, 0];
/// The 16 squares from c3 to f6.
const CENTRE: BitBoard = BitBoard(0x0000_3C3C_3C3C_0000);
const FIFTY_MOVES: u8 = 100;
/// In the key's last word, the counter lies above the castling rights and en passant.
const BITS_BELOW_THE_CLOCK: u32 = 8;
const PASS: Move = Move { from: Square::A1, to: Square::A1, promotion: None };

#[derive(Clone)]
struct Chess {
    board: Board,
    has_fifty_move_rule: bool,
    house_rules: Option<Rc<HouseRules>>,
}

impl Chess {
    /// The only moves to consider, if the house rules name some here.
    #[inline(always)]
    fn only_moves(&self) -> Option<&[Move]> {
        self.house_rules.as_ref()?.only_moves(&self.board)
    }

    /// Whether the game ends here even if there is a move to make.
    #[inline(always)]
    fn is_drawn(&self) -> bool {
        self.clock() >= Some(FIFTY_MOVES)
            || self.house_rules.as_ref().is_some_and(|rules| rules.is_third_occurrence(&self.board))
    }

    /// The plies since a capture or a pawn's move, if the rules count them.
    #[inline(always)]
    fn clock(&self) -> Option<u8> {
        self.has_fifty_move_rule.then(|| self.board.halfmove_clock())
    }

    /// The square behind a pawn that has just moved two, if a pawn stands ready to capture there.
    #[inline(always)]
    fn en_passant(&self) -> Option<Square> {
        let mover = self.board.side_to_move();
        let square = Square::new(self.board.en_passant()?, Rank::Sixth.relative_to(mover));
        let pawns = self.board.colored_pieces(mover, Piece::Pawn);
        (!get_pawn_attacks(square, !mover).is_disjoint(pawns)).then_some(square)
    }

    /// Positive for a promotion or a capture: the greatest gain first, by the least piece.
    #[inline(always)]
    fn priority(&self, mv: Move) -> i16 {
        let board = &self.board;
        let value = |piece: Option<Piece>| piece.map_or(0, |piece| VALUES[piece as usize]);
        // Castling is the king taking its own rook.
        let is_capture = board.colors(!board.side_to_move()).has(mv.to);
        match value(mv.promotion) + if is_capture { value(board.piece_on(mv.to)) } else { 0 } {
            0 => 0,
            gain => gain - value(board.piece_on(mv.from)) / 10,
        }
    }

    /// Material, and a little for each piece in the centre.
    #[inline(always)]
    fn strength(&self, side: Color) -> i32 {
        let central = self.board.colors(side) & CENTRE & !self.board.pieces(Piece::King);
        let mut strength = 10 * central.len() as i32;
        for (piece, value) in Piece::ALL.into_iter().zip(VALUES) {
            strength += i32::from(value) * self.board.colored_pieces(side, piece).len() as i32;
        }
        strength
    }

    /// False for a bare king, and for one knight or bishop against a bare king.
    #[inline(always)]
    fn can_mate(&self, side: Color) -> bool {
        let board = &self.board;
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        board.colors(side).len() > 1 && (board.occupied().len() > 3 || minors.is_empty())
    }
}

impl Game for Chess {
    type Move = Move;
    type Undo = Board;
    type Key = [u64; 5];

    #[inline(always)]
    fn mover(&self) -> Player {
        if self.board.side_to_move() == Color::White { Player::First } else { Player::Second }
    }

    #[inline(always)]
    fn moves(&self, mut add: impl FnMut(Move)) {
        if let Some(only) = self.only_moves() {
            return only.iter().copied().for_each(add);
        }
        self.board.generate_moves(|moves| {
            moves.into_iter().for_each(&mut add);
            false
        });
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) -> Board {
        let before = self.board.clone();
        if mv != PASS {
            self.board.play_unchecked(mv);
        } else if let Some(passed) = before.null_move() {
            self.board = passed;
        }
        before
    }

    #[inline(always)]
    fn undo(&mut self, _: Move, before: Board) {
        self.board = before;
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Verdict> {
        if self.board.generate_moves(|_| true) {
            self.is_drawn().then_some(Verdict::Draw)
        } else {
            Some(if self.board.checkers().is_empty() { Verdict::Draw } else { Verdict::Loss })
        }
    }

    /// Three words give each square's kind of piece, a fourth its colour, and fifteen bits the rest.
    #[inline(always)]
    fn key(&self) -> [u64; 5] {
        let [pawns, knights, bishops, rooks, queens, kings] =
            Piece::ALL.map(|piece| self.board.pieces(piece).0);
        let mut rest = self.clock().map_or(0, |plies| u64::from(plies) + 1);
        rest = rest << 4 | self.en_passant().map_or(0, |square| square.file() as u64 + 1);
        for side in Color::ALL {
            let rights = self.board.castle_rights(side);
            rest = rest << 2 | u64::from(rights.short.is_some()) << 1;
            rest |= u64::from(rights.long.is_some());
        }
        let white = self.board.colors(Color::White).0;
        [pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings, white, rest]
    }

    // The rules end here. `endless` is all that it takes to have repetitions count as draws.
    fn limits(&self) -> Limits {
        Limits::endless(64, 218).with_stacked_moves(3000)
    }

    fn key_bits(&self) -> u32 {
        4 * 64 + 15
    }

    /// A proof needs the counter in the key, but a position comes round again whatever it says.
    #[inline(always)]
    fn is_repetition(&self, key: &[u64; 5], earlier: &[u64; 5]) -> bool {
        key[..4] == earlier[..4] && (key[4] ^ earlier[4]).trailing_zeros() >= BITS_BELOW_THE_CLOCK
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        let mover = self.board.side_to_move();
        let best_for = |side| if self.can_mate(side) { Verdict::Win } else { Verdict::Draw };
        Bounds::between(-best_for(!mover), best_for(mover))
    }

    #[inline(always)]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        self.moves(|mv| list.add(mv, self.priority(mv)));
    }

    #[inline(always)]
    fn move_index(&self, mv: Move) -> Option<u32> {
        Some(64 * mv.from as u32 + mv.to as u32)
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.strength(self.board.side_to_move()) - self.strength(!self.board.side_to_move())
    }

    #[inline(always)]
    fn must_respond(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    #[inline(always)]
    fn noisy_moves(&mut self, list: &mut Candidates<'_, Move>) {
        let mover = self.board.side_to_move();
        let victims = self.board.colors(!mover);
        let passed = self.en_passant().map_or(BitBoard::EMPTY, Square::bitboard);
        let for_pawns = victims | passed | Rank::Eighth.relative_to(mover).bitboard();
        self.board.generate_moves(|mut moves| {
            moves.to &= if moves.piece == Piece::Pawn { for_pawns } else { victims };
            moves.into_iter().for_each(|mv| list.add(mv, self.priority(mv)));
            false
        });
    }

    /// With only pawns, having to move is often what loses.
    #[inline(always)]
    fn null_move(&self) -> Option<Move> {
        let board = &self.board;
        let king_and_pawns = board.pieces(Piece::King) | board.pieces(Piece::Pawn);
        let has_a_piece = !board.colors(board.side_to_move()).is_subset(king_and_pawns);
        (has_a_piece && !self.must_respond()).then_some(PASS)
    }

    #[inline(always)]
    fn move_count(&self) -> u32 {
        let mut count = 0;
        if let Some(only) = self.only_moves() {
            count = only.len() as u32;
        } else if !self.is_drawn() {
            self.board.generate_moves(|moves| {
                count += moves.len() as u32;
                false
            });
        }
        count
    }
}

fn main() -> ExitCode {
    Command::new("chess", "1.0")
        .game::<Chess>()
        .default_method(SolveMethod::ProofNumbers)
        .subcommand("uci", "Be the engine of a chess interface, as with no arguments", uci::run)
        .default_subcommand("uci")
        .run()
}
