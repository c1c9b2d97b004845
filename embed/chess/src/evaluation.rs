//! How a position looks: material, squares, pawns and the kings' shelter, blended from the middlegame to
//! the ending.

use core::ops::{Add, Neg};

use crate::{position::Chess, squares::*};

/// A score for the middlegame and one for the ending, in one word so that they add together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Balance(i32);

/// For each kind of piece.
pub const WORTH: [i16; 8] = [0, 100, 325, 335, 500, 975, 0, 0];
/// With a minor piece as 1, a rook as 2 and a queen as 4, a game starts with 24.
const OPENING_PHASE: i32 = 24;
const BISHOP_PAIR: Balance = Balance::new(25, 45);
const DOUBLED_PAWN: Balance = Balance::new(-10, -20);
const ISOLATED_PAWN: Balance = Balance::new(-10, -10);
/// By its rank.
const PASSED_PAWN: [Balance; 8] = [
    Balance::EVEN,
    Balance::new(0, 8),
    Balance::new(3, 12),
    Balance::new(8, 25),
    Balance::new(20, 50),
    Balance::new(40, 90),
    Balance::new(70, 140),
    Balance::EVEN,
];
/// For each pawn on the three files around its king, one rank ahead and two.
const SHELTER: [i32; 2] = [14, 7];

impl Balance {
    pub const EVEN: Self = Self(0);

    const fn new(middlegame: i32, ending: i32) -> Self {
        Self((ending << 16) + middlegame)
    }

    /// What a piece on a square is worth to White.
    #[inline(always)]
    pub fn of(piece: Piece, square: Square) -> Self {
        let (side, kind) = (side_of(piece), kind_of(piece).wrapping_sub(1));
        let at = 8 * (rank_of(square) ^ (7 * side)) + file_of(square);
        let worth = SQUARES.get(kind).map_or(Self::EVEN, |squares| squares[at]);
        if side == 0 { worth } else { -worth }
    }

    #[inline(always)]
    fn times(self, count: i32) -> Self {
        Self(self.0.wrapping_mul(count))
    }

    /// By shifts, since a Cortex-M0 has no division.
    #[inline(always)]
    fn blended(self, phase: i32) -> i32 {
        let (middlegame, ending) = (i32::from(self.0 as i16), self.0.wrapping_add(0x8000) >> 16);
        ending + (((middlegame - ending) * phase * (4096 / OPENING_PHASE)) >> 12)
    }
}

