//! Endings as numbers. Table files depend on every detail here, so none may change.
//!
//! A position is seen from its mover's side, so the colours share their places. A slice holds the
//! positions between two *forces*, with either to move. Crowning leaves fewer men, and no man goes
//! back, so slices are ordered by their men and then by how far the leading men have to go.
//!
//! Within a slice, the digits of an index are which force moves, the mover's men, the other's men,
//! the mover's kings and the other's kings. Men of both sides on one square leave a gap.

use super::{
    Checkers,
    board::{Direction, Squares, bits, square, turned},
};
use crate::endgame::{Numbered, Place};

const MAX_PIECES: usize = 6;
/// The rows on which a man can stand, and the base of most digits of a slice's number.
const ROWS: u32 = 7;
/// The values that the two leading rows can add up to.
const LEADS: u32 = 2 * ROWS - 1;

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n` squares.
static CHOOSE: [[u32; 33]; MAX_PIECES + 1] = {
    let (mut ways, mut k) = ([[1; 33]; MAX_PIECES + 1], 1);
    while k <= MAX_PIECES {
        ways[k][0] = 0;
        let mut n = 1;
        while n <= 32 {
            ways[k][n] = ways[k][n - 1] + ways[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    ways
};

/// For each bit of the board its square's number less one, and the other way round.
static ORDER: [[u8; 32]; 2] = {
    let (mut order, mut number) = ([[0; 32]; 2], 0);
    while number < 32 {
        let bit = square(number + 1).trailing_zeros();
        (order[0][bit as usize], order[1][number as usize]) = (number, bit as u8);
        number += 1;
    }
    order
};

/// One side's material, and the row of its leading man, counted from its own back row.
#[derive(Clone, Copy)]
struct Force {
    men: u32,
    kings: u32,
    lead: u32,
}

impl Force {
    /// `men` are in the order of the squares' numbers, from their own side.
    #[inline(always)]
    fn of(men: u32, kings: Squares) -> Self {
        Self { men: men.count_ones(), kings: kings.count_ones(), lead: (men | 1).ilog2() / 4 }
    }

    /// The two forces of a slice, the lesser first.
    #[inline(always)]
    fn pair(pieces: u8, slice: u32) -> Option<[Self; 2]> {
        let (digits, progress) = (slice % ROWS.pow(3), slice / ROWS.pow(3));
        let (men, leads) = (progress / LEADS, LEADS - 1 - progress % LEADS);
        let lesser =
            Self { men: digits / ROWS / ROWS, kings: digits / ROWS % ROWS, lead: digits % ROWS };
        let greater = Self {
            men: men.checked_sub(lesser.men)?,
            kings: u32::from(pieces).checked_sub(men + lesser.kings)?,
            lead: leads.checked_sub(lesser.lead).filter(|&lead| lead < ROWS)?,
        };
        let is_numbered = (1..=MAX_PIECES).contains(&pieces.into());
        (is_numbered && lesser.digits() <= greater.digits()).then_some([lesser, greater])
    }

    #[inline(always)]
    fn digits(self) -> u32 {
        (self.men * ROWS + self.kings) * ROWS + self.lead
    }

    /// The ways to place the men with none as far as the leading row.
    #[inline(always)]
    fn ways_behind(self) -> u32 {
        if self.lead == 0 { 0 } else { choose(4 * self.lead, self.men) }
    }

    #[inline(always)]
    fn ways(self) -> u32 {
        choose(4 * self.lead + 4, self.men) - self.ways_behind()
    }

    /// The base of each digit of an index but the first, with this force to move.
    #[inline(always)]
    fn bases(self, other: Self) -> [u32; 4] {
        let free = 32 - self.men - other.men;
        [
            self.ways(),
            other.ways(),
            choose(free, self.kings),
            choose(free - self.kings, other.kings),
        ]
    }
}

impl Numbered for Checkers {
    const TABLE_NAME: &'static str = "checkers";
    const MAX_PIECES: u8 = MAX_PIECES as u8;

    fn slices(pieces: u8) -> u32 {
        (u32::from(pieces) + 1) * LEADS * ROWS.pow(3)
    }

    fn slice_len(pieces: u8, slice: u32) -> u32 {
        Force::pair(pieces, slice).map_or(0, |[lesser, greater]| {
            let movers = if lesser.digits() == greater.digits() { 1 } else { 2 };
            lesser.bases(greater).iter().product::<u32>() * movers
        })
    }

    // Inlined, its variables would stay on a microcontroller's stack all through a search.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn place(&self) -> Option<Place> {
        let pieces = (self.own | self.other).count_ones();
        if pieces > MAX_PIECES as u32 {
            return None;
        }
        let (own, other, kings) = match self.black_moves {
            0 => (turned(self.own), turned(self.other), turned(self.kings)),
            _ => (self.own, self.other, self.kings),
        };
        let (own_men, other_men) =
            (reordered(own & !kings, 0, 0), reordered(other & !kings, 0, 31));
        let (mover, waiter) =
            (Force::of(own_men, own & kings), Force::of(other_men, other & kings));
        let progress = (mover.men + waiter.men) * LEADS + (LEADS - 1 - mover.lead - waiter.lead);
        let slice = progress * ROWS.pow(3) + mover.digits().min(waiter.digits());

        let (men, bases) = ((own | other) & !kings, mover.bases(waiter));
        let mut index = u32::from(mover.digits() > waiter.digits());
        index = index * bases[0] + rank(own_men, 0) - mover.ways_behind();
        index = index * bases[1] + rank(other_men, 0) - waiter.ways_behind();
        index = index * bases[2] + rank(own & kings, men);
        index = index * bases[3] + rank(other & kings, men | own);
        Some(Place { pieces: pieces as u8, slice, index })
    }

    #[inline(always)]
    fn at(Place { pieces, slice, mut index }: Place) -> Option<Self> {
        let [lesser, greater] = Force::pair(pieces, slice)?;
        let half: u32 = lesser.bases(greater).iter().product();
        let (mover, waiter) = if index < half { (lesser, greater) } else { (greater, lesser) };
        let mut digits = mover.bases(waiter);
        for digit in digits.iter_mut().rev() {
            (index, *digit) = (index.checked_div(*digit)?, index.checked_rem(*digit)?);
        }
        let own_men = reordered(unrank(digits[0] + mover.ways_behind(), mover.men, 0), 1, 0);
        let other_men = reordered(unrank(digits[1] + waiter.ways_behind(), waiter.men, 0), 1, 0);
        let other_men = turned(other_men);
        if own_men & other_men != 0 || index > u32::from(lesser.digits() != greater.digits()) {
            return None;
        }
        let men = own_men | other_men;
        let own = own_men | unrank(digits[2], mover.kings, men);
        let other = other_men | unrank(digits[3], waiter.kings, men | own);
        Some(Self { own, other, kings: (own | other) & !men, black_moves: !0 })
    }

    /// Captures and crownings come from other slices, which leaves the steps.
    #[inline(always)]
    fn predecessors(&self, mut add: impl FnMut(Self)) -> bool {
        let last = self.passed();
        for direction in 0..4 {
            let back = Direction::from_bits(direction);
            let men_too = if direction < 2 { !last.black_moves } else { last.black_moves };
            for start in bits(back.step(last.own & (last.kings | men_too)) & last.empty()) {
                let start: Squares = 1 << start;
                let end = start.rotate_right(back.rotation());
                let kings = last.kings ^ if last.kings & end != 0 { start | end } else { 0 };
                let before = Self { own: last.own ^ start ^ end, kings, ..last };
                if before.jumpers() == 0 {
                    add(before);
                }
            }
        }
        true
    }
}

/// Moves each bit by one way of [`ORDER`]. A `flip` of 31 then counts from the other end.
#[inline(always)]
fn reordered(set: u32, way: usize, flip: u8) -> u32 {
    bits(set).fold(0, |moved, bit| moved | 1 << ((ORDER[way % 2][bit as usize % 32] ^ flip) % 32))
}

#[inline(always)]
fn choose(n: u32, k: u32) -> u32 {
    CHOOSE.get(k as usize).and_then(|ways| ways.get(n as usize)).copied().unwrap_or(0)
}

/// The number of `set` among the sets of its size that avoid `taken`.
#[inline(always)]
fn rank(set: u32, taken: u32) -> u32 {
    let free_below = |bit: u32| (!taken & ((1 << bit) - 1)).count_ones();
    bits(set).zip(&CHOOSE[1..]).map(|(bit, ways)| ways[free_below(bit) as usize]).sum()
}

/// The inverse of [`rank`].
#[inline(always)]
fn unrank(mut rank: u32, size: u32, taken: u32) -> u32 {
    let mut set = 0u32;
    for ways in CHOOSE.get(1..=size as usize).unwrap_or_default().iter().rev() {
        // Counting has no branch to mispredict, as a search would.
        let bit = ways[1..].iter().map(|&ways| u32::from(ways <= rank)).sum::<u32>() % 32;
        rank -= ways[bit as usize];
        set |= 1 << bit;
    }
    // Adding the higher bits to themselves moves them up, past a square that is taken.
    bits(taken).fold(set, |set, bit| set.wrapping_add(set & !0 << bit))
}
