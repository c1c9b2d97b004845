//! Settles the last few empty squares by trying every order in which they can be filled.
//!
//! So near the end, a search's table and frames cost more than they save. Each number of empty
//! squares has its own type, so this compiles to nested loops, with no recursion.

use core::{hint::select_unpredictable, marker::PhantomData};

use super::{
    board::{Board, odd_quadrants, quadrant, squares, touching},
    ordering::priority,
    shape::Shape,
    stability::greatest_margin,
};

/// The most empty squares that [`bound`] takes.
pub const MOST_EMPTY: i32 = Longest::EMPTY;
type Longest = Before<Before<Before<Before<Before<Before<Before<LastSquare>>>>>>>;

/// From this many empty squares up, finding the legal moves at once beats trying each square.
const LISTS_MOVES_FROM: i32 = 4;
/// From this many up, it pays to count stable discs.
const COUNTS_STABLE_FROM: i32 = 4;
/// From this many up, it pays to look at the replies to each move.
const RANKS_MOVES_FROM: i32 = 7;

/// A lower bound on the mover's margin if it is at least `target`, and otherwise an upper bound.
#[inline(always)]
pub fn bound(board: Board, shape: &Shape, target: i32) -> i32 {
    Longest::bound(board, shape, odd_quadrants(board.empty), target)
}

/// A search of boards with at most `EMPTY` empty squares.
trait Ending {
    const EMPTY: i32;

    fn bound(board: Board, shape: &Shape, odd_quadrants: u64, target: i32) -> i32;
}

struct LastSquare;
struct Before<Rest>(PhantomData<Rest>);

impl Ending for LastSquare {
    const EMPTY: i32 = 1;

    #[inline(always)]
    fn bound(board: Board, _: &Shape, _: u64, _: i32) -> i32 {
        let (lead, square) = (board.lead(), board.empty.trailing_zeros());
        if board.empty == 0 {
            return lead;
        }
        let (mine, theirs) = (board.last_flips(square), board.passed().last_flips(square));
        let passing = select_unpredictable(theirs > 0, -2 * theirs - 1, lead.signum());
        lead + select_unpredictable(mine > 0, 2 * mine + 1, passing)
    }
}

impl<Rest: Ending> Ending for Before<Rest> {
    const EMPTY: i32 = Rest::EMPTY + 1;

    #[inline(always)]
    fn bound(mut board: Board, shape: &Shape, odd: u64, mut target: i32) -> i32 {
        let ranks_moves = Self::EMPTY >= RANKS_MOVES_FROM;
        if Self::EMPTY >= COUNTS_STABLE_FROM
            && let most = greatest_margin(board, shape, target)
            && most < target
        {
            return most;
        }
        // A pass goes round this loop, so that `Rest` is inlined only once.
        let mut sign = 1;
        loop {
            let mut left =
                if Self::EMPTY >= LISTS_MOVES_FROM { board.legal() } else { board.empty };
            let mut ranking = Ranking::of(board, shape, odd, if ranks_moves { left } else { 0 });
            let mut best = i32::MIN;
            while left != 0 && best < target {
                let square = match Self::EMPTY {
                    RANKS_MOVES_FROM.. => ranking.take_best(),
                    3.. => likeliest(left, [!touching(board.empty), odd, shape.corners()]),
                    _ => left.trailing_zeros(),
                };
                left ^= 1u64.wrapping_shl(square);
                let flips = board.flips(square);
                if flips != 0 {
                    let (child, odd) = (board.after(square, flips), odd ^ quadrant(square));
                    best = best.max(-Rest::bound(child, shape, odd, 1 - target));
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

/// A square of `set` that is in each of the `preferred` sets in turn, as far as one can be.
#[inline(always)]
fn likeliest(mut set: u64, preferred: [u64; 3]) -> u32 {
    for better in preferred {
        set = select_unpredictable(set & better != 0, set & better, set);
    }
    set.trailing_zeros()
}

/// Moves, each as its priority and then six bits for its square.
struct Ranking([i32; MOST_EMPTY as usize]);

impl Ranking {
    #[inline(always)]
    fn of(board: Board, shape: &Shape, odd: u64, moves: u64) -> Self {
        let mut ranks = [i32::MIN; MOST_EMPTY as usize];
        let has_choice = moves & moves.wrapping_sub(1) != 0;
        for (rank, square) in ranks.iter_mut().zip(squares(moves)) {
            let priority = if has_choice { priority(board, shape, odd, square) } else { 0 };
            *rank = priority << 6 | square as i32;
        }
        Self(ranks)
    }

    #[inline(always)]
    fn take_best(&mut self) -> u32 {
        let best = self.0.into_iter().fold(i32::MIN, i32::max);
        for rank in &mut self.0 {
            *rank = if *rank == best { i32::MIN } else { *rank };
        }
        best as u32 % 64
    }
}
