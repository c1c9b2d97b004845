//! Domineering: the first player lays dominoes upright, and the second flat. Who cannot loses.

use plybound::{Game, Player, Verdict};

/// A position on a board of up to 64 squares. A move is a domino's first square.
#[derive(Clone, Copy)]
pub struct Domineering {
    /// For each player, the distance to a domino's second square, and the first squares that have one.
    dominoes: [(u32, u64); 2],
    empty: u64,
    mover: Player,
}

impl Domineering {
    /// The start.
    pub fn new(rows: u32, columns: u32) -> Self {
        let all = u64::MAX >> (u64::BITS - rows * columns);
        let last_column: u64 = (1..=rows).map(|row| 1 << (row * columns - 1)).sum();
        Self { dominoes: [(columns, all), (1, !last_column)], empty: all, mover: Player::First }
    }

    fn legal_squares(&self) -> u64 {
        let (distance, starts) = self.dominoes[self.mover as usize];
        self.empty & self.empty >> distance & starts
    }

    fn toggle(&mut self, square: u8) {
        self.empty ^= (1 | 1 << self.dominoes[self.mover as usize].0) << square;
    }
}

impl Game for Domineering {
    type Move = u8;
    type Undo = ();
    type Key = u64;

    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, mut add: impl FnMut(u8)) {
        let mut squares = self.legal_squares();
        while squares != 0 {
            add(squares.trailing_zeros() as u8);
            squares &= squares - 1;
        }
    }

    fn play(&mut self, square: u8) {
        self.toggle(square);
        self.mover = self.mover.other();
    }

    fn undo(&mut self, square: u8, (): ()) {
        self.mover = self.mover.other();
        self.toggle(square);
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.legal_squares() == 0).then_some(Verdict::Loss)
    }

    fn key(&self) -> u64 {
        self.empty
    }

    fn move_index(&self, square: u8) -> Option<u32> {
        Some(square.into())
    }
}
