//! Which moves are worth searching.

use super::{Domineering, Knowledge, Placement, SquareSet, order, strips, tally::Ranking};
use crate::{Candidates, Goal, Player};

/// How many of the best moves are tried against the bounds before any is searched.
const PROBED_MOVES: u32 = 10;
/// A mover whose best-looking move falls this far short is expected to lose.
const HOPELESS: i32 = -3 * strips::MOVE / 2;

/// What the bounds make of the best-looking moves.
enum Outlook {
    WinsAt(u32),
    Open,
    Hopeless,
}

impl<B: SquareSet, K: Knowledge> Domineering<B, K> {
    #[inline(always)]
    pub(super) fn list_moves(&self, list: &mut Candidates<'_, B::Move>) {
        let (mine, theirs) = self.sides();
        let ranking = order::rank(mine);
        let (mut moves, mut hopeless) = (mine.placements(), false);
        if list.goal() == Goal::Verdict {
            moves = mine.urgent_placements();
            match self.probe(moves, &ranking) {
                Outlook::WinsAt(square) => return list.wins(B::Move::new(square, self.mover)),
                // Only a root is searched although the bounds call it won. They know the way best.
                _ if Self::margin(mine, theirs, true) > 0 => {
                    return self.list_by_margin(moves, list);
                }
                outlook => hopeless = matches!(outlook, Outlook::Hopeless),
            }
        }
        moves = self.without_mirror_images(moves);
        if hopeless {
            moves = self.without_blunders(moves);
        }
        for (square, priority) in ranking.best_first(moves) {
            list.add(B::Move::new(square, self.mover), priority);
        }
    }

    #[inline(always)]
    fn probe(&self, moves: B, ranking: &Ranking<B>) -> Outlook {
        let mut moves = ranking.best_first(moves);
        for probed in 0..PROBED_MOVES {
            let Some((square, _)) = moves.next() else { break };
            match self.margin_after(square, self.mover) {
                1.. => return Outlook::WinsAt(square),
                ..HOPELESS if probed == 0 => return Outlook::Hopeless,
                _ => {}
            }
        }
        Outlook::Open
    }

    #[cold]
    fn list_by_margin(&self, moves: B, list: &mut Candidates<'_, B::Move>) {
        for square in moves.squares() {
            list.add(
                B::Move::new(square, self.mover),
                self.margin_after(square, self.mover) as i16,
            );
        }
    }

    /// Leaves out the moves that lose by the bounds, unless all do. Where every move must be
    /// searched, that spares most of them a visit and a place in the table.
    #[inline(always)]
    fn without_blunders(&self, moves: B) -> B {
        let mut kept = B::NONE;
        for square in moves.squares() {
            if self.margin_after(square, self.mover.other()) <= 0 {
                kept = kept | B::ONE.ahead(square);
            }
        }
        if kept == B::NONE { moves ^ moves.without_first() } else { kept }
    }

    /// The margin of `player` after the mover plays at `square`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn margin_after(&self, square: u32, player: Player) -> i32 {
        let (mine, theirs) = self.sides();
        let (mine, theirs) = &mine.after(theirs, square);
        let moves_next = player != self.mover;
        let (own, other) = if moves_next { (theirs, mine) } else { (mine, theirs) };
        Self::margin(own, other, moves_next)
    }

    /// In a symmetric position, keeps one of each set of moves that reflect into each other.
    #[inline(always)]
    pub(super) fn without_mirror_images(&self, mut moves: B) -> B {
        let (view, free) = (self.view(self.mover), self.drawn().free());
        let [flips, mirrors, rotates] = self.reflections().map(|image| image == free);
        if !(flips || mirrors || rotates) {
            return moves;
        }
        let (across, along) =
            if self.mover == Player::First { (mirrors, flips) } else { (flips, mirrors) };
        for square in moves.squares() {
            let (line, offset) = view.locate(square);
            if (across && 2 * line >= view.height())
                || (along && 2 * offset + 2 > view.width())
                || (rotates && 2 * square + 2 > view.squares())
            {
                moves = moves ^ B::ONE.ahead(square);
            }
        }
        moves
    }
}
