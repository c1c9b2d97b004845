use plybound::{Game, Verdict};

use super::*;

fn verdict(mut game: impl Game<Key = u64>) -> Verdict {
    Textbook::new(1 << 20).unwrap().solve(&mut game)
}

#[test]
fn the_textbook_solver_finds_the_known_results() {
    assert_eq!(verdict(Domineering::new(4, 4)), Verdict::Win);
    assert_eq!(verdict(Domineering::new(5, 5)), Verdict::Loss);
    assert_eq!(verdict(Othello::new(4, 4)), Verdict::Loss);
    // By answering each move with its image after half a turn, in Snort from the centre on.
    assert_eq!(verdict(Col::new(4, 4)), Verdict::Loss);
    assert_eq!(verdict(Snort::new(3, 5)), Verdict::Win);
}
