//! Squares, pieces, and the lines between squares.
//!
//! A square is 16 times its rank plus its file. So a step off the board sets a bit of `0x88`, and the
//! difference between two squares tells how they lie.

pub type Square = usize;
/// A kind of piece, plus 8 if it is black; or `EMPTY`.
pub type Piece = usize;
/// 0 for White and 1 for Black.
pub type Side = usize;

pub const EMPTY: Piece = 0;
pub const PAWN: Piece = 1;
pub const KNIGHT: Piece = 2;
pub const BISHOP: Piece = 3;
pub const ROOK: Piece = 4;
pub const QUEEN: Piece = 5;
pub const KING: Piece = 6;

pub const NOWHERE: Square = 0x08;
/// The diagonals, the straight lines, and the knight's jumps.
pub const STEPS: [i8; 16] = [15, 17, -15, -17, 16, 1, -1, -16, 31, 33, 14, 18, -14, -18, -31, -33];

#[inline(always)]
pub const fn is_on_board(square: Square) -> bool {
    square & 0x88 == 0
}

#[inline(always)]
pub const fn kind_of(piece: Piece) -> Piece {
    piece & 7
}

#[inline(always)]
pub const fn side_of(piece: Piece) -> Side {
    piece >> 3 & 1
}

#[inline(always)]
pub const fn piece_of(side: Side, kind: Piece) -> Piece {
    side << 3 | kind
}

#[inline(always)]
pub const fn rank_of(square: Square) -> usize {
    square >> 4 & 7
}

#[inline(always)]
pub const fn file_of(square: Square) -> usize {
    square & 7
}

/// The step of a pawn.
#[inline(always)]
pub const fn forward(side: Side) -> isize {
    16 - 32 * side as isize
}

/// How one square lies from another.
#[derive(Clone, Copy)]
pub struct Line {
    /// Towards it, or 0 if no queen could go there.
    pub step: i8,
    /// A bit for each kind of piece that attacks it on an empty board. Bit 0 is for a black pawn.
    attackers: u8,
}

impl Line {
    #[inline(always)]
    pub fn between(from: Square, to: Square) -> Self {
        LINES[to.wrapping_sub(from) & 0xFF]
    }

    #[inline(always)]
    pub fn suits(self, piece: Piece) -> bool {
        let bit = if piece == piece_of(1, PAWN) { 0 } else { kind_of(piece) };
        self.attackers >> bit & 1 != 0
    }
}

static LINES: [Line; 256] = {
    let (mut lines, mut at) = ([Line { step: 0, attackers: 0 }; 256], 0);
    while at < 16 * 7 {
        let (direction, distance) = (at % 16, at / 16 + 1);
        let step = STEPS[direction];
        let line = &mut lines[(step as usize).wrapping_mul(distance) & 0xFF];
        if direction < 8 {
            let slider = if direction < 4 { BISHOP } else { ROOK };
            let pawn = if direction >= 4 {
                0
            } else if step > 0 {
                1 << PAWN
            } else {
                1
            };
            let near = if distance == 1 { 1 << KING | pawn } else { 0 };
            *line = Line { step, attackers: 1 << slider | 1 << QUEEN | near };
        } else if distance == 1 {
            line.attackers = 1 << KNIGHT;
        }
        at += 1;
    }
    lines
};
