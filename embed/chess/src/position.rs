//! A position, and how a move changes it.

use plybound::Random;

use crate::{evaluation::Balance, moves::Move, squares::*};

/// Stands for the checker where there are two.
pub const TWO_CHECKERS: Square = 0x09;

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Chess {
    pub(crate) state: State,
    pub(crate) kings: [u8; 2],
    /// How many there are of each piece.
    pub(crate) counts: [u8; 16],
    /// For each side and rank, a bit for each file that holds one of its men.
    pub(crate) men: [[u8; 8]; 2],
    pub(crate) pawns: [[u8; 8]; 2],
    squares: [u8; 128],
}

/// What taking a move back restores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Of the pieces alone.
    pub(crate) hash: [u32; 2],
    /// White's lead in material and squares.
    pub(crate) balance: Balance,
    pub(crate) pawn_balance: Balance,
    pub(crate) is_black: bool,
    /// A bit each for White's short and long castling, and then Black's.
    pub(crate) castling: u8,
    /// Where a pawn can legally capture en passant, or `NOWHERE`.
    pub(crate) en_passant: u8,
    /// The plies since a capture or a pawn's move.
    pub(crate) clock: u8,
    /// The piece that gives check, or `NOWHERE`, or `TWO_CHECKERS`.
    pub(crate) checker: u8,
    /// By the move that led here, and only in the copy that is kept to take it back.
    moved: u8,
    captured: u8,
}

/// A piece's hash is its square's, rotated.
static HASHES: [[u32; 2]; 64] = {
    let (mut hashes, mut random, mut at) = ([[0; 2]; 64], Random::new(1), 0);
    while at < 64 {
        let bits = random.next_u64();
        hashes[at] = [bits as u32, (bits >> 32) as u32];
        at += 1;
    }
    hashes
};

impl Chess {
    pub(crate) const EMPTY: Self = Self {
        state: State {
            hash: [0; 2],
            balance: Balance::EVEN,
            pawn_balance: Balance::EVEN,
            is_black: false,
            castling: 0,
            en_passant: NOWHERE as u8,
            clock: 0,
            checker: NOWHERE as u8,
            moved: 0,
            captured: 0,
        },
        kings: [0; 2],
        counts: [0; 16],
        men: [[0; 8]; 2],
        pawns: [[0; 8]; 2],
        squares: [0; 128],
    };

    pub fn start() -> Self {
        let mut chess = Self::EMPTY;
        for (file, kind) in
            [ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK].into_iter().enumerate()
        {
            for (side, flip) in [(0, 0), (1, 0x70)] {
                chess.put(piece_of(side, kind), file ^ flip);
                chess.put(piece_of(side, PAWN), (0x10 + file) ^ flip);
            }
        }
        chess.state.castling = 0xF;
        chess.state.pawn_balance = chess.pawn_balance();
        chess
    }

    #[inline(always)]
    pub(crate) fn on(&self, square: Square) -> Piece {
        self.squares[square & 0x7F].into()
    }

    #[inline(always)]
    pub(crate) fn side(&self) -> Side {
        self.state.is_black.into()
    }

    #[inline(always)]
    pub(crate) fn king(&self, side: Side) -> Square {
        self.kings[side & 1].into()
    }

    #[inline(always)]
    pub(crate) fn count(&self, side: Side, kind: Piece) -> u8 {
        self.counts[piece_of(side, kind) & 15]
    }

    /// Puts a piece on its square if that is empty, and else takes it off. Only the board changes.
    fn toggle(&mut self, piece: Piece, square: Square) {
        let (side, rank, bit) = (side_of(piece), rank_of(square), 1 << file_of(square));
        let (cell, count) = (&mut self.squares[square & 0x7F], &mut self.counts[piece & 15]);
        *count = count.wrapping_add(if *cell == 0 { 1 } else { u8::MAX });
        *cell ^= piece as u8;
        self.men[side][rank] ^= bit;
        match kind_of(piece) {
            PAWN => self.pawns[side][rank] ^= bit,
            KING => self.kings[side] = square as u8,
            _ => {}
        }
    }

