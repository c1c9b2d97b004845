//! Amazons on 6×6. An amazon moves as a queen does, and then shoots an arrow in the same way, which
//! blocks its square for good. A player who cannot move loses.

use plybound::{FeatureLayout, Features, Game, Hashed, Limits, Player, Verdict};

use crate::{
    bits::{bits, mix, with_neighbours},
    hints::{RivalHints, hash_is_the_key},
};

/// A corner of an 8×8 board. The rest counts as blocked, so that no line wraps round.
const BOARD: u64 = 0x3F3F_3F3F_3F3F;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shot {
    from: u8,
    to: u8,
    arrow: u8,
}

/// A position. It offers no null move, since in the end every move costs a square.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Amazons {
    amazons: [u64; 2],
    empty: u64,
    mover: Player,
}

impl Default for Amazons {
    /// On b1, e1, a2 and f2, and opposite those.
    fn default() -> Self {
        let amazons = [0x2112, 0x1221 << 32];
        Self { amazons, empty: BOARD ^ amazons[0] ^ amazons[1], mover: Player::First }
    }
}

/// The squares a queen's move from any of `queens`.
#[inline]
fn reach(queens: u64, empty: u64) -> u64 {
    let mut reached = 0;
    for shift in [1, 7, 8, 9] {
        let (mut up, mut down) = (queens, queens);
        while up | down != 0 {
            (up, down) = (up << shift & empty, down >> shift & empty);
            reached |= up | down;
        }
    }
    reached
}

impl Amazons {
    /// Makes the move for the mover, or takes it back.
    #[inline]
    fn toggle(&mut self, Shot { from, to, arrow }: Shot) {
        let moved = 1 << from | 1 << to;
        self.amazons[self.mover as usize] ^= moved;
        self.empty ^= moved ^ (1 << arrow);
    }
}

impl Game for Amazons {
    type Move = Shot;
    type Undo = ();
    type Key = Hashed;

    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn moves(&self, mut add: impl FnMut(Shot)) {
        for from in bits(self.amazons[self.mover as usize]) {
            for to in bits(reach(1 << from, self.empty)) {
                let targets = reach(1 << to, self.empty | 1 << from);
                bits(targets).for_each(|arrow| add(Shot { from, to, arrow }));
            }
        }
    }

    #[inline]
    fn play(&mut self, shot: Shot) {
        self.toggle(shot);
        self.mover = self.mover.other();
    }

    #[inline]
    fn undo(&mut self, shot: Shot, (): ()) {
        self.mover = self.mover.other();
        self.toggle(shot);
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict> {
        let is_stuck = with_neighbours(self.amazons[self.mover as usize]) & self.empty == 0;
        is_stuck.then_some(Verdict::Loss)
    }

    #[inline]
    fn key(&self) -> Hashed {
        Hashed(mix(mix(mix(self.empty) ^ self.amazons[0]) ^ self.amazons[1]))
    }

    /// Each move fills one of 28 squares. Four amazons have at most 19 moves, and 19 shots from each.
    #[inline]
    fn limits(&self) -> Limits {
        Limits::new(28, 4 * 19 * 19)
    }

    // The rules end here.

    #[inline]
    fn move_index(&self, shot: Shot) -> Option<u32> {
        Some(64 * u32::from(shot.to) + u32::from(shot.arrow))
    }

    /// The squares that each side reaches in fewer moves than the other, and a little for mobility.
    #[inline]
    fn evaluate(&self) -> i32 {
        let count = |set: u64| set.count_ones() as i32;
        let advance = |fronts: [u64; 2]| fronts.map(|front| reach(front, self.empty));
        let (mut fronts, mut unclaimed) = (advance(self.amazons), self.empty);
        let mut lead = 10 * (count(fronts[0]) - count(fronts[1]));
        while fronts != [0; 2] {
            lead += 100 * (count(fronts[0]) - count(fronts[1]));
            unclaimed &= !(fronts[0] | fronts[1]);
            fronts = advance(fronts).map(|front| front & unclaimed);
        }
        if self.mover == Player::First { lead } else { -lead }
    }

    #[inline]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(8, 6, 3)
    }

    /// Each side's amazons, and the arrows.
    #[inline]
    fn features(&self, features: &mut Features<'_>) {
        features.add_bits(0, self.amazons[self.mover as usize]);
        features.add_bits(48, self.amazons[self.mover.other() as usize]);
        features.add_bits(96, BOARD & !(self.empty | self.amazons[0] | self.amazons[1]));
    }
}

impl RivalHints for Amazons {
    hash_is_the_key!();
}
