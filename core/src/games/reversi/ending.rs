//! Settles the last few empty squares by trying every order in which they can be filled.
//!
//! So near the end, a search's table and frames cost more than they save. Each number of empty
//! squares has its own type, so this compiles to nested loops, with no recursion.

use core::marker::PhantomData;

use super::board::{Board, count, odd_quadrants, quadrant};

/// The most empty squares that [`bound`] takes.
pub const MOST_EMPTY: i32 = Longest::EMPTY;
type Longest = Before<Before<Before<Before<Before<LastSquare>>>>>;

/// From this many empty squares up, finding the legal moves at once beats trying each square.
const LISTS_MOVES_FROM: i32 = 4;

/// A lower bound on the mover's margin if it is at least `target`, and otherwise an upper bound.
#[inline(always)]
pub fn bound(board: Board, target: i32) -> i32 {
    Longest::bound(board, odd_quadrants(board.empty), target)
}

/// A search of boards with at most `EMPTY` empty squares.
trait Ending {
    const EMPTY: i32;

    fn bound(board: Board, odd_quadrants: u64, target: i32) -> i32;
}

struct LastSquare;
struct Before<Rest>(PhantomData<Rest>);

impl Ending for LastSquare {
    const EMPTY: i32 = 1;

    #[inline(always)]
    fn bound(board: Board, _: u64, target: i32) -> i32 {
        let (lead, square) = (board.lead(), board.empty.trailing_zeros());
        if board.empty == 0 {
            return lead;
        }
        let mine = count(board.flips(square));
        if mine > 0 {
            return lead + 2 * mine + 1;
        }
        // The opponent's move, if there is one, only makes this worse.
        let unfilled = lead + lead.signum();
        if unfilled < target {
            return unfilled;
        }
        let theirs = count(board.passed().flips(square));
        if theirs > 0 { lead - 2 * theirs - 1 } else { unfilled }
    }
}

impl<Rest: Ending> Ending for Before<Rest> {
    const EMPTY: i32 = Rest::EMPTY + 1;

    #[inline(always)]
    fn bound(mut board: Board, odd: u64, mut target: i32) -> i32 {
        // A pass goes round this loop, so that `Rest` is inlined only once.
        let mut sign = 1;
        loop {
            let tried = if Self::EMPTY >= LISTS_MOVES_FROM { board.legal() } else { board.empty };
            let mut best = i32::MIN;
            let mut left = tried;
            while left != 0 {
                let first = if Self::EMPTY > 2 && left & odd != 0 { left & odd } else { left };
                let square = first.trailing_zeros();
                left ^= 1 << square;
                let flips = board.flips(square);
                if flips != 0 {
                    let child = board.after(square, flips);
                    best = best.max(-Rest::bound(child, odd ^ quadrant(square), 1 - target));
                    if best >= target {
                        break;
                    }
                }
            }
            if best > i32::MIN {
                return sign * best;
            } else if sign < 0 {
                return -board.margin();
            }
            (board, target, sign) = (board.passed(), 1 - target, -1);
        }
    }
}