    /// The same, for the hash and the balance too.
    pub(crate) fn put(&mut self, piece: Piece, square: Square) {
        let (worth, is_empty) = (Balance::of(piece, square), self.on(square) == EMPTY);
        self.state.balance = self.state.balance + if is_empty { worth } else { -worth };
        let [low, high] = HASHES[8 * rank_of(square) + file_of(square)];
        self.state.hash[0] ^= low.rotate_right(2 * piece as u32);
        self.state.hash[1] ^= high.rotate_right(3 * piece as u32);
        self.toggle(piece, square);
    }

    pub(crate) fn make(&mut self, mv: Move) -> State {
        let (from, to, side, mut before) = (mv.from(), mv.to(), self.side(), self.state);
        let (moved, taken_on) = (self.on(from), capture_square(self.on(from), to, &before));
        self.state.is_black ^= true;
        (self.state.en_passant, self.state.clock) = (NOWHERE as u8, before.clock.saturating_add(1));
        if mv == Move::PASS {
            return before;
        }
        let (captured, is_pawn) = (self.on(taken_on), kind_of(moved) == PAWN);
        (before.moved, before.captured) = (moved as u8, captured as u8);
        if captured != EMPTY {
            self.put(captured, taken_on);
        }
        self.put(moved, from);
        let promotes = is_pawn && matches!(rank_of(to), 0 | 7);
        self.put(if promotes { piece_of(side, mv.promotion()) } else { moved }, to);
        let rook = castling_rook(moved, from, to);
        if let Some((corner, beside)) = rook {
            self.put(piece_of(side, ROOK), corner);
            self.put(piece_of(side, ROOK), beside);
        }
        if before.castling != 0 {
            self.state.castling &= !(rights_on(from) | rights_on(to));
        }
        if is_pawn || captured != EMPTY {
            self.state.clock = 0;
        }
        if is_pawn || kind_of(captured) == PAWN {
            self.state.pawn_balance = self.pawn_balance();
        }
        self.state.checker = match rook {
            None if taken_on == to => self.checker_after(from, to),
            _ => self.checker(),
        } as u8;
        if is_pawn && from.abs_diff(to) == 32 {
            self.allow_en_passant(from.midpoint(to));
        }
        before
    }

    pub(crate) fn unmake(&mut self, mv: Move, before: &State) {
        let (from, to, moved) = (mv.from(), mv.to(), before.moved.into());
        self.state = State { moved: 0, captured: 0, ..*before };
        if mv == Move::PASS {
            return;
        }
        self.toggle(self.on(to), to);
        self.toggle(moved, from);
        if before.captured != 0 {
            self.toggle(before.captured.into(), capture_square(moved, to, before));
        } else if let Some((corner, beside)) = castling_rook(moved, from, to) {
            self.toggle(piece_of(self.side(), ROOK), beside);
            self.toggle(piece_of(self.side(), ROOK), corner);
        }
    }

    /// Only if the capture is legal, since otherwise the position repeats one without that right.
    pub(crate) fn allow_en_passant(&mut self, passed: Square) {
        let victim = passed ^ 0x10;
        if self.can_take_en_passant(victim.wrapping_sub(1), passed)
            || self.can_take_en_passant(victim + 1, passed)
        {
            self.state.en_passant = passed as u8;
        }
    }
}

#[inline(always)]
fn capture_square(moved: Piece, to: Square, before: &State) -> Square {
    if to == before.en_passant.into() && kind_of(moved) == PAWN { to ^ 0x10 } else { to }
}

/// Where the rook starts and ends, if the move castles.
#[inline(always)]
fn castling_rook(moved: Piece, from: Square, to: Square) -> Option<(Square, Square)> {
    let corner = if to > from { from | 7 } else { from & 0x70 };
    (kind_of(moved) == KING && from.abs_diff(to) == 2).then_some((corner, (from + to) / 2))
}

/// The castling rights that need a piece to stay on `square`.
fn rights_on(square: Square) -> u8 {
    let rights = [0b10, 0, 0, 0, 0b11, 0, 0, 0b01][file_of(square)];
    match rank_of(square) {
        0 => rights,
        7 => rights << 2,
        _ => 0,
    }
}
