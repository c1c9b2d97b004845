//! What a search is told beyond the rules: verdicts, distances, candidate moves and an evaluation.

use core::ops::RangeInclusive;

use super::{Bitboard, Domineering, Knowledge, Move, areas, order, runs::Runs, strips, view::View};
use crate::{Candidates, Goal, Player, Score, Verdict};

/// How many of the best moves are tried against the bounds before any is searched.
const PROBED_MOVES: u32 = 6;

impl<B: Bitboard, K: Knowledge> Domineering<B, K> {
    #[inline(always)]
    pub(super) fn static_verdict(&self) -> Option<Verdict> {
        let (mine, theirs) = (self.view(self.mover), self.view(self.mover.other()));
        if Self::margin(mine, theirs, true) > 0 {
            Some(Verdict::Win)
        } else {
            (Self::margin(theirs, mine, false) > 0).then_some(Verdict::Loss)
        }
    }

    /// The better of the two bounds, in the strips' units: the viewer of `mine` wins if it is above
    /// zero.
    #[cfg_attr(all(target_arch = "x86_64", not(debug_assertions)), inline(always))]
    fn margin(mine: &View<B>, theirs: &View<B>, my_turn: bool) -> i32 {
        let by_areas = areas::margin(&Runs::new(mine), my_turn) * (strips::MOVE / 2);
        if by_areas > 0 || !K::PRESENT {
            return by_areas;
        }
        by_areas.max(strips::margin::<B, K>(theirs, my_turn))
    }

    /// A loser makes at least their safe moves, and neither player more than their real ones.
    #[inline(always)]
    pub(super) fn distances(&self) -> RangeInclusive<Score> {
        let [(my_safe, their_real), (their_safe, my_real)] = self.safe_and_opposing_real_moves();
        let plies = |rounds: i32| 2 * rounds.max(0) as u16;
        let fastest_win = Score::win_in(plies(their_safe) + 1);
        let fastest_loss = Score::loss_in(plies(my_safe.max(1)));
        match self.static_verdict() {
            Some(Verdict::Win) => {
                Score::win_in(plies(their_real.min(my_real - 1)) + 1)..=fastest_win
            }
            Some(_) => fastest_loss..=Score::loss_in(plies(my_real.min(their_real))),
            None => fastest_loss..=fastest_win,
        }
    }

    /// Halfway between a lower and an upper estimate of the mover's spare moves, in hundredths. The
    /// areas play no part, because a reflection packs them differently.
    #[inline(always)]
    pub(super) fn spare_moves(&self) -> i32 {
        let [(my_safe, their_real), (their_safe, my_real)] = self.safe_and_opposing_real_moves();
        if !K::PRESENT {
            return 50 * (my_safe - their_real + my_real - their_safe);
        }
        let (mine, theirs) = (self.view(self.mover), self.view(self.mover.other()));
        let lead = strips::margin::<B, K>(theirs, true) - strips::margin::<B, K>(mine, true);
        50 * lead / strips::MOVE
    }

    /// For the mover, and for the other player.
    #[inline(always)]
    fn safe_and_opposing_real_moves(&self) -> [(i32, i32); 2] {
        let mine = Runs::new(self.view(self.mover));
        let theirs = Runs::new(self.view(self.mover.other()));
        [
            (mine.safe_moves().count(), mine.their_real_moves()),
            (theirs.safe_moves().count(), theirs.their_real_moves()),
        ]
    }

    #[cfg_attr(all(target_arch = "x86_64", not(debug_assertions)), inline(always))]
    pub(super) fn list_moves(&self, list: &mut Candidates<'_, Move>) {
        let view = self.view(self.mover);
        let runs = Runs::new(view);
        let ranking = order::rank(view, &runs);
        let mut moves = runs.mine;
        let mut by_margin = false;
        if list.goal() == Goal::Verdict {
            // A safe move can wait for as long as there is any other.
            let contested = moves & !runs.wholly_on(runs.protected());
            moves = if contested == B::NONE { moves } else { contested };

            let mut unprobed = moves;
            for _ in 0..PROBED_MOVES {
                if unprobed == B::NONE {
                    break;
                }
                let square = ranking.best(unprobed).0.first();
                if self.margin_after(square) > 0 {
                    return list.wins(Move::new(square, self.mover));
                }
                unprobed = unprobed ^ B::ONE.ahead(square);
            }
            by_margin = self.is_statically_won();
        }

        moves = self.without_mirror_images(moves);
        while moves != B::NONE {
            let (mut equals, priority) = ranking.best(moves);
            moves = moves ^ equals;
            while equals != B::NONE {
                list.add(Move::new(equals.first(), self.mover), priority);
                equals = equals.without_first();
            }
        }
        if by_margin {
            self.follow_the_bounds(list);
        }
    }

    #[inline(always)]
    fn is_statically_won(&self) -> bool {
        Self::margin(self.view(self.mover), self.view(self.mover.other()), true) > 0
    }

    /// Only a root is searched although the bounds call it won. They then know the way best.
    #[cold]
    fn follow_the_bounds(&self, list: &mut Candidates<'_, Move>) {
        list.rerank(usize::MAX, |mv, _| self.margin_after(mv.square()) as i16);
    }

    /// The mover's margin after a move.
    #[inline(always)]
    fn margin_after(&self, square: u32) -> i32 {
        let (mine, theirs) = (self.view(self.mover), self.view(self.mover.other()));
        let theirs = theirs.toggled(theirs.upright_domino().ahead(mine.transpose(square)));
        Self::margin(&mine.toggled(B::ONE.dominoes().ahead(square)), &theirs, false)
    }

    /// In a symmetric position, keeps one of each set of moves that reflect into each other.
    #[inline(always)]
    fn without_mirror_images(&self, mut moves: B) -> B {
        let view = self.view(self.mover);
        let [flips, mirrors, rotates] =
            self.reflections().map(|image| image == self.drawn().free());
        let (across, along) =
            if self.mover == Player::First { (mirrors, flips) } else { (flips, mirrors) };
        let mut unchecked = if flips || mirrors || rotates { moves } else { B::NONE };
        while unchecked != B::NONE {
            let square = unchecked.first();
            let (line, offset) = view.locate(square);
            if (across && 2 * line >= view.height())
                || (along && 2 * offset + 2 > view.width())
                || (rotates && 2 * square + 2 > view.squares())
            {
                moves = moves ^ B::ONE.ahead(square);
            }
            unchecked = unchecked.without_first();
        }
        moves
    }
}
