//! Which moves to try first: a weighted sum of features, for all moves at once.

use super::{
    Bitboard,
    runs::Runs,
    tally::{Ranking, Tally},
    view::View,
};

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn rank<B: Bitboard>(view: &View<B>) -> Ranking<B> {
    let runs = Runs::new(view);
    let mut tally = Tally::new();
    let (moves, width) = (runs.mine, runs.width);
    let weighty = runs.odd_from_top | runs.odd_from_bottom;
    tally.add(runs.partly_on(weighty), 10);
    tally.add(runs.wholly_on(weighty), 10);

    let from_left = moves.alternate();
    let from_right = view.rotate(view.rotate(moves).alternate());
    tally.add(from_left | from_right, 10);
    tally.add(from_left & from_right, 3);
    let safe = runs.safe_moves().dominoes();
    tally.add(runs.partly_on(safe), -11);
    tally.add(runs.wholly_on(runs.below(runs.tops())), 11);
    tally.add(runs.wholly_on(runs.above(runs.bottoms())), 11);

    let line = (!B::NONE).back(width.wrapping_neg()).ahead(width);
    tally.add(line | view.rotate(line), 6);
    tally.add(!(moves.ahead(1) & moves.back(1)), 1);
    tally.add(!(view.inner().ahead(1) & view.inner().back(1)), 2);
    tally.finish()
}
