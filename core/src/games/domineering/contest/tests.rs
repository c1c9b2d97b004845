//! The shortcuts against the plain ways of computing the same things.

use super::{
    super::{LongStrips, Mask, SquareSet, areas, order, runs::Runs, strips},
    Board, Contest, Screen,
    batch::{self, Interleaved},
};
use crate::{Player, Random};

/// Every position of random games on boards of each shape above 64 squares, with either prover.
fn each_contest(mut check: impl FnMut(&Contest)) {
    let random = &mut Random::new(1);
    let shapes = (7..=10).flat_map(|rows| (7..=10).map(move |columns| (rows, columns)));
    for (rows, columns) in shapes.filter(|(rows, columns)| rows * columns > 64).cycle().take(100) {
        let hole = 1 << random.below(rows * columns);
        let board = Board::from_covered(rows, columns, hole, Player::First).unwrap();
        let [prover, defender] = board.views;
        let mut contest = Contest { prover, defender, is_provers_turn: true };
        loop {
            check(&contest);
            check(&contest.with_roles_swapped());
            let moves = contest.mover().placements();
            let Some(square) = moves.squares().nth(random.below(moves.count() as u32) as usize)
            else {
                break;
            };
            contest = contest.after(square);
        }
    }
}

#[test]
fn cuts_give_the_strip_bound_of_each_child() {
    let plain = |view| strips::margin::<u128, LongStrips>(&view, true);
    each_contest(|contest| {
        let [provers, defenders] = contest.cuts();
        assert_eq!(provers.best(), plain(contest.defender));
        for square in contest.prover.placements().squares() {
            let (line, offset) = contest.prover.locate(square);
            let child = Contest { is_provers_turn: true, ..*contest }.after(square);
            assert_eq!(provers.after_across(offset, line), plain(child.defender));
            assert_eq!(defenders.after_along(line, offset), plain(child.prover));
        }
    });
}

#[test]
fn a_batch_gives_the_area_bound() {
    each_contest(|contest| {
        let boards = [Interleaved::new(&contest.cuts()[1]); batch::BATCH];
        let plain = areas::margin(&Runs::new(&contest.prover), contest.is_provers_turn);
        assert_eq!(batch::margins(&boards, contest.is_provers_turn), [plain; batch::BATCH]);
    });
}

#[test]
fn screening_claims_nothing_that_the_bounds_do_not() {
    let (mut winners, mut blunders) = (0, 0);
    each_contest(|contest| {
        let (cuts, moves) = (contest.cuts(), contest.prover.placements());
        if !contest.is_provers_turn || moves == 0 {
            return;
        }
        let screen = Screen::new(&contest.prover, &cuts);
        if let Some(square) = screen.winner(moves, &order::rank(&contest.prover)) {
            let child = contest.after(square);
            assert!(Board::margin(&child.prover, &child.defender, false) > 0);
            winners += 1;
        }
        for square in (moves ^ screen.without_blunders(moves)).squares() {
            let child = contest.after(square);
            assert!(Board::margin(&child.defender, &child.prover, true) > 0);
            blunders += 1;
        }
    });
    assert!(winners > 500 && blunders > 5_000, "{winners}, {blunders}");
}
