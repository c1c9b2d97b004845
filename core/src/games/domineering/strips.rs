//! A bound from the theory of sums of games.
//!
//! I cut the board along the opponent's lines into strips one or two wide, and give up my moves
//! across the cuts. What is left is a sum of small games, whose values the build script tabulates:
//! each connected piece's right stop when cooled by one move, rounded down to an eighth. Those
//! add up to a lower bound on the sum's own, and the cooling costs at most one move.
//!
//! ```text
//!   flat     A signed byte for every strip, found by the free squares of one line and, 9 bits
//!            up, those of the other.
//!   compact  Half a byte, low half first, for each connected piece but only one of a mirror pair,
//!            depth first: 8 more than the piece gains on itself less its last step. The empty
//!            piece counts as 1, so that every gain fits.
//! ```

use core::{fmt::Debug, hash::Hash};

use super::{Bitboard, view::View};

/// One move, in the tables' units.
pub(super) const MOVE: i32 = 8;
/// The longest piece in the tables.
pub(super) const LENGTH: u32 = 9;

/// Which table of strip values a board consults: [`FlatStrips`], [`CompactStrips`] or
/// [`NoStrips`]. Only the one that is used is linked.
pub trait Knowledge: Copy + Eq + Hash + Debug + Send + Sync + 'static + Table {}

/// The fastest table: 256 KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FlatStrips;
/// A table of 1,437 bytes, with the same bounds and counts as [`FlatStrips`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompactStrips;
/// No table: the same verdicts from more positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NoStrips;

impl Knowledge for FlatStrips {}
impl Knowledge for CompactStrips {}
impl Knowledge for NoStrips {}

/// Not exported, which seals [`Knowledge`].
pub trait Table {
    const PRESENT: bool = true;
    /// Whether `value` takes any two lines of up to `LENGTH` squares, connected or not.
    const FLAT: bool = false;

    /// The value of a connected piece that starts at bit 0.
    fn value(first: u32, second: u32) -> i32;
}

impl Table for NoStrips {
    const PRESENT: bool = false;

    fn value(_: u32, _: u32) -> i32 {
        i8::MIN.into()
    }
}

impl Table for FlatStrips {
    const FLAT: bool = true;

    #[inline(always)]
    fn value(first: u32, second: u32) -> i32 {
        static VALUES: [u8; 1 << (2 * LENGTH)] =
            *include_bytes!(concat!(env!("OUT_DIR"), "/flat-strips"));
        VALUES[(first | second << LENGTH) as usize % VALUES.len()].cast_signed().into()
    }
}

impl Table for CompactStrips {
    #[inline]
    fn value(mut first: u32, mut second: u32) -> i32 {
        static VALUES: [u8; 1437] = *include_bytes!(concat!(env!("OUT_DIR"), "/compact-strips"));
        // How many pieces start with a given one that ends in a lone square, by its length.
        const FAMILY: [u16; LENGTH as usize] = [1681, 696, 288, 119, 49, 20, 8, 3, 1];

        let unpaired = first ^ second;
        if second & unpaired & unpaired.wrapping_neg() != 0 {
            (first, second) = (second, first);
        }
        // Each step passes the piece so far, and the families of the continuations listed earlier.
        let (mut index, mut may_go_first, mut may_go_second) = (usize::MAX, true, false);
        let (mut value, mut symmetric) = (1, true);
        for family in FAMILY {
            let (in_first, in_second) = (first & 1 == 1, second & 1 == 1);
            if !(in_first || in_second) {
                break;
            }
            let passed = usize::from(in_second && may_go_first)
                + usize::from(in_second && in_first && may_go_second);
            index = index.wrapping_add(1 + passed * usize::from(family));
            let both_halves = VALUES.get(index / 2).copied().unwrap_or(0);
            value += i32::from(both_halves >> (index % 2 * 4) & 15) - 8;
            symmetric &= in_first == in_second;
            (may_go_first, may_go_second) = (in_first, in_second && !symmetric);
            (first, second) = (first >> 1, second >> 1);
        }
        value
    }
}

/// The margin by which I win the best sum, if it is above zero. `theirs` is the opponent's view.
#[inline(always)]
pub(super) fn margin<B: Bitboard, K: Knowledge>(theirs: &View<B>, my_turn: bool) -> i32 {
    let sum = if K::FLAT && theirs.width() <= LENGTH {
        best_cuts(
            theirs,
            #[inline(always)]
            |first, second| K::value(first.low_word(), second.low_word()),
        )
    } else {
        best_cuts(theirs, sum_of_pieces::<B, K>)
    };
    if my_turn { sum } else { sum - MOVE }
}

/// The largest sum of strips, by dynamic programming over the lines.
#[inline(always)]
fn best_cuts<B: Bitboard>(view: &View<B>, value: impl Fn(B, B) -> i32) -> i32 {
    let one_line = (!B::NONE).back(view.width().wrapping_neg());
    let (mut rest, mut previous) = (view.free(), B::NONE);
    let (mut best, mut best_before) = (0, 0);
    for _ in 0..view.height() {
        let line = rest & one_line;
        let (alone, paired) = (best + value(line, B::NONE), best_before + value(line, previous));
        (best_before, best) = (best, alone.max(paired));
        (rest, previous) = (rest.back(view.width()), line);
    }
    best
}

fn sum_of_pieces<B: Bitboard, K: Knowledge>(mut first: B, mut second: B) -> i32 {
    let mut sum = 0;
    while first | second != B::NONE {
        let start = (first | second).first();
        (first, second) = (first.back(start), second.back(start));
        let (first_moves, second_moves) = (first & first.back(1), second & second.back(1));
        let links = first_moves | second_moves;
        let piece = links ^ links.plus(B::ONE);
        sum += if piece.has(LENGTH) {
            // Too long for the table, so I give up my moves in it too.
            let most = |moves: B| (moves & piece).alternate().count();
            -MOVE * (most(first_moves) + most(second_moves))
        } else {
            K::value((first & piece).low_word(), (second & piece).low_word())
        };
        (first, second) = (first & !piece, second & !piece);
    }
    sum
}
