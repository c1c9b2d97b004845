//! Margins against brute force, on random game graphs, however the budget is shared and cut short.

use arbitrary::Unstructured;
use plybound::{Game, MarginBounds, Random};
use plybound_analysis::{Analyst, Assessment, Budget, Position, Solve};
use plybound_host::Size;
use plybound_tests::{graph::ScoredGraph, oracle::MarginOracle};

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
        let analysis = Analyst::new()
            .solve(&Position::new(game.clone()), &question, &budget, &mut ())
            .unwrap();

        let oracle = MarginOracle::new(&game);
        let worth = |name: &String| oracle.margin_of_move(&game, name.as_bytes()[0] - b'a');
        let check = |found: &Assessment, truth| {
            let margin = found.margin.unwrap();
            assert!(margin.contains(truth), "seed {seed}: {truth}, not {margin}");
            assert_eq!(found.answer.proved(), margin.verdicts().verdict(), "seed {seed}");
            assert!(
                analysis.stopped.is_some() || margin == MarginBounds::exactly(truth),
                "seed {seed}"
            );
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
