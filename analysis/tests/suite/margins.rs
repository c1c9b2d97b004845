//! Margins against brute force, on random game graphs, however the budget is shared and cut short.

use arbitrary::Unstructured;
use plybound::{Game, MarginBounds, Notation, Random};
use plybound_analysis::{Analyst, Assessment, Best, Budget, Position, Solve};
use plybound_host::Size;
use plybound_tests::{graph::ScoredGraph, legal_moves, oracle::MarginOracle};

#[test]
fn every_interval_holds_the_truth_and_only_a_stop_leaves_one_open() {
    let mut finished = 0;
    for seed in 0..5_000 {
        let mut random = Random::new(seed);
        let bytes = Vec::from_iter((0..720).map(|_| random.below(256) as u8));
        let game = ScoredGraph::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
        let (mut question, mut budget) = (Solve::default(), Budget::default());
        (question.margin, question.all_moves, question.plain) = (true, seed % 3 > 0, seed % 5 == 0);
        budget.memory = Size::Table(1024 * random.below(3) as usize);
        budget.nodes = Some(if seed % 2 == 0 { random.below(200).into() } else { 50_000 });
        let analysis =
            Analyst::new().solve(&Position::new(game.clone()), &question, &budget, &mut ());

        let oracle = MarginOracle::new(&game);
        let Ok(analysis) = analysis else {
            let moves = legal_moves(&game).into_iter().filter(|_| question.all_moves);
            let mut asked =
                moves.map(|mv| oracle.margin_of_move(&game, mv)).chain([oracle.margin(&game)]);
            assert!(asked.any(|margin| margin.abs() >= MarginBounds::LIMIT), "seed {seed}");
            continue;
        };
        let worth = |name: &String| oracle.margin_of_move(&game, name.as_bytes()[0] - b'a');
        let check = |found: &Assessment, truth| {
            let margin = found.margin.unwrap();
            assert!(margin.contains(truth), "seed {seed}: {truth}, not {margin}");
            assert_eq!(found.answer.proved(), margin.verdicts().verdict(), "seed {seed}");
            assert!(analysis.stopped.is_some() || margin.exact() == Some(truth), "seed {seed}");
        };
        check(&analysis.root, oracle.margin(&game));
        analysis.moves.iter().flatten().for_each(|(name, found)| check(found, worth(name)));
        if game.outcome().is_none() {
            let achieved = analysis.root.best_move.as_ref().map(worth);
            assert!(achieved >= analysis.root.margin.unwrap().lower(), "seed {seed}");
        }
        finished += u32::from(analysis.stopped.is_none());
    }
    assert!((2_500..4_900).contains(&finished), "{finished}");
}

/// The first player's moves end the game with these margins.
fn choice_of(margins: [i32; 2]) -> Position {
    let node = |verdict: i32| format!("/{verdict} -16000 16000 255 255 -1 0 0 0");
    let points = |size: i32| format!("|{size} -99999 99999 -99999 99999 255 255");
    // Nodes 2 and 4 are the first player's too.
    let ends = [0, 0, margins[0], 0, margins[1]];
    let nodes = String::from_iter(ends[1..].iter().map(|margin| node(margin.signum())));
    let points = String::from_iter(ends.map(|margin| points(margin.abs())));
    Position::new(ScoredGraph::parse(&format!("0 0 8 -1{} 2 4{nodes}{points}", node(0))).unwrap())
}

#[test]
fn best_refuses_margins_that_it_cannot_tell_apart() {
    let best = |margins, top| {
        let mut question = Best::default();
        question.top = top;
        Analyst::new().best(&choice_of(margins), &question, &Budget::default(), &mut ())
    };
    for (margins, top) in [([4500, 9000], None), ([-9000, -4000], None), ([1, -4500], Some(2))] {
        assert!(best(margins, top).unwrap_err().to_string().contains("4,000"), "{margins:?}");
    }
    for margins in [[3998, 3999], [-9000, -3999]] {
        let found = best(margins, None).unwrap().root;
        assert_eq!(found.best_move.as_deref(), Some("b"));
        assert_eq!(found.margin.and_then(MarginBounds::exact), Some(margins[1]));
    }
}

#[test]
fn a_game_goes_on_with_a_win_past_the_limit() {
    let (mut analyst, position) = (Analyst::new(), choice_of([3999, 9000]));
    let mut opponent = analyst.opponent(&position, &Best::default(), &Budget::default()).unwrap();
    assert_eq!(opponent.think(&mut ()).unwrap().root.best_move.as_deref(), Some("b"));
}

#[test]
fn solve_refuses_margins_that_it_cannot_tell_apart() {
    let solve = |margins, all_moves| {
        let mut question = Solve::default();
        (question.margin, question.all_moves) = (true, all_moves);
        Analyst::new().solve(&choice_of(margins), &question, &Budget::default(), &mut ())
    };
    for (margins, all_moves) in [([4500, 9000], false), ([-9000, -4000], false), ([1, -4500], true)]
    {
        assert!(solve(margins, all_moves).unwrap_err().to_string().contains("4,000"));
    }
    let found = solve([-9000, 3999], false).unwrap().root;
    assert_eq!(found.margin.and_then(MarginBounds::exact), Some(3999));
}