impl Add for Balance {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Neg for Balance {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// For each kind of White's pieces, a term for the file plus one for the rank.
static SQUARES: [[Balance; 64]; 6] = {
    const FILES: [[i32; 8]; 6] = [
        [-8, -3, 0, 6, 6, 0, -3, -8],
        [-25, -8, 4, 10, 10, 4, -8, -25],
        [-8, 3, 3, 4, 4, 3, 3, -8],
        [-5, -3, 2, 8, 8, 4, -3, -5],
        [-5, -2, 1, 3, 3, 1, -2, -5],
        [20, 35, 15, -15, -5, -10, 40, 20],
    ];
    const RANKS: [[i32; 8]; 6] = [
        [0, -12, -10, -4, 2, 12, 30, 0],
        [-22, -8, 4, 12, 20, 20, 4, -20],
        [-14, 2, 7, 8, 8, 6, 0, -8],
        [0, -6, -6, -3, 2, 8, 22, 10],
        [0, 2, 1, 0, 0, 0, 2, -2],
        [0, -20, -50, -70, -80, -80, -80, -80],
    ];
    const CENTRAL: [i32; 8] = [-3, -1, 1, 2, 2, 1, -1, -3];
    const CENTRE_IN_THE_ENDING: [i32; 6] = [0, 5, 3, 0, 4, 8];
    const MORE_IN_THE_ENDING: [i32; 6] = [10, -10, -10, 40, 30, 0];
    const PAWN_RANKS_IN_THE_ENDING: [i32; 8] = [0, 0, 0, 3, 10, 20, 30, 0];

    let (mut squares, mut at) = ([[Balance::EVEN; 64]; 6], 0);
    while at < 6 * 64 {
        let (index, rank, file) = (at / 64, at / 8 % 8, at % 8);
        let worth = WORTH[index + 1] as i32;
        let mut middlegame = worth + FILES[index][file] + RANKS[index][rank];
        let mut ending = worth + MORE_IN_THE_ENDING[index];
        ending += CENTRE_IN_THE_ENDING[index] * (CENTRAL[file] + CENTRAL[rank]);
        if index + 1 == PAWN {
            ending += PAWN_RANKS_IN_THE_ENDING[rank];
            // The centre pawns should come out.
            middlegame += if CENTRAL[file] == 2 { [0, -12, 2, 16, 14, 8, 0, 0][rank] } else { 0 };
        }
        squares[index][at % 64] = Balance::new(middlegame, ending);
        at += 1;
    }
    squares
};

impl Chess {
    /// For the mover.
    pub(crate) fn lead(&self) -> i32 {
        let (white, black) = (self.phase(0), self.phase(1));
        let balance = self.state.balance
            + self.state.pawn_balance
            + self.pieces_balance(0)
            + -self.pieces_balance(1);
        let mut lead = balance.blended((white + black).min(OPENING_PHASE));
        let (ahead, advantage) = if lead >= 0 { (0, white - black) } else { (1, black - white) };
        if self.count(ahead, PAWN) == 0 && advantage < 2 && white + black < 8 && lead.abs() < 450 {
            // One minor piece more does not win.
            lead >>= 3;
        } else if white.min(black) == 0 && advantage >= 2 {
            // The king must help to mate.
            let apart =
                |part: fn(Square) -> usize| part(self.king(0)).abs_diff(part(self.king(1))) as i32;
            lead += 8 * (14 - apart(rank_of) - apart(file_of)) * (1 - 2 * ahead as i32);
        }
        if self.state.is_black { -lead } else { lead }
    }

    #[inline(always)]
    pub(crate) fn phase(&self, side: Side) -> i32 {
        let count = |kind| i32::from(self.count(side, kind));
        count(KNIGHT) + count(BISHOP) + 2 * count(ROOK) + 4 * count(QUEEN)
    }

    fn pieces_balance(&self, side: Side) -> Balance {
        let king = self.king(side);
        let pawns_ahead = |ranks: isize| {
            let pawns =
                self.pawns[side & 1][rank_of(king.wrapping_add_signed(ranks * forward(side)))];
            let near = (u32::from(pawns) << 1 >> file_of(king)) & 7;
            (near - (near >> 1) - (near >> 2)) as i32
        };
        let shelter = Balance::new(SHELTER[0] * pawns_ahead(1) + SHELTER[1] * pawns_ahead(2), 0);
        if self.count(side, BISHOP) >= 2 { shelter + BISHOP_PAIR } else { shelter }
    }

    /// White's lead in the structure of the pawns.
    pub(crate) fn pawn_balance(&self) -> Balance {
        self.pawn_structure(0) + -self.pawn_structure(1)
    }

    #[inline(never)]
    fn pawn_structure(&self, side: Side) -> Balance {
        let (mut balance, mut files, mut guarded) = (Balance::EVEN, 0, 0);
        for rank in (1..7).rev() {
            let pawns = |owner: Side| u32::from(self.pawns[owner & 1][(rank ^ (7 * side)) & 7]);
            let (own, theirs) = (pawns(side), pawns(side ^ 1));
            balance = balance
                + for_each(own & files, DOUBLED_PAWN)
                + for_each(own & !(guarded | files), PASSED_PAWN[rank & 7]);
            (files, guarded) = (files | own, guarded | theirs << 1 | theirs | theirs >> 1);
        }
        balance + for_each(files & !(files << 1 | files >> 1), ISOLATED_PAWN)
    }
}

#[inline(always)]
fn for_each(mut files: u32, worth: Balance) -> Balance {
    let mut count = 0;
    while files != 0 {
        (files, count) = (files & (files - 1), count + 1);
    }
    worth.times(count)
}
