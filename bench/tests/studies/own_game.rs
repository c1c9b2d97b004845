//! The library on games that are not bundled: with draws, extra turns and cycles.

use arbitrary::Unstructured;
use plybound::{
    Game, Method, Random, SolverOptions,
    Verdict::{Draw, Loss, Win},
};
use plybound_bench::{Board, Error, Guess, Lab, Phase, Population, Prover, report::Table, studies};
use plybound_tests::{
    graph::{Graph, Node},
    oracle::Oracle,
};

fn texts(table: &Table, column: &str) -> Vec<String> {
    table.column(column).map(ToString::to_string).collect()
}

/// The root wins by moving to 1, 5 or 7, and 5 is the one unfinished position that is lost.
fn fork() -> Graph {
    let (end, on) = (|verdict| Node::new(verdict, &[]), |children| Node::new(Draw, children));
    let root = on(&[1, 3, 5, 7]);
    Graph::new(vec![root, end(Loss), end(Loss), on(&[2]), end(Win), on(&[4]), end(Draw), end(Loss)])
}

#[test]
fn the_truth_equals_retrograde_analysis() {
    let (lab, mut endless) = (&mut Lab::default(), 0);
    for seed in 0..500 {
        let mut random = Random::new(seed);
        let bytes: Vec<_> = (0..600).map(|_| random.next_u64() as u8).collect();
        let game = Graph::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
        let (oracle, provers) = (Oracle::new(&game), Prover::all_for(&game, true));
        let board = Board::new("graph", [game]);
        let population = Population::of(lab, &board).unwrap();
        for position in population.positions() {
            assert_eq!(position.truth, oracle.verdict(&position.game), "seed {seed}");
            assert_eq!(position.outlasts(0), position.game.outcome().is_none());
        }
        endless += usize::from(population.longest_line().is_none());
        studies::budget(lab, &[board], &provers, Phase::All).unwrap();
    }
    assert!(endless > 50, "only {endless} games had cycles");
}

#[test]
fn positions_are_weighted_by_how_often_play_meets_them() {
    let boards = [Board::new("fork", [fork()])];
    let report = studies::accuracy(&mut Lab::default(), &boards, Guess::Any, None).unwrap();
    assert_eq!(texts(&report.table, "verdict_uniform"), ["66.67", "100.00", "100.00"]);
    assert_eq!(texts(&report.table, "verdict_random_play")[0], "83.33");
    assert_eq!(texts(&report.table, "verdict_best_play")[0], "75.00");
    assert_eq!(texts(&report.table, "move_uniform"), ["-", "100.00", "100.00"]);
    assert_eq!(texts(&report.details[0], "move_uniform"), ["75.00"]);
}

#[test]
fn a_method_that_proves_less_is_behind() {
    let boards = [Board::new("fork", [fork()])];
    let shallow = Prover::new("shallow", SolverOptions::new(Guess::Any.cut(0)));
    let provers = [shallow, Prover::new("exact", SolverOptions::new(Method::Exact))];
    let report = studies::ranking(&mut Lab::default(), &boards, &provers, 100).unwrap();
    for column in ["proved", "cheaper_on", "proved_alone"] {
        assert_eq!(texts(&report.table, column), ["0", "1"], "{column}");
    }
    assert_eq!(texts(&report.table, "median"), ["-", "2"]);
}

#[test]
fn a_proof_that_contradicts_another_is_an_error() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use plybound::Player;

    /// A faulty game: over at once, and with another result each time that it is cloned.
    struct Fickle(bool);
    static WON: AtomicBool = AtomicBool::new(true);

    impl Clone for Fickle {
        fn clone(&self) -> Self {
            Self(WON.fetch_not(Relaxed))
        }
    }

    impl Game for Fickle {
        type Move = u8;
        type Undo = ();
        type Key = u16;

        fn mover(&self) -> Player {
            Player::First
        }
        fn moves(&self, _: impl FnMut(u8)) {}
        fn play(&mut self, _: u8) {}
        fn undo(&mut self, _: u8, (): ()) {}
        fn outcome(&self) -> Option<plybound::Verdict> {
            Some(if self.0 { Win } else { Loss })
        }
        fn key(&self) -> u16 {
            0
        }
    }

    let (boards, provers) =
        ([Board::new("odd", [Fickle(true)])], Prover::all_for(&Fickle(true), false));
    let error = studies::ranking(&mut Lab::default(), &boards, &provers, 100).unwrap_err();
    assert_eq!(error.to_string(), "on odd, bracket proved a loss where the verdict is a win");
}

#[test]
fn what_a_game_cannot_honour_is_refused() {
    let lab = &mut Lab::default();
    let boards = [Board::new("fork", [fork()])];
    assert!(matches!(studies::margins(lab, &boards, Phase::All, None), Err(Error::NoMargin(_))));
    assert!(matches!(studies::memory(lab, &boards, &[], 10), Err(Error::NoProvers)));

    let hashed = [Board::new("hashed", [fork().hashed(2)])];
    assert!(matches!(studies::census(lab, &hashed, None), Err(Error::HashedKeys(_))));
    let empty = [Board::<Graph>::new("empty", [])];
    assert!(matches!(studies::census(lab, &empty, None), Err(Error::NoPositions { .. })));

    let cycle = Graph::new(vec![Node::new(Draw, &[1]), Node::new(Draw, &[0])]);
    let cycle = [Board::new("cycle", [cycle])];
    assert!(matches!(studies::census(lab, &cycle, None), Err(Error::NeedsDepth(_))));
    let report = studies::census(lab, &cycle, Some(1)).unwrap();
    assert_eq!(texts(&report.table, "false_wins"), ["2", "0"]);
    assert_eq!(texts(&report.table, "false_losses"), ["0", "2"]);
    assert_eq!(texts(&report.details[0], "exact_from_depth"), ["-"]);
}
