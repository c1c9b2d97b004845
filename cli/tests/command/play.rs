//! `play`, from a pipe.

use crate::feed;

#[track_caller]
fn assert_says(args: &str, typed: &str, in_order: &[&str]) {
    let out = feed(&format!("play {args}"), typed).exits(0).out;
    in_order.iter().fold(out.as_str(), |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{out}")).1
    });
}

#[test]
fn the_engine_says_when_it_has_a_proof_and_undo_gives_another_try() {
    let said =
        ["(win in 1 ply, proved)", "Right wins", "game is over", "1 . . .", "Try b", "(loss"];
    assert_says("domineering 3x3", "a1-a2\nb1-b2\nundo\nhint\nB1 b2\n", &said);
}

#[test]
fn an_illegal_move_lists_the_legal_ones() {
    let said = ["no move of yours", "\"1\" is not a legal move. Try: ", "Legal moves: "];
    assert_says("connect4 111111", "undo\n1\nmoves\n", &said);
}

#[test]
fn either_side_or_both_can_be_played() {
    assert_says("checkers --side white --level 2 --seed 5", "", &["Black plays", "White to move."]);
    let said = ["X to move", "O to move", "X to move", "Game over: X wins."];
    assert_says("connect4 1212 --side both", "1\n2\n1\n", &said);
}

#[test]
fn quit_ends_the_game() {
    assert!(!feed("play connect4", "quit\n4\n").exits(0).out.contains("plays"));
}

#[test]
fn a_capture_may_be_given_by_its_ends_unless_they_are_ambiguous() {
    assert_says("checkers B:W14,23,32:B9", "9x27\n", &["White plays 32x23"]);
    let said = ["could be more than one move. Try: ", "White to move."];
    assert_says("checkers B:W6,7,14,15:B2 --side both", "2x18\n2x9x18\n", &said);
    assert_says("checkers B:W14,15,22,23:BK10 --side both", "10x10\n", &["Black wins"]);
    assert_says("checkers W:W11:B4 --side both", "1-18\n118\n", &["not a legal", "Black to move"]);
}

#[test]
fn a_threefold_repetition_is_a_draw_and_counts_the_moves_given() {
    let (kings, round) = ("checkers W:WK1:BK32 --side both", "1-5\n32-28\n5-1\n28-32\n");
    let said = ["threefold repetition", "The game is over", "Black to move"];
    assert_says(kings, &format!("{round}{round}1-5\nundo\n"), &said);
    assert_says(&format!("{kings} --moves 1-5,32-28,5-1,28-32"), round, &said[..1]);
    assert!(!feed(&format!("play {kings}"), round).out.contains("threefold"));
}

#[test]
fn a_losing_engine_takes_the_third_occurrence_and_not_the_second() {
    let game = "checkers B:WK1:BK28,K31,K32 --side black --depth 2 --moves 31-26,1-6,26-31";
    assert!(!feed(&format!("play {game}"), "").exits(0).out.contains("repetition"));
    let said = ["White plays 6-1 (a draw by repetition)", "threefold repetition"];
    assert_says(&format!("{game},6-1,31-26,1-6,26-31"), "", &said);
}
