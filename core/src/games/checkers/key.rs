//! A position in 76 bits, which is what leaves a scored table entry two words wide.
//!
//! A square of the top or the bottom row has four states, since only one side's men can stand
//! there: two bits. Any other has five, and shares five bits with the square in the next bit:
//!
//! | bits | one square or neither occupied | both occupied |
//! | --- | --- | --- |
//! | 1 | 0 | 1 |
//! | 2 | the piece's owner and rank | whether the owners, and the ranks, differ |
//! | 2 | which square is occupied | the first piece's owner and rank |

use super::{
    Checkers,
    board::{BOTTOM, Squares, TOP},
};

pub(super) const BITS: u32 = 76;

const BACK_ROWS: Squares = TOP | BOTTOM;
/// The first square of each of the twelve pairs.
const FIRSTS: Squares = 0x5555_5555 & !BACK_ROWS;

#[inline(always)]
pub(super) fn key(game: &Checkers) -> u128 {
    let Checkers { own, other, kings, .. } = *game;
    let occupied = own | other;
    let both = occupied & occupied >> 1 & FIRSTS;
    let word = |property: Squares, place: Squares, back_rows: Squares| {
        let (difference, place) = (property ^ property >> 1, place ^ (both & property));
        difference & FIRSTS | (place & FIRSTS) << 1 | back_rows & BACK_ROWS
    };
    let owners = word(own, occupied, occupied ^ (other & kings));
    let ranks = word(kings, occupied >> 1, kings);

    // Six of the twelve flags lie on consecutive even bits, and the rest go between them.
    let flags = both.rotate_left(2);
    let flags = flags & 0x555 | flags >> 13 & 0xA | flags >> 15 & 0xA0 | flags >> 17 & 0xA00;
    u128::from(owners) | u128::from(ranks) << 32 | u128::from(flags) << 64
}
