//! A second opinion on the best moves in the opening of a large board, where searching a losing
//! move first can cost more than the rest of the proof. It changes only the order.

use super::{Bitboard, Domineering, Knowledge, Move, order, strips};
use crate::{Candidates, Game};

/// The moves that get a second opinion.
const RIVALS: usize = 6;
/// The moves followed from each later position.
const BREADTH: usize = 4;
const PLIES: usize = 4;
/// The free squares from which the moves' own evaluations count, and from which deeper ones may.
const OPENING: i32 = 50;
const EARLY_OPENING: i32 = 62;
const FAR_FROM_PROOF: i32 = -3 * strips::MOVE / 2;
/// Beyond any evaluation.
const UNBOUNDED: i32 = 10_000;

/// A position on the line being followed.
#[derive(Clone, Copy, Default)]
struct Fork {
    /// The move being followed, then those still to come.
    moves: [Option<Move>; BREADTH],
    alpha: i32,
    beta: i32,
}

impl<B: Bitboard, K: Knowledge> Domineering<B, K> {
    #[inline(always)]
    pub(super) fn reconsider(&self, list: &mut Candidates<'_, Move>) {
        // Small boards do without, which keeps this out of a `u64` build. On longer lines than the
        // strips cover, the evaluation is too poor.
        let large = B::BITS > u64::BITS && self.drawn().squares() > u64::BITS;
        if !(large && K::PRESENT && self.rows().max(self.columns()) <= strips::LENGTH) {
            return;
        }
        let free = self.key().count();
        if free < OPENING {
            return;
        }
        // Where either player is near a proof by the strips, looking ahead costs more than it saves.
        let (mine, theirs) = self.sides();
        let far = |view| strips::margin::<B, K>(view, true) < FAR_FROM_PROOF;
        let deep = free >= EARLY_OPENING && far(mine) && far(theirs);
        let (plies, trust_in_order) = if deep { (PLIES, 1) } else { (0, 3) };
        list.rerank(
            RIVALS,
            #[inline(always)]
            |mv, priority| {
                let mut child = *self;
                child.play(mv);
                trust_in_order * priority - child.foresee(plies) as i16
            },
        );
    }

    /// The mover's evaluation after `plies` of alpha-beta over the best-looking moves.
    #[inline(always)]
    fn foresee(mut self, plies: usize) -> i32 {
        let mut line = [Fork::default(); PLIES];
        let (mut ply, mut alpha, mut beta) = (0, -UNBOUNDED, UNBOUNDED);
        loop {
            let moves = if ply < plies { self.best_looking_moves() } else { [None; BREADTH] };
            if let (Some(fork), [Some(first), ..]) = (line.get_mut(ply), moves) {
                *fork = Fork { moves, alpha, beta };
                self.play(first);
                (ply, alpha, beta) = (ply + 1, -beta, -alpha);
                continue;
            }

            // Back up to the nearest fork with a move worth following.
            let mut value = self.spare_moves();
            loop {
                let Some(fork) = line.get_mut(ply.wrapping_sub(1)) else { return value };
                let [followed, next, third, fourth] = fork.moves;
                fork.moves = [next, third, fourth, None];
                fork.alpha = fork.alpha.max(-value);
                if let Some(followed) = followed {
                    self.undo(followed, ());
                }
                if let Some(next) = next.filter(|_| fork.alpha < fork.beta) {
                    self.play(next);
                    (alpha, beta) = (-fork.beta, -fork.alpha);
                    break;
                }
                (ply, value) = (ply - 1, fork.alpha);
            }
        }
    }

    #[inline(always)]
    fn best_looking_moves(&self) -> [Option<Move>; BREADTH] {
        let view = self.view(self.mover);
        let (ranking, mut squares) = (order::rank(view), view.contested_placements());
        let mut moves = [None; BREADTH];
        for mv in &mut moves {
            if squares != B::NONE {
                let (square, _) = ranking.best(squares);
                *mv = Some(Move::new(square, self.mover));
                squares = squares ^ B::ONE.ahead(square);
            }
        }
        moves
    }
}
