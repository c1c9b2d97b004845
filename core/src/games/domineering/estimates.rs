//! What can be said of a position without searching: its verdict, distances and an evaluation.

use core::ops::RangeInclusive;

use super::{Domineering, Knowledge, SquareSet, areas, runs::Runs, strips, view::View};
use crate::{Score, Verdict};

/// Where the strips fall this far short, the areas seldom do better and are not tried.
const OUT_OF_REACH: i32 = -20;
/// The same on a board of over 64 squares, where more strips each lose something.
pub(super) const OUT_OF_REACH_WHEN_LARGE: i32 = -26;

impl<B: SquareSet, K: Knowledge> Domineering<B, K> {
    #[inline(always)]
    pub(super) fn static_verdict(&self) -> Option<Verdict> {
        let (mine, theirs) = self.sides();
        if Self::margin(mine, theirs, true) > 0 {
            Some(Verdict::Win)
        } else {
            (Self::margin(theirs, mine, false) > 0).then_some(Verdict::Loss)
        }
    }

    /// The better of the two bounds, in the strips' units: the viewer of `mine` wins if it is above
    /// zero.
    #[cfg_attr(all(target_arch = "x86_64", not(debug_assertions)), inline(always))]
    pub(super) fn margin(mine: &View<B>, theirs: &View<B>, my_turn: bool) -> i32 {
        Self::inlined_unless_wide(
            #[inline(always)]
            || Self::better_bound(mine, theirs, my_turn),
        )
    }

    #[inline(always)]
    fn better_bound(mine: &View<B>, theirs: &View<B>, my_turn: bool) -> i32 {
        let by_strips = if K::PRESENT { strips::margin::<B, K>(theirs, my_turn) } else { i32::MIN };
        let reliable = K::PRESENT && theirs.width() <= strips::longest_piece(theirs);
        let reach = if theirs.is_large() { OUT_OF_REACH_WHEN_LARGE } else { OUT_OF_REACH };
        if by_strips > 0 || (reliable && by_strips < reach) {
            return by_strips;
        }
        by_strips.max(areas::margin(&Runs::new(mine), my_turn) * (strips::MOVE / 2))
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
        let (mine, theirs) = self.sides();
        let lead = strips::margin::<B, K>(theirs, true) - strips::margin::<B, K>(mine, true);
        50 * lead / strips::MOVE
    }

    /// For the mover, and for the other player.
    #[inline(always)]
    fn safe_and_opposing_real_moves(&self) -> [(i32, i32); 2] {
        let (mine, theirs) = self.sides();
        let (mine, theirs) = (Runs::new(mine), Runs::new(theirs));
        [
            (mine.safe_moves().count(), mine.their_real_moves()),
            (theirs.safe_moves().count(), theirs.their_real_moves()),
        ]
    }
}
