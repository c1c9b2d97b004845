//! `--file` on Portable Draughts Notation.

use serde_json::{Value, json};

use crate::{
    feed,
    files::{assert_in_doubt, read},
};

const A: &str = "W:W18:B3";
const B: &str = "B:W19:B4";
/// After 11-15, and then after 22-18 15x22 25x18.
const OPENED: &str = "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15";
const SWAPPED: &str = "B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12";

/// `<A>` and `<B>` in `file` stand for FEN tags.
#[track_caller]
fn assert_reads(file: &str, expected: Value) {
    let file = file.replace("<A>", &format!("[FEN \"{A}\"]"));
    let file = file.replace("<B>", &format!("[FEN \"{B}\"]"));
    assert_eq!(read("checkers", &file), expected, "{file}");
}

#[test]
fn problem_files_give_their_positions() {
    let file = r#"[Event "One; with \"quotes\" and #1"]
[FEN "W:W31,27:B17,12."]
1. 27-23 {a comment over two lines,
[FEN "W:WK1:BK32"] in it} 17-22
0-1

[Event "Two"] [FEN "B:WK5:BK9"] *
[FEN "?:W29:B22"]
W:WK2:BK3
*
[Event "No position"]
1. 11-15 *
[GameType "20"]
[FEN "W:W31:B1"]
{ never closed
"#;
    let expected = json!(["W:W27,31:B12,17", "B:WK5:BK9", 8, "W:WK2:BK3", OPENED, 14, 15]);
    assert_eq!(read("checkers", file), expected);
}

#[test]
fn nothing_in_a_comment_counts() {
    assert_reads("<A>\n1. 18-15 % was <B>\n", json!([A]));
    assert_reads("<A> ; {\n* // {\n% {\n<B> # {\n", json!([A, B]));
    assert_reads("<A> {% ; * \n} 1. 18-15 * {}\n<B>", json!([A, B]));
    assert_reads("[Event \"50% {; (\"] <A> * <B>", json!([A, B]));
}

#[test]
fn an_unclosed_comment_costs_no_later_game() {
    assert_reads("<A>\n1. 18-15 {oops\n*\n\n<B>\n*\n", json!([A, 2, B]));
    assert_reads("<A>\n1. 18-15 {oops\n*\n\n<B>\n1. 4-8 {fine} *\n<A>", json!([A, 2, B, A]));
    assert_reads("1. 9-13 {oops *\n1. 11-15 *\n{\nW:W18:B3", json!([1, OPENED, 3, A]));
    let many = format!("{{\n{}", "<A> *\n".repeat(30_000));
    assert_reads(&many, [json!(1)].into_iter().chain(vec![json!(A); 30_000]).collect());
}

#[test]
fn a_game_type_rules_its_own_game_wherever_it_stands() {
    assert_reads("<A>\n[GameType \"20\"]\n*\n<B>", json!([1, B]));
    assert_reads("[GameType \"22\"] % Italian\n<A>\n*\n<B>", json!([2, B]));
    assert_reads("[GameType \"22\"] {Italian}\n<A>\n\n<B>", json!([2, B]));
    assert_reads("[Event \"a\"]\n[GameType \"22\"]\n[Event \"b\"]\n<B>", json!([2, B]));
    assert_reads("[White \"a\"]\n[GameType \"22\"]\n\n[White \"b\"]\n<B>", json!([2, B]));
    assert_reads("<A>\n\n[GameType \"22\"]\n<B>", json!([A, 4]));
    assert_reads("[GameType \"22\"]\n\n[Event \"a\"]\n\n<A>", json!([5]));
    assert_reads("[GameType \"23\"] 1. 11-15 *\n[GameType 20] <A> *", json!([1, 2]));
    assert_reads("[GameType \"20]\n<A>", json!([2]));
}

#[test]
fn only_the_english_numbering_is_accepted() {
    for game_type in ["21", "21,B,8,8,N1", "21, B, 8, 8, N1, 0"] {
        assert_reads(&format!("[GameType \"{game_type}\"] <A>"), json!([A]));
    }
    for game_type in ["21,W,8,8,N2,1", "21,B,8,8,N1,1", "21,B,10,10,N1,0", "210", ""] {
        assert_reads(&format!("[GameType \"{game_type}\"] <A>"), json!([1]));
    }
}

#[test]
fn tags_are_read_by_the_grammar_and_as_people_write_them() {
    for tag in [
        r#"[Event "a \"b\"] c"]"#,
        r#"[Event "a \\"]"#,
        r#"[Event "the "Goose Walk""]"#,
        r#"[Site "C:\"]"#,
        "[Event\n\"a\"]",
        "[ % why\nEvent \"a\nb\"\n]",
        "[Annotator \"a\"] [Annotator \"b\"]",
        "[Event “a”],,",
    ] {
        assert_reads(&format!("{tag} <A>\n... 18-15 *\n{tag}\n<B>"), json!([A, B]));
    }
    assert_reads("[FEN\n\"W:W18\n:B3\"]\n[fen B:W19:B4]", json!([A, B]));
    assert_reads("[Event \"a]\n<A>\n*\n[Event \"a] <B> *\n", json!([1, A, 4]));
}

#[test]
fn a_game_with_no_fen_gives_the_position_that_its_main_line_reaches() {
    for moves in [
        "1. 11-15 22-18 2. 15x22 25x18 1-0",
        "11-15 22-18 15-22 25:18",
        "[Event \"a\"]\n1.11 - 15!? $7 1... 22-18(?) (23-19 (24-20) 8-11 0-1)\n2. 15x\n22* 25x18 *",
        "1. 11-15 {a\nb} 1. ... 22-18; 2. 15x22, 25x18 ; c\n1/2-1/2",
    ] {
        assert_reads(moves, json!([SWAPPED]));
    }
    assert_reads("1. 11-15\n1. 11-15* 1. 11-15 0-1 11-15", json!(vec![OPENED; 4]));
    assert_reads("/FEN \"B:W14,23,32:B9\"/ 9x27 *", json!(["W:W32:B27"]));
    // 2x18 could take 6 and 14, or 7 and 15. The reply shows which.
    assert_reads("/B:W6,7,14,15:B2/ 2x18 7-2 *", json!(["B:WK2,15:B18"]));
    assert_reads("/B:W6,32:B1/ 1-10 1-1", json!(["W:W32:B10"]));
}

#[test]
fn moves_are_never_played_from_the_start_in_place_of_another_position() {
    let setup = "/FEN \"B:W19:B11\"/";
    assert_reads(&format!("[Event \"x\"]\n{setup}\n1. 11-15 *"), json!(["W:W19:B15"]));
    assert_reads(&format!("{setup}\n1. 11-15\n1. 11-16\n1. 11-15"), json!(["W:W19:B15", 3, 4]));
    assert_reads(&format!("{setup}\n[Event \"x\"]\n1. 11-15 *"), json!(["B:W19:B11", 3]));
    assert_reads("B:W19:B11\n1. 11-15 *\n1. 11-15", json!(["B:W19:B11", 2, OPENED]));
    assert_reads("1. 11-15 *\n2. 9-13\n1. 11-15", json!([OPENED, 2, OPENED]));
    assert_reads("[Black \"B: Smith\"] 1. 11-15", json!([OPENED]));
    for file in [
        "FEN B:W19:B11\n1. 11-15 *",
        "[FNE \"B:W19:B11\"]\n1. 11-15 *",
        "[SetUp \"1\"]\n1. 11-15 *",
        "1. 11-15 ; 22-18 *",
        "problem,score\nW:W18:B3,8",
    ] {
        assert_in_doubt("checkers", file);
    }
    assert_reads("1. 11-15 ; 22-18 is best\n", json!([OPENED]));
    assert_reads("[GameType \"25\"]\n1. 11-15\n1. 11-15", json!([1]));
    assert_reads("[GameType \"25\"]\nW:W18:B3", json!([1, 2]));
}

#[test]
fn a_game_that_cannot_be_played_names_the_cause_and_costs_only_itself() {
    for (game, cause) in [
        ("1. 11-15\n23-20 2. 8-11 *", "line 2: \"23-20\" is not a legal move in W:W21"),
        ("/B:W6,7,14,15:B2/ 2x18 *", "\"2x18\" could be more than one move"),
        ("1. a3-b4 *", "is algebraic"),
        ("1. 11-15 2318 *", "\"2318\" is not a tag, a move or a result"),
        ("1. 11-15 (9-13 *", "never closed"),
        ("1. 11-15 ) *", "closes no variation"),
        ("1. 11-", "not a whole move"),
        ("[FNE \"W:W18:B3\"] *", "no FEN tag and no moves"),
        ("[FEN \"W:W18:B3\n*", "malformed tag"),
        ("{\"position\":\"start\"}", "JSON"),
        ("1-0", "ends no game"),
    ] {
        let file = format!("{game}\n[FEN \"{A}\"]\n");
        let run = feed("perft checkers --depth 0 --file -", file).exits(2);
        assert!(run.err.contains(cause) && run.err.lines().count() == 1, "{game}: {run:?}");
        assert!(run.out.starts_with(A) && run.out.lines().count() == 1, "{game}: {run:?}");
    }
}

#[test]
fn a_line_that_is_not_pdn_is_a_position_or_an_error() {
    assert_reads("<A>\nnonsense\n1. 18-15 wins\n12 men\nW:W33:B1\n*\n", json!([A, 2, 4, 5]));
    assert_reads("1. W:W18:B3\n{c} B:W19:B4\n1. 11-15\nW:W18:B3", json!([A, B, OPENED, A]));
}
