//! What must hold of any puzzle of any game.

use std::collections::HashSet;

use arbitrary::Unstructured;
use plybound::{Game, Score};
use plybound_analysis::{Budget, Position, Puzzle, PuzzleYield, Puzzles};
use plybound_tests::{after, graph::Graph, legal_moves, oracle::Oracle};

use super::{budget, move_named};

/// Every puzzle is one, with a short budget or with keys that collide. Returns which of those it was, and
/// how the search went, if the game can have a puzzle.
pub fn puzzles(bytes: &[u8]) -> Option<(bool, PuzzleYield)> {
    let bytes = &mut Unstructured::new(bytes);
    let [depth, collides, amount]: [u8; 3] = bytes.arbitrary().ok()?;
    let (exact, depth, collides) =
        (Graph::arbitrary(bytes).ok()?, 1 + depth % 4, collides % 2 == 0);
    let game = if collides { exact.hashed(2 + amount % 8) } else { exact.clone() };
    (game.outcome().is_none() && game.limits().plies() >= depth.into()).then(|| {
        let nodes = if collides { 100_000 } else { (amount % 30).into() };
        let (puzzles, ending) = find(&game, &all_of_depth(depth), &budget(4096, nodes));
        assert_sound(&Oracle::new(&exact), &exact, depth, &puzzles);
        (collides, ending)
    })
}

pub fn find(game: &Graph, question: &Puzzles, budget: &Budget) -> (Vec<Puzzle>, PuzzleYield) {
    let (start, mut puzzles) = (Position::new(game.clone()), Vec::new());
    let mut keep = |puzzle| {
        puzzles.push(puzzle);
        true
    };
    let found = question.find(&start, budget, &mut (), &mut keep).unwrap();
    assert_eq!(found.puzzles, puzzles.len() as u64);
    assert_eq!(found.shortfall().is_some(), found.puzzles < question.count);
    (puzzles, found)
}

/// More than a graph has.
pub fn all_of_depth(depth: u8) -> Puzzles {
    let mut question = Puzzles::new(depth, 100);
    question.patience = 40;
    question
}

pub fn is_a_puzzle(oracle: &Oracle<Graph>, game: &Graph, depth: u8) -> bool {
    let (moves, win) = (legal_moves(game), Score::win_in(depth.into()));
    let in_time = moves.iter().filter(|&&mv| oracle.score_of_move(game, mv) >= win);
    moves.len() > 1 && in_time.count() == 1 && oracle.score(game) == win
}

pub fn assert_sound(oracle: &Oracle<Graph>, root: &Graph, depth: u8, puzzles: &[Puzzle]) {
    let mut seen = HashSet::new();
    for puzzle in puzzles {
        let mut game =
            puzzle.history.iter().fold(root.clone(), |it, mv| after(&it, move_named(mv)));
        assert!(is_a_puzzle(oracle, &game, depth), "{puzzle:?}");
        assert!(seen.insert((game.key(), game.mover())), "{puzzle:?}");
        assert_eq!(puzzle.position.split(' ').next(), game.to_string().split(' ').next());
        assert_eq!((&puzzle.r#move, puzzle.solution.len()), (&puzzle.solution[0], depth.into()));
        for mv in puzzle.solution.iter().map(|mv| move_named(mv)) {
            assert_eq!(oracle.score_of_move(&game, mv), oracle.score(&game), "{puzzle:?}");
            game.play(mv);
        }
        assert!(game.outcome().is_some());
    }
}
