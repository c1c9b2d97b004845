//! Tries the bounds on a position's children, several at a time. The verdicts are those of
//! [`Domineering::margin`](super::super::Domineering::margin), though some are not looked for.

use super::{
    super::{SquareSet, estimates::OUT_OF_REACH_WHEN_LARGE, strips, tally::Ranking, view::View},
    batch::{self, BATCH, Interleaved},
    cuts::Cuts,
};

/// The most batches of moves that are tried for a win.
const PROBED_BATCHES: u32 = 3;
/// Where the opponent's strips fall this far short, the areas seldom show a move to be a blunder.
const SAFE_ENOUGH: i32 = -20;

pub struct Screen<'a, B> {
    mover: &'a View<B>,
    /// The mover's strips and the opponent's.
    cuts: &'a [Cuts; 2],
}

impl<'a, B: SquareSet> Screen<'a, B> {
    #[inline(always)]
    pub fn new(mover: &'a View<B>, cuts: &'a [Cuts; 2]) -> Self {
        Self { mover, cuts }
    }

    /// One of the best-looking `moves` that wins by the bounds.
    #[inline(always)]
    pub fn winner(&self, moves: B, ranking: &Ranking<B>) -> Option<u32> {
        let (board, mut moves) = (Interleaved::new(&self.cuts[1]), ranking.best_first(moves));
        for _ in 0..PROBED_BATCHES {
            let (mut boards, mut in_reach) = ([board; BATCH], [None; BATCH]);
            for lane in 0..BATCH {
                let Some((square, _)) = moves.next() else { break };
                let (line, offset) = self.mover.locate(square);
                let by_strips = self.cuts[0].after_across(offset, line) - strips::MOVE;
                if by_strips > 0 {
                    return Some(square);
                }
                boards[lane] = board.after_along(line, offset);
                in_reach[lane] = (by_strips >= OUT_OF_REACH_WHEN_LARGE).then_some(square);
            }
            if in_reach == [None; BATCH] {
                break;
            }
            let mut is_close = false;
            for (square, margin) in in_reach.into_iter().zip(batch::margins(&boards, false)) {
                if square.is_some() && margin > 0 {
                    return square;
                }
                is_close |= square.is_some() && margin == 0;
            }
            if !is_close {
                break;
            }
        }
        None
    }

    /// Leaves out the moves that lose by the bounds, unless all do.
    #[inline(always)]
    pub fn without_blunders(&self, moves: B) -> B {
        let (mut kept, mut doubtful) = (B::NONE, B::NONE);
        for square in moves.squares() {
            let (line, offset) = self.mover.locate(square);
            let by_strips = self.cuts[1].after_along(line, offset);
            if by_strips <= 0 {
                kept = kept | B::ONE.ahead(square);
                if by_strips >= SAFE_ENOUGH {
                    doubtful = doubtful | B::ONE.ahead(square);
                }
            }
        }
        let board = Interleaved::new(&self.cuts[0]);
        while doubtful != B::NONE {
            let (mut boards, mut squares) = ([board; BATCH], [B::NONE; BATCH]);
            for lane in 0..BATCH {
                if doubtful != B::NONE {
                    let (line, offset) = self.mover.locate(doubtful.first());
                    boards[lane] = board.after_across(offset, line);
                    squares[lane] = doubtful ^ doubtful.without_first();
                    doubtful = doubtful.without_first();
                }
            }
            for (square, margin) in squares.into_iter().zip(batch::margins(&boards, true)) {
                if margin > 0 {
                    kept = kept ^ square;
                }
            }
        }
        if kept == B::NONE { moves ^ moves.without_first() } else { kept }
    }
}
