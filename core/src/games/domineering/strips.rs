//! A bound from the theory of sums of games.
//!
//! I cut the board along the opponent's lines into strips one or two wide, and give up my moves
//! across the cuts. What is left is a sum of small games, whose values the build script tabulates:
//! each connected piece's right stop when cooled by one move, rounded down to an eighth. Those
//! add up to a lower bound on the sum's own, and the cooling costs at most one move.
//!
//! ```text
//!   flat     A signed byte for every strip, found by the free squares of one line and, above
//!            those bits, the free squares of the other.
//!   compact  Half a byte, low half first, for each connected piece but only one of a mirror pair,
//!            depth first: 8 more than the piece gains on itself less its last step. The empty
//!            piece counts as 1, so that every gain fits.
//! ```

use core::{fmt::Debug, hash::Hash};

use super::{SquareSet, view::View};

/// One move, in the tables' units.
pub(super) const MOVE: i32 = 8;
/// The longest piece that has a value on a board of up to 64 squares, and on a larger one. Every
/// kind of table keeps to these, so that a proof made with one verifies with another.
const LENGTH: u32 = 9;
const LONG_LENGTH: u32 = 10;

/// Which table of strip values a board consults: [`FlatStrips`], [`LongStrips`], [`ShortStrips`],
/// [`CompactStrips`] or [`NoStrips`]. Only the one that is used is linked.
pub trait Knowledge: Copy + Eq + Hash + Debug + Send + Sync + 'static + Table {}

/// A table of 256 KiB, which is the fastest for boards with no side above 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FlatStrips;
/// A table of 1 MiB for boards with no side above 10. On a `u64` it is [`FlatStrips`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LongStrips;
/// A table of 64 KiB for boards with no side above 8, and [`CompactStrips`] for the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShortStrips;
/// A table of 1,437 bytes, or 3,467 beyond a `u64`, with the same bounds as [`FlatStrips`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompactStrips;
/// No table: the same verdicts from more positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NoStrips;

impl Knowledge for FlatStrips {}
impl Knowledge for LongStrips {}
impl Knowledge for ShortStrips {}
impl Knowledge for CompactStrips {}
impl Knowledge for NoStrips {}

/// Not exported, which seals [`Knowledge`].
pub trait Table {
    const PRESENT: bool = true;
    /// The length of the strips in the flat table, or 0 if there is none.
    const FLAT_LENGTH: u32 = 0;
}

impl Table for FlatStrips {
    const FLAT_LENGTH: u32 = LENGTH;
}

impl Table for LongStrips {
    const FLAT_LENGTH: u32 = LONG_LENGTH;
}

impl Table for ShortStrips {
    const FLAT_LENGTH: u32 = 8;
}

impl Table for CompactStrips {}

impl Table for NoStrips {
    const PRESENT: bool = false;
}

const fn flat_length<B: SquareSet, K: Knowledge>() -> u32 {
    if B::CAPACITY <= u64::BITS && K::FLAT_LENGTH > LENGTH { LENGTH } else { K::FLAT_LENGTH }
}

#[inline(always)]
pub(super) fn longest_piece<B: SquareSet>(view: &View<B>) -> u32 {
    if view.is_large() { LONG_LENGTH } else { LENGTH }
}

