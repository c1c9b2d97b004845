//! `--file`, as people save it.

use serde_json::{Value, json};

use crate::{answer, command, feed, support::Run, timeless};

/// Each record's position, or its line number if it is an error.
fn read(game: &str, file: impl AsRef<[u8]>) -> Value {
    let records = feed(&format!("perft {game} --depth 0 --file - --json"), file).records();
    records.iter().map(|record| record.get("position").unwrap_or(&record["line"]).clone()).collect()
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let expected = json!(["4x5 L", 3, "#./.. R"]);
    for ending in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}4×5\n\nnonsense\n#./.. R").replace('\n', ending);
            let utf16 =
                |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
            assert_eq!(read("domineering", &text), expected);
            assert_eq!(read("domineering", utf16(u16::to_le_bytes)), expected);
            assert_eq!(read("domineering", utf16(u16::to_be_bytes)), expected);
        }
    }
    assert_eq!(read("domineering", b"\x934\xd75\x94\n"), json!(["4x5 L"]));
}

#[test]
fn quotes_spaces_and_comments_are_dropped() {
    let file = "# Boards\n#\n## Small\n#note\n// 3x3\n; x\n% y\n```\n \"2x2\" \n'2x2 l',\n,,\n\
                2x2 # easy\n2x2 // easy\n“2x2”\t; easy\n# ../#. R\n";
    assert_eq!(read("domineering", file), json!(vec!["2x2 L"; 5]));
    assert_eq!(read("connect4", "#####\n4, 4 # centre\n"), json!(["44"]));
}

#[test]
fn a_row_is_never_taken_for_a_comment() {
    let file = "##/.. R\n### R\n# L\n# . / . # R\n#./...\n#x/..\n# . / .\n. . # oops\n";
    assert_eq!(
        read("domineering", file),
        json!(["##/.. R", "### R", "# L", "#./.# R", 5, 6, 7, 8])
    );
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
    let expected = json!(["W:W27,31:B12,17", "B:WK5:BK9", 8, "W:WK2:BK3", 12, 14, 15]);
    assert_eq!(read("checkers", file), expected);
}

#[test]
fn a_diagram_may_be_pasted_as_the_argument() {
    let mut solve = command("solve domineering --json");
    let record = Run::of(solve.arg("\n  .#.\r\n  ...\r\n  right\n"), b"").exits(0).record();
    assert_eq!(record["position"], ".#./... R");
}

#[test]
fn a_bad_line_costs_only_itself() {
    let solve = "solve domineering --file - --nodes 100 --plain";
    let run = feed(&format!("{solve} --json"), "2x2\n../.\n6x6\n").exits(2);
    let [first, bad, last] = run.records().try_into().unwrap();
    assert_eq!((&first["verdict"], &last["verdict"]), (&json!("win"), &json!("unknown")));
    assert_eq!(bad.as_object().unwrap().len(), 2);
    assert!(bad["line"] == 2 && bad["error"].as_str().unwrap().contains("ragged"));

    let run = feed(solve, "2x2\n../.\n6x6\n").exits(2);
    assert!(
        run.err.starts_with("error: line 2: ragged") && run.out.lines().count() == 2,
        "{run:?}"
    );
    feed(solve, "6x6\n2x2\n").exits(3);
}

#[test]
fn an_overlong_line_is_refused_and_passed_over() {
    let padded = |length: usize| format!("2x2{}\n", " ".repeat(length - 3));
    let file = [padded(65_536), padded(65_537), padded(300_000), padded(3)].concat();
    assert_eq!(read("domineering", file), json!(["2x2 L", 2, 3, "2x2 L"]));
}

#[test]
fn input_with_no_text_is_named() {
    let run = feed("solve domineering --file -", b"PK\x03\x04\0\0").exits(2);
    assert!(run.err.contains("not text"), "{run:?}");
    let run = feed("solve domineering --file -", "").exits(0);
    assert!(run.out.is_empty() && run.err.contains("no position"), "{run:?}");
}

#[test]
fn a_line_depends_neither_on_the_others_nor_on_jobs() {
    // The slow first line makes the rest fill the backlog.
    let small = ["3x3 L", "4x4 R", "2x9 L", "3x4 R"];
    let lines = Vec::from_iter(["6x6 L"].into_iter().chain(small.into_iter().cycle().take(3000)));
    let solve = "solve domineering --plain --memory 1m";
    let alone = |position| timeless(answer(&format!("{solve} {position}"), 0));
    let expected = Vec::from_iter(lines[..5].iter().map(alone));
    for jobs in [1, 3] {
        let run = feed(&format!("{solve} --file - --json --jobs {jobs}"), lines.join("\n"));
        let records = run.exits(0).records();
        assert_eq!(records.len(), lines.len());
        let expected = expected[..1].iter().chain(expected[1..].iter().cycle());
        records
            .into_iter()
            .zip(expected)
            .for_each(|(got, alone)| assert_eq!(&timeless(got), alone));
    }
}
