//! Hex on N×N, for N up to 11, with no swap rule. The first player joins top and bottom.

use plybound::{FeatureLayout, Features, Game, Hashed, Limits, Player, Verdict};

use crate::{
    bits::{bits, zobrist},
    hints::{RivalHints, hash_is_the_key},
};

const PASS: u8 = u8::MAX;
static STONES: [[u64; 121]; 2] = [zobrist(1), zobrist(2)];

/// A position. A move is a cell, numbered row by row.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Hex<const N: usize> {
    stones: [u128; 2],
    mover: Player,
    is_over: bool,
    hash: u64,
    passes: bool,
}

impl<const N: usize> Default for Hex<N> {
    fn default() -> Self {
        Self { stones: [0; 2], mover: Player::First, is_over: false, hash: 0, passes: true }
    }
}

impl<const N: usize> Hex<N> {
    const ALL: u128 = (1 << (N * N)) - 1;
    const TOP: u128 = (1 << N) - 1;
    const LEFT: u128 = Self::ALL / Self::TOP;
    const RIGHT: u128 = Self::LEFT << (N - 1);
    const EDGES: [[u128; 2]; 2] =
        [[Self::TOP, Self::TOP << (N * N - N)], [Self::LEFT, Self::RIGHT]];

    /// The same position, in a game that offers no null move.
    #[must_use]
    pub fn without_null_move(self) -> Self {
        Self { passes: false, ..self }
    }

    /// The cells and their neighbours.
    #[inline]
    fn grown(set: u128) -> u128 {
        let (east, west) = (set | (set & !Self::RIGHT) << 1, set | (set & !Self::LEFT) >> 1);
        (east | west | east >> N | west << N) & Self::ALL
    }

    /// Adds all of `stones` that are joined to `set`.
    #[inline]
    fn flooded(mut set: u128, stones: u128) -> u128 {
        loop {
            let more = set | Self::grown(set) & stones;
            if more == set {
                return set;
            }
            set = more;
        }
    }

    #[inline]
    fn toggle(&mut self, side: usize, cell: u8) {
        self.stones[side] ^= 1 << cell;
        self.hash ^= STONES[side][cell as usize];
    }

    #[inline]
    fn empty(&self) -> u128 {
        Self::ALL & !(self.stones[0] | self.stones[1])
    }

    /// The fewest stones that `side` needs to join its edges, and the cells on such paths.
    #[inline]
    fn shortest_paths(&self, side: usize) -> (i32, i32) {
        let ([from, to], stones, empty) = (Self::EDGES[side], self.stones[side], self.empty());
        let mut layers = [0; 64];
        let (mut reached, mut length) = (Self::flooded(from & stones, stones), 0);
        while reached & to == 0 && length < layers.len() {
            layers[length] = (Self::grown(reached) | from) & empty & !reached;
            reached = Self::flooded(reached | layers[length], stones);
            length += 1;
        }
        let (mut back, mut cells) = (Self::flooded(to & stones, stones), 0);
        for layer in layers[..length].iter().rev() {
            let useful = (Self::grown(back) | to) & layer;
            cells += useful.count_ones() as i32;
            back = Self::flooded(useful, stones);
        }
        (length as i32, cells)
    }
}

impl<const N: usize> Game for Hex<N> {
    type Move = u8;
    type Undo = ();
    type Key = Hashed;

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn moves(&self, mut add: impl FnMut(u8)) {
        let empty = self.empty();
        bits(empty as u64).for_each(&mut add);
        bits((empty >> 64) as u64).for_each(|cell| add(64 + cell));
    }

    #[inline]
    fn play(&mut self, cell: u8) {
        let side = self.mover as usize;
        self.mover = self.mover.other();
        if cell != PASS {
            self.toggle(side, cell);
            let group = Self::flooded(1 << cell, self.stones[side]);
            self.is_over = Self::EDGES[side].iter().all(|edge| group & edge != 0);
        }
    }

    #[inline]
    fn undo(&mut self, cell: u8, (): ()) {
        (self.mover, self.is_over) = (self.mover.other(), false);
        if cell != PASS {
            self.toggle(self.mover as usize, cell);
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict> {
        self.is_over.then_some(Verdict::Loss)
    }

    #[inline]
    fn key(&self) -> Hashed {
        Hashed(self.hash)
    }

    #[inline]
    fn limits(&self) -> Limits {
        Limits::new((N * N) as u16, (N * N) as u16)
    }

    // The rules end here.

    #[inline]
    fn move_index(&self, cell: u8) -> Option<u32> {
        Some(cell.into())
    }

    #[inline]
    fn null_move(&self) -> Option<u8> {
        self.passes.then_some(PASS)
    }

    /// The shorter path, and then the wider choice of paths.
    #[inline]
    fn evaluate(&self) -> i32 {
        let side = self.mover as usize;
        let (mine, theirs) = (self.shortest_paths(side), self.shortest_paths(1 - side));
        100 * (theirs.0 - mine.0) + 3 * (mine.1 - theirs.1)
    }

    #[inline]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(N as u16, N as u16, 2)
    }

    #[inline]
    fn features(&self, features: &mut Features<'_>) {
        features.add_bits(0, self.stones[self.mover as usize]);
        features.add_bits((N * N) as u32, self.stones[self.mover.other() as usize]);
    }
}

impl<const N: usize> RivalHints for Hex<N> {
    const INDICES: usize = N * N;

    hash_is_the_key!();
}
