use plybound::{Notation, games::checkers::Checkers};

use crate::{assert_reads, games, positions};

#[test]
fn a_game_has_the_moves_of_its_main_line() {
    let opening = format!("{} | 11-15 22-18", Checkers::START);
    assert_eq!(games::<Checkers>("1. 11-15 (9-13) 22-18 *\nW:W18:B3"), [&opening, "no record"]);
    // Only the reply shows which capture was meant.
    let capture = games::<Checkers>("/B:W6,7,14,15:B2/ 2x18 7-2 *");
    assert_eq!(capture, ["B:W6,7,14,15:B2 | 2x9x18 7-2"]);
}

#[test]
fn a_problem_has_its_solution_only_if_records_are_wanted() {
    let file =
        "[FEN \"W:W18:B3\"]\n7. 18-15 3-8 *\n[FEN \"W:W18:B3\"]\n1. 18-1 *\n[FEN \"B:W19:B4\"]";
    let expected =
        ["W:W18:B3 | 18-15 3-8", "4: \"18-1\" is not a legal move in W:W18:B3", "B:W19:B4 | "];
    assert_eq!(games::<Checkers>(file), expected);
    let first = positions::<Checkers>(file).with_records().next().unwrap().unwrap();
    assert_eq!(first.position.unwrap().to_string(), "W:W18:B3");
    assert!(positions::<Checkers>(file).all(|record| record.unwrap().position.is_ok()));
}

#[test]
fn a_game_may_have_two_event_tags() {
    let opened = "W:W21-32:B1-10,12,15";
    for tags in ["[Event \"a\"]\n[Event \"b\"]", "[Event \"a\"][GameType \"21\"]\n[Event \"b\"]"] {
        assert_reads::<Checkers>(&format!("{tags}\n1. 11-15 *"), &[opened]);
        assert_reads::<Checkers>(&format!("{tags}\n[FEN \"W:W18:B3\"] *"), &["W:W18:B3"]);
    }
    // After a FEN, only the moves show whether another game has begun.
    let tags = "[Event \"a\"]\n[FEN \"W:W18:B3\"]\n[Event \"b\"]\n";
    assert_reads::<Checkers>(&format!("{tags}1. 18-15 3-8 *"), &["W:W18:B3"]);
    assert_reads::<Checkers>(&format!("{tags}1. 11-15 *"), &["W:W18:B3", opened]);
    assert_reads::<Checkers>(&format!("{tags}1. 18-1 *"), &["W:W18:B3", "4: not a legal move"]);
    let solution = games::<Checkers>(&format!("{tags}1. 18-15 3-8 *")).pop();
    assert_eq!(solution.unwrap(), "W:W18:B3 | 18-15 3-8");
}
