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
    // A toad and a frog around one gap make the game *, and two of those cancel.
    assert_eq!(verdict(ToadsAndFrogs::new(1, 3, 1)), Verdict::Win);
    assert_eq!(verdict(ToadsAndFrogs::new(2, 3, 1)), Verdict::Loss);
    // One line is spoilt by the other kind of mark, and the second stone takes the first.
    assert_eq!(verdict(OrderAndChaos::new(1, 4)), Verdict::Loss);
    assert_eq!(verdict(CaptureGo::new(1, 2)), Verdict::Loss);
}

#[test]
fn a_knight_leaps_only_within_its_board() {
    let mut leaps = Vec::new();
    Joust::new(3, 3).moves(|square| leaps.push(square));
    assert_eq!(leaps, [10, 17]);
    assert_eq!(Joust::new(2, 2).outcome(), Some(Verdict::Loss));
}
