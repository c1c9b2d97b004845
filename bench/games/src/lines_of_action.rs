//! Lines of Action. A piece moves along a row, a column or a diagonal, by as many squares as that
//! line holds pieces. It may pass over its own side's, and captures by landing on the other's.
//!
//! A player whose pieces all touch wins; if a move joins both sides, its maker does. A player who
//! cannot move loses.

use plybound::{FeatureLayout, Features, Game, Limits, Player, Verdict};

use crate::{
    armies::{Armies, Step, army_rules},
    bits::{FILE_A, FILE_H, bits, with_neighbours},
    hints::{RivalHints, hash_is_the_key, order_by_hints},
};

/// Steps of (columns, rows), each followed by its opposite.
const DIRECTIONS: [(i8, i8); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)];
/// The middle 6×6, 4×4 and 2×2 squares.
const CENTRES: [u64; 3] = [0x7E7E_7E7E_7E7E << 8, 0x3C3C_3C3C << 16, 0x1818 << 24];

/// For each square and direction, the squares from there to the edge.
static RAYS: [[u64; 8]; 64] = {
    let (mut rays, mut at) = ([[0; 8]; 64], 0);
    while at < 64 * 8 {
        let (square, (across, up)) = ((at / 8) as i8, DIRECTIONS[at % 8]);
        let (mut column, mut row) = (square % 8 + across, square / 8 + up);
        while matches!((column, row), (0..8, 0..8)) {
            rays[at / 8][at % 8] |= 1 << (8 * row + column);
            (column, row) = (column + across, row + up);
        }
        at += 1;
    }
    rays
};

/// A position.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct LinesOfAction {
    armies: Armies,
    passes: bool,
}

impl Default for LinesOfAction {
    fn default() -> Self {
        let rows = 0xFF << 56 | 0xFF;
        Self::new([rows & !(FILE_A | FILE_H), (FILE_A | FILE_H) & !rows])
    }
}

#[inline]
fn is_joined(men: u64) -> bool {
    let mut group = men & men.wrapping_neg();
    loop {
        let grown = with_neighbours(group) & men;
        if grown == group {
            return group == men;
        }
        group = grown;
    }
}

/// Pieces near their own middle, and near the board's. Their number counts for nothing.
#[inline]
fn strength(men: u64) -> i32 {
    let count = men.count_ones().max(1) as i32;
    let places = || bits(men).map(|square| (i32::from(square % 8), i32::from(square / 8)));
    let (columns, rows) = places().fold((0, 0), |sums, at| (sums.0 + at.0, sums.1 + at.1));
    let distance = |(column, row): (i32, i32)| {
        (count * column - columns).abs().max((count * row - rows).abs())
    };
    let spread = places().map(distance).sum::<i32>();
    let central = CENTRES.iter().map(|centre| (men & centre).count_ones() as i32).sum::<i32>();
    100 * central / count - 300 * spread / (count * count)
}

impl LinesOfAction {
    /// With each player's pieces, and the first to move.
    pub(crate) fn new(men: [u64; 2]) -> Self {
        Self { armies: Armies { men, mover: Player::First }, passes: true }
    }

    /// The same position, in a game that offers no null move.
    #[must_use]
    pub fn without_null_move(self) -> Self {
        Self { passes: false, ..self }
    }

    /// Where the mover's piece on `from` can go.
    #[inline]
    fn targets(&self, from: u8) -> u64 {
        let (own, other, rays) = (self.armies.own(), self.armies.other(), &RAYS[from as usize]);
        let mut targets = 0;
        for (way, (across, up)) in DIRECTIONS.into_iter().enumerate() {
            let length = 1 + ((rays[way] | rays[way ^ 1]) & (own | other)).count_ones() as i8;
            let to = (from as i8).wrapping_add(length * (8 * up + across)) as usize % 64;
            let between = rays[way] & RAYS[to][way ^ 1];
            if length <= rays[way].count_ones() as i8 && between & other == 0 {
                targets |= 1 << to;
            }
        }
        targets & !own
    }

    #[inline]
    fn steps(&self, onto: u64, mut add: impl FnMut(Step)) {
        for from in bits(self.armies.own()) {
            bits(self.targets(from) & onto).for_each(|to| add(Step { from, to }));
        }
    }
}

impl Game for LinesOfAction {
    army_rules!();
    order_by_hints!();

    #[inline]
    fn moves(&self, add: impl FnMut(Step)) {
        self.steps(u64::MAX, add);
    }

    #[inline]
    fn outcome(&self) -> Option<Verdict> {
        if is_joined(self.armies.other()) {
            Some(Verdict::Loss)
        } else if is_joined(self.armies.own()) {
            Some(Verdict::Win)
        } else {
            bits(self.armies.own()).all(|from| self.targets(from) == 0).then_some(Verdict::Loss)
        }
    }

    #[inline]
    fn limits(&self) -> Limits {
        Limits::endless(64, 12 * 8)
    }

    // The rules end here.

    #[inline]
    fn move_index(&self, step: Step) -> Option<u32> {
        Some(64 * u32::from(step.from) + u32::from(step.to))
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        strength(self.armies.own()) - strength(self.armies.other())
    }

    #[inline]
    fn feature_layout(&self) -> FeatureLayout {
        FeatureLayout::board(8, 8, 2)
    }

    #[inline]
    fn features(&self, features: &mut Features<'_>) {
        features.add_bits(0, self.armies.own());
        features.add_bits(64, self.armies.other());
    }
}

impl RivalHints for LinesOfAction {
    const FUTILITY: Option<i32> = Some(100);

    hash_is_the_key!();

    #[inline]
    fn priority(&self, step: Step) -> i16 {
        (self.armies.other() >> step.to & 1) as i16
    }

    #[inline]
    fn captures(&self, add: impl FnMut(Step)) {
        self.steps(self.armies.other(), add);
    }
}
