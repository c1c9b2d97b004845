//! Ultimate tic-tac-toe. A won or full board is closed, and a move that points at one frees the
//! opponent to play anywhere. With no line of three boards the game is drawn.

use plybound::{FeatureLayout, Features, Game, Hashed, Limits, Player, Verdict};

use crate::{
    bits::{bits, zobrist},
    hints::{RivalHints, hash_is_the_key},
};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const ALL: u16 = 0o777;
const ANYWHERE: u8 = 9;
const WEIGHT: [i32; 9] = [3, 2, 3, 2, 4, 2, 3, 2, 3];
static MARKS: [[u64; 81]; 2] = [zobrist(1), zobrist(2)];
static TARGETS: [u64; 10] = zobrist(3);

/// For each set of marks, the squares that would complete a line; bit 15 if it has one already.
static THREATS: [u16; 512] = {
    let (mut table, mut at) = ([0; 512], 0);
    while at < 512 * 8 {
        let missing = LINES[at % 8] & !(at / 8) as u16;
        table[at / 8] |= match missing.count_ones() {
            0 => 1 << 15,
            1 => missing,
            _ => 0,
        };
        at += 1;
    }
    table
};

#[inline]
fn threats(marks: u16) -> u16 {
    THREATS[usize::from(marks & ALL)]
}

#[inline]
fn has_line(marks: u16) -> bool {
    threats(marks) >> 15 != 0
}

/// A position. A move is nine times the board, plus the square.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Ultimate {
    marks: [[u16; 9]; 2],
    won: [u16; 2],
    closed: u16,
    target: u8,
    mover: Player,
    hash: u64,
}

impl Default for Ultimate {
    fn default() -> Self {
        let mover = Player::First;
        Self { marks: [[0; 9]; 2], won: [0; 2], closed: 0, target: ANYWHERE, mover, hash: 0 }
    }
}

impl Ultimate {
    /// Boards won, pairs of boards, and pairs of marks in the boards still open.
    #[inline]
    fn strength(&self, side: usize) -> i32 {
        let mut total = 120 * (threats(self.won[side]) & ALL & !self.closed).count_ones() as i32;
        for (board, weight) in WEIGHT.into_iter().enumerate() {
            let (mine, theirs) = (self.marks[side][board], self.marks[1 - side][board]);
            if self.won[side] >> board & 1 != 0 {
                total += 33 * weight;
            } else if self.closed >> board & 1 == 0 {
                let pairs = (threats(mine) & !theirs).count_ones().min(2) as i32;
                total += weight * (8 * pairs + i32::from(mine >> 4 & 1));
            }
        }
        total
    }
}

impl Game for Ultimate {
    type Move = u8;
    type Undo = u8;
    type Key = Hashed;

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn moves(&self, mut add: impl FnMut(u8)) {
        let boards = if self.target == ANYWHERE { ALL & !self.closed } else { 1 << self.target };
        for board in bits(boards.into()) {
            let taken = self.marks[0][board as usize] | self.marks[1][board as usize];
            bits((ALL & !taken).into()).for_each(|square| add(9 * board + square));
        }
    }

    #[inline]
    fn play(&mut self, mv: u8) -> u8 {
        let (side, board, square) = (self.mover as usize, usize::from(mv / 9), mv % 9);
        self.marks[side][board] |= 1 << square;
        self.hash ^= MARKS[side][mv as usize];
        if has_line(self.marks[side][board]) {
            self.won[side] |= 1 << board;
            self.closed |= 1 << board;
        } else if self.marks[0][board] | self.marks[1][board] == ALL {
            self.closed |= 1 << board;
        }
        self.mover = self.mover.other();
        let target = if self.closed >> square & 1 == 0 { square } else { ANYWHERE };
        core::mem::replace(&mut self.target, target)
    }

    #[inline]
    fn undo(&mut self, mv: u8, target: u8) {
        self.mover = self.mover.other();
        let (side, board) = (self.mover as usize, usize::from(mv / 9));
        self.marks[side][board] &= !(1 << (mv % 9));
        self.hash ^= MARKS[side][mv as usize];
        self.won[side] &= !(1 << board);
        self.closed &= !(1 << board);
        self.target = target;
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict> {
        if has_line(self.won[self.mover.other() as usize]) {
            Some(Verdict::Loss)
        } else {
            (self.closed == ALL).then_some(Verdict::Draw)
        }
    }

    #[inline]
    fn key(&self) -> Hashed {
        Hashed(self.hash ^ TARGETS[self.target as usize])
    }

    #[inline]
    fn limits(&self) -> Limits {
        Limits::new(81, 81)
    }

    // The rules end here.

    #[inline]
    fn move_index(&self, mv: u8) -> Option<u32> {
        Some(mv.into())
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        let side = self.mover as usize;
        self.strength(side) - self.strength(1 - side) + 30 * i32::from(self.target == ANYWHERE)
    }

    #[inline]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::new(2 * 90 + 9 + 10)
    }

    /// Each side's marks in the open boards and the boards it has won; the drawn boards; the target.
    #[inline]
    fn features(&self, features: &mut Features<'_>) {
        for (first, side) in [(0, self.mover as usize), (90, self.mover.other() as usize)] {
            for (board, marks) in (0..).zip(self.marks[side]) {
                let is_open = self.closed >> board & 1 == 0;
                features.add_bits(first + 9 * board, marks * u16::from(is_open));
            }
            features.add_bits(first + 81, self.won[side]);
        }
        features.add_bits(180, self.closed & !(self.won[0] | self.won[1]));
        features.add(189 + u32::from(self.target));
    }
}

impl RivalHints for Ultimate {
    const INDICES: usize = 81;

    hash_is_the_key!();
}
