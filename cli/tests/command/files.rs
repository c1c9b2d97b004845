//! `--file`, as people save it.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{
    answer, command, feed,
    support::{Run, spawn},
    timeless,
};

/// Each record's position, or its line number if it is an error.
pub fn read(game: &str, file: impl AsRef<[u8]>) -> Value {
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
fn only_checkers_has_tags_and_braces() {
    let file = "4x4\n{3x3}\n{\"position\":\"5x5\"}\n[FEN \"3x3\"]\n1. 2x2\n{\n2x2\n```3x3```\n";
    assert_eq!(read("domineering", file), json!(["4x4 L", 2, 3, 4, 5, 6, "2x2 L", "3x3 L"]));
}

#[test]
fn a_semicolon_starts_a_comment_unless_the_position_goes_on() {
    let file = "2x2 R; a1-b1:+1; a2-b2:+1;\n2x2;easy\n\"2x2\"; easy\n2x2;R\n2x; easy\n";
    assert_eq!(read("domineering", file), json!(["2x2 R", "2x2 L", "2x2 L", 4, 5]));
    assert_eq!(read("connect4", "4;4;5\n4; 4; 5\n4;9;5\n44; centre\n"), json!([1, 2, 3, "44"]));
    assert_eq!(read("checkers", "W:W18:B3;8\nW:W18:B3; easy\n"), json!([1, "W:W18:B3"]));
}

#[test]
fn a_score_after_the_columns_is_not_a_move() {
    let run = feed("solve connect4 --file - --json", "2762751722231276466633475674533 5\n");
    assert_eq!(run.exits(0).record()["verdict"], "win");
    let expected = json!(["7", "44", "445", "4453", "44533221"]);
    for separator in [" ", "\t", ",", ";", ", "] {
        let file = "7 2\n44 -1\n445 0\n4453 12\n44533221 3\n".replace(' ', separator);
        assert_eq!(read("connect4", &file), expected, "{file}");
    }
    let file = "\"4453\",\"-2\"\n44 18; note\n44533221 3 1234 56\n7 2 1234 56\nstart 1\n";
    assert_eq!(read("connect4", file), json!(["4453", "44", "44533221", "7", "start"]));
}

/// Every line is an error, and some error says that its line could mean two things.
#[track_caller]
pub fn assert_in_doubt(game: &str, file: &str) {
    let run = feed(&format!("perft {game} --depth 0 --file -"), file).exits(2);
    assert!(run.out.is_empty() && run.err.contains(" could be "), "{file:?}: {run:?}");
}

#[test]
fn the_lines_so_far_or_the_first_clear_one_say_whether_a_short_line_has_a_score() {
    assert_eq!(read("connect4", "7 2\n4 4 5 3\n"), json!(["72", "4453"]));
    assert_eq!(read("connect4", "44 53\n7 2\n7,2\n"), json!(["4453", "72", 3]));
    assert_eq!(read("connect4", "moves,score\n7,2\n4453,0\n44,1\n"), json!(["7", "4453", "44"]));
    assert_eq!(read("connect4", "4 4 5 3\n44 -1\n7 2\n7 +2\n"), json!(["4453", "44", 3, "7"]));
    assert_eq!(read("connect4", "4453\n7 2\n44 -1\n"), json!(["4453", 2, "44"]));
    assert_eq!(read("connect4", "44 -1\n 1\n4453 ; 2\n"), json!(["44", 2, "4453"]));
    for line in ["7 2", "7,2", "7\t2", "11;4", "4453 2 1234 56"] {
        assert_in_doubt("connect4", line);
    }
}

#[test]
fn the_cells_of_a_row_are_not_joined_into_one_list_of_columns() {
    for separator in ["\t", ",", ";", " ", ", ", " ; "] {
        for table in [
            "3|4455",
            "3|4455|2",
            "4455|1234",
            "1|4\n2|44\n10|4\n11|4\n12|44\n111|4",
            "id|first|second\n1|4|1",
            "0|4|4\n1|4|5",
        ] {
            assert_in_doubt("connect4", &table.replace('|', separator));
        }
    }
    for file in [
        ",11",
        "\t11",
        ";11",
        "3,,2",
        "4,,5,3",
        "44,53",
        "1\t4\t4\t5",
        "1,4 4 5",
        "1  4 4 5",
        "(3, 4455)",
        "6x5 3342 2",
        "12x4 1,1,11\t2",
        "3;6x5 33",
        ",0,1,2\n1,4,4,5",
        "4 4 5 -2\n4 4 5 3 2",
    ] {
        assert_in_doubt("connect4", file);
    }
    let lists = "A title\n4 4 5\n4,4, 5\n44 5 \n\t445\n6x5 33 42\n6 x 5,3,3\n12x4 1,1,11\n";
    let expected = json!([1, "445", "445", "445", "445", "6x5 3342", "6x5 33", "12x4 1,1,11"]);
    assert_eq!(read("connect4", lists), expected);
}

#[test]
fn a_cell_that_would_change_the_position_is_neither_dropped_nor_joined() {
    for line in ["3x4 ; R", "3x4;;R", "3x4; a; R", "\"3x4\";\"R\"", "3x4; R to move", "2x2; 3x3"] {
        assert_in_doubt("domineering", line);
    }
    assert_eq!(read("domineering", "3x4 # R\n3x4\tR\n3x4 ; L\n"), json!([1, "3x4 R", "3x4 L"]));
    for file in ["f5d6,c3", "f5d6\tc3", "start,f5", "f5 ; d6", "line,best\nf5,d6"] {
        assert_in_doubt("reversi", file);
    }
    assert_eq!(read("reversi", "X\t-----OX--XO----O\n"), json!([1]));
    assert_eq!(read("reversi", "f5, d6, c3\n"), read("reversi", "f5d6c3\n"));
}

#[test]
fn no_part_of_a_record_or_a_diagram_is_answered() {
    for file in [
        "1. C4 E3 2.\nF6 E6\nF5\n",
        "1. C4 E3\n2. F6 Z9\n",
        "1.\tc4\te3\n2.\tf5\n",
        "1. C4 Z9\n2. F5 D6\n",
    ] {
        assert_in_doubt("reversi", file);
    }
    for (file, games) in [
        ("[Event \"Club\"]\n1. C4 E3 2. F6 E6\n3. F5 C5\n", "c4e3f6e6f5c5"),
        ("1. C4 E3\n\n2. F6 E6\n\n3. F5 C5\n", "c4e3f6e6f5c5"),
        ("1.f5\n1...d6\n", "f5d6"),
        ("[Event \"a\"]\n\nc4 e3 f6 e6\nf5\n\n[Event \"b\"]\n6x6 c2\nb2\n", "c4e3f6e6f5\n6x6 c2b2"),
    ] {
        assert_eq!(read("reversi", file), read("reversi", games), "{file}");
    }
    let expected = read("reversi", "f5d6\nf5f6\nf5f4\nd3\n");
    assert_eq!(read("reversi", "1. f5 d6\n1. f5 f6\n2. f5f4\n1. d3\n"), expected);

    for file in ["...\n.#.\n...\n", "# . .\n. . .\nR\n", "../\n.. R\n", "..\t.#\t..\n"] {
        assert_in_doubt("domineering", file);
    }
    let expected = json!([".#. L", ".#. L", "1x2 L", "2x2 L"]);
    assert_eq!(read("domineering", ".#.\n\n.#.\n..\n2x2\n"), expected);
}

#[test]
fn a_list_of_columns_counts_from_one() {
    assert_eq!(read("connect4", "[3, 4, 4]\n(3,4)\n[]\n[3, 4\n"), json!(["344", "34", "start", 4]));
    for list in ["[3, 0, 4]", "3 0", "3,0", "3 3 0 2", "3302 -1"] {
        let run = feed("perft connect4 --depth 0 --file -", list).exits(2);
        assert!(run.err.contains("columns count from 1"), "{run:?}");
    }
}

#[test]
fn a_sender_can_wait_for_each_answer() {
    for (game, lines) in [
        ("connect4", [("4\n", json!("4")), ("4 4\n", json!("44"))]),
        ("connect4", [("4453\n", json!("4453")), ("4 4\n", json!(null))]),
        ("connect4", [("44 -1\n", json!("44")), ("7 2\n", json!("7"))]),
        (
            "checkers",
            [("W:W18:B3\n", json!("W:W18:B3")), ("[FEN \"B:W18:B3\"] *\n", json!("B:W18:B3"))],
        ),
        ("connect4", [("id,moves\n1,44\n", json!("44")), ("2,448\n", json!(null))]),
        ("connect4", [("448\n", json!(null)), ("nonsense\n", json!(null))]),
        ("domineering", [("../..\n", json!("2x2 L")), (".#. L\n", json!(".#. L"))]),
        (
            "reversi",
            [("4x4\n", json!("-----OX--XO----- X")), ("4x4 b1\n", json!("-X---XX--XO----- O"))],
        ),
    ] {
        let mut child = spawn(&mut command(&format!("perft {game} --depth 0 --file - --json")));
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (line, position) in lines {
            child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
            let record: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
            assert_eq!(record["position"], position);
        }
        child.wait().unwrap();
    }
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

#[test]
fn answers_join_the_rows_of_a_spreadsheet() {
    let file = "sep=;\nOpenings\nid;Position;note\n1;121212;\"a;\nb\"\n2;448;c\n3;1212121\n";
    let run = feed("solve connect4 --file - --csv --distance --jobs 2", file).exits(2);
    let lines = Vec::from_iter(run.out.lines());
    let header =
        "id;Position;note;answer_position;verdict;proved;move;plies;solution;nodes;stopped;error";
    assert_eq!(lines[..3], ["sep=;", header, "1;'121212;\"a;"]);
    assert!(lines[3].starts_with("b\";'121212;win;true;'1;1;'1;"), "{run:?}");
    assert!(lines[4].starts_with("2;'448;c;;;;;;;;;\"under \"\"Position\"\": move 3"), "{run:?}");
    assert!(lines[5].starts_with("3;'1212121;;'1212121;loss;true;;0;"), "{run:?}");
    assert!(run.err.starts_with("error: line 6: under") && lines.len() == 6, "{run:?}");

    // What it writes, it reads.
    assert_eq!(read("connect4", &run.out), json!(["121212", 5, "1212121"]));
    let again = feed("perft connect4 --depth 1 --file - --csv --column answer_position", &run.out);
    assert!(again.out.contains(";'121212;7;\n"), "{again:?}");

    let run = feed("moves reversi --file - --csv", "# small\n4x4\n").exits(0);
    assert_eq!(run.out, "line,position,moves,error\n2,'-----OX--XO----- X,b1 a2 d3 c4,\n");
    let run = feed("solve domineering --file - --csv --all-moves", "2x2\n").exits(0);
    assert!(run.out.contains(",a1-a2:win b1-b2:win,"), "{run:?}");
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let written = |cell: &str| {
        let file = format!("board,={cell}\n2x2,{cell}\n");
        let run = feed("perft domineering --depth 0 --file - --csv", file).exits(0);
        let (header, row) = run.out.split_once("\n2x2,").unwrap();
        assert!(header.starts_with("board,'="), "{run:?}");
        row.strip_suffix(",2x2 L,1,\n").unwrap().to_owned()
    };
    let formulas = ["=1+1", "+A1", "-x", "@SUM(A1)", " =A1"];
    let numbers = ["007", "1e5", "1.10", "4453221166774", "50%", "$5", "(5)", "TRUE"];
    let dates = ["11-15", "1-0", "3/4", "2024-03-01", "MARCH1", "1 Sept", "12:30 pm"];
    for cell in [&formulas[..], &numbers, &dates].concat() {
        assert_eq!(written(cell), format!("'{cell}"));
    }
    for cell in ["17", "-2", "0.25", "e3", "4x4", "May", "round 2", "'007", "é", ""] {
        assert_eq!(written(cell), cell);
    }
}

#[test]
fn a_column_needs_a_file_that_has_it() {
    let run = feed("solve connect4 --file - --column line", "id,moves\n1,44\n2,45\n").exits(2);
    assert!(run.err.contains("no column \"line\"") && run.err.lines().count() == 1, "{run:?}");
    for options in ["--column 2", "--csv", "--file - --csv --json"] {
        feed(&format!("solve connect4 {options}"), "").exits(2);
    }
}