macro_rules! built {
    ($name:literal) => {
        *include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

/// The value of any strip that fits the flat table, connected or not.
#[inline(always)]
pub(super) fn flat_value<B: SquareSet, K: Knowledge>(first: u32, second: u32) -> i32 {
    static SHORT: [u8; 1 << 16] = built!("flat-strips-8");
    static USUAL: [u8; 1 << (2 * LENGTH)] = built!("flat-strips-9");
    static LONG: [u8; 1 << (2 * LONG_LENGTH)] = built!("flat-strips-10");
    let length = const { flat_length::<B, K>() };
    let values: &[u8] = match length {
        LONG_LENGTH => &LONG,
        LENGTH => &USUAL,
        _ => &SHORT,
    };
    values[(first | second << length) as usize % values.len()].cast_signed().into()
}

/// The value of a connected piece that starts at bit 0.
#[inline]
fn compact_value<B: SquareSet>(mut first: u32, mut second: u32) -> i32 {
    static USUAL: [u8; 1437] = built!("compact-strips-9");
    static LONG: [u8; 3467] = built!("compact-strips-10");
    // How many pieces start with a given one that ends in a lone square, by its length.
    const FAMILY: [u16; LONG_LENGTH as usize] = [4059, 1681, 696, 288, 119, 49, 20, 8, 3, 1];
    let (values, families): (&[u8], &[u16]) =
        if B::CAPACITY > u64::BITS { (&LONG, &FAMILY) } else { (&USUAL, &FAMILY[1..]) };

    let unpaired = first ^ second;
    if second & unpaired & unpaired.wrapping_neg() != 0 {
        (first, second) = (second, first);
    }
    // Each step passes the piece so far, and the families of the continuations listed earlier.
    let (mut index, mut may_go_first, mut may_go_second) = (usize::MAX, true, false);
    let (mut value, mut symmetric) = (1, true);
    for &family in families {
        let (in_first, in_second) = (first & 1 == 1, second & 1 == 1);
        if !(in_first || in_second) {
            break;
        }
        let passed = usize::from(in_second && may_go_first)
            + usize::from(in_second && in_first && may_go_second);
        index = index.wrapping_add(1 + passed * usize::from(family));
        let both_halves = values.get(index / 2).copied().unwrap_or(0);
        value += i32::from(both_halves >> (index % 2 * 4) & 15) - 8;
        symmetric &= in_first == in_second;
        (may_go_first, may_go_second) = (in_first, in_second && !symmetric);
        (first, second) = (first >> 1, second >> 1);
    }
    value
}

/// The margin by which I win the best sum, if it is above zero. `theirs` is the opponent's view.
#[inline(always)]
pub(super) fn margin<B: SquareSet, K: Knowledge>(theirs: &View<B>, my_turn: bool) -> i32 {
    let longest = longest_piece(theirs);
    let sum = if K::FLAT_LENGTH > 0 && theirs.width() <= longest.min(flat_length::<B, K>()) {
        best_cuts(
            theirs,
            #[inline(always)]
            |first, second| flat_value::<B, K>(first.low_word(), second.low_word()),
        )
    } else {
        best_cuts(theirs, |first, second| sum_of_pieces::<B, K>(first, second, longest))
    };
    if my_turn { sum } else { sum - MOVE }
}

/// The largest sum of strips, by dynamic programming over the lines.
#[inline(always)]
fn best_cuts<B: SquareSet>(view: &View<B>, value: impl Fn(B, B) -> i32) -> i32 {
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

fn sum_of_pieces<B: SquareSet, K: Knowledge>(mut first: B, mut second: B, longest: u32) -> i32 {
    let mut sum = 0;
    while first | second != B::NONE {
        let start = (first | second).first();
        (first, second) = (first.back(start), second.back(start));
        let (first_moves, second_moves) = (first & first.back(1), second & second.back(1));
        let links = first_moves | second_moves;
        let piece = links ^ links.plus(B::ONE);
        sum += if piece.has(longest) {
            // Too long for the table, so I give up my moves in it too.
            let most = |moves: B| (moves & piece).alternate().count();
            -MOVE * (most(first_moves) + most(second_moves))
        } else {
            let (first, second) = ((first & piece).low_word(), (second & piece).low_word());
            if K::FLAT_LENGTH > 0 && !piece.has(flat_length::<B, K>()) {
                flat_value::<B, K>(first, second)
            } else {
                compact_value::<B>(first, second)
            }
        };
        (first, second) = (first & !piece, second & !piece);
    }
    sum
}
