//! Each bound's margin against the truth, on every set of free squares of a board. A margin says
//! how many spare moves could be given away, so this finds an overestimate even where the verdict
//! happens to be right.

extern crate std;

use std::vec::Vec;

use super::{FlatStrips, LongStrips, SquareSet, areas, runs::Runs, strips, view::View};

/// The fewest spare moves with which the horizontal player wins. Below zero, they are the
/// opponent's.
#[derive(Clone, Copy)]
struct Handicap {
    moving_first: i8,
    moving_second: i8,
}

/// `known` has every smaller set of squares.
fn handicap(view: &View<u64>, known: &[Handicap]) -> Handicap {
    let after = |domino: u64, square: u32| known[(view.free() ^ domino << square) as usize];
    let mine = view.placements().squares().map(|square| after(3, square).moving_second);
    let theirs = view.replies().squares().map(|at| after(view.upright_domino(), at).moving_first);
    let (mine, theirs) = (mine.min().unwrap_or(100), theirs.max().unwrap_or(-100));
    // Whoever holds the spare moves may also play one of those.
    Handicap {
        moving_first: mine.min(theirs.max(0) + 1),
        moving_second: theirs.max(mine.min(1) - 1),
    }
}

fn margins_hold(height: u32, width: u32) {
    let mut known = Vec::with_capacity(1 << (height * width));
    let covered = View::<u64>::covered(height, width);
    let large = View::<u128>::covered(u128::BITS / width, width);
    for free in 0..1u64 << (height * width) {
        let large = large.toggled(free.into());
        let mut view = covered;
        view.toggle(free);
        let truth = handicap(&view, &known);
        for (my_turn, needed) in [(true, truth.moving_first), (false, truth.moving_second)] {
            // I lose with one spare move fewer than I need, and the opponent with all of them.
            let needed = i32::from(needed);
            let mine = areas::margin(&Runs::new(&view), my_turn) + 2 * (needed - 1);
            assert!(mine <= 0, "areas on {height}x{width}: {free:b}, {my_turn}");
            let theirs = strips::margin::<_, FlatStrips>(&view, !my_turn) - strips::MOVE * needed;
            assert!(theirs <= 0, "strips on {height}x{width}: {free:b}, {my_turn}");
            let longer = strips::margin::<_, LongStrips>(&large, !my_turn) - strips::MOVE * needed;
            assert!(longer <= 0, "longer strips on {height}x{width}: {free:b}, {my_turn}");
        }
        known.push(truth);
    }
}

#[test]
fn no_margin_is_too_large_on_small_boards() {
    for (height, width) in [(4, 5), (5, 4), (3, 7), (7, 3), (2, 10), (2, 11), (10, 2)] {
        margins_hold(height, width);
    }
}

#[test]
#[ignore = "takes minutes"]
fn no_margin_is_too_large_on_larger_boards() {
    for (height, width) in [(5, 5), (6, 4), (4, 6), (8, 3), (3, 8), (7, 4)] {
        margins_hold(height, width);
    }
}
