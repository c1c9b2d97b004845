use std::collections::HashSet;

use plybound::{
    Game, Notation, Player,
    games::connect4::{AnyConnect4, Connect4},
};
use plybound_host::legal_moves;

use crate::{assert_reads, games, positions};

/// After 4, 4 and 5.
const DIAGRAM: &str = ".......\n.......\n.......\n.......\n...O...\n...XX..\n";
const ROW: &str = "bbbbbbbbbbbbbbbbbbxobbbbxbbbbbbbbbbbbbbbbb";

fn cells(separator: &str) -> String {
    let digits = DIAGRAM.replace('\n', "").replace('.', "0").replace('X', "1").replace('O', "2");
    spaced(&digits, separator)
}

fn spaced(text: &str, separator: &str) -> String {
    Vec::from_iter(text.chars().map(String::from)).join(separator)
}

#[test]
fn a_diagram_is_read_however_it_is_framed() {
    let boxed = String::from_iter(DIAGRAM.lines().map(|row| format!("|{}|\n", spaced(row, "|"))));
    for diagram in [
        DIAGRAM.to_lowercase(),
        DIAGRAM.replace('.', "-"),
        DIAGRAM.replace('\n', "\n\n"),
        DIAGRAM.trim().replace('\n', "/"),
        DIAGRAM.replace('\n', " "),
        format!("```\n{}1 2 3 4 5 6 7\n```", spaced(DIAGRAM, " ")),
        format!("0 1 2 3 4 5 6\n{DIAGRAM}"),
        format!("|1|2|3|4|5|6|7|\n{}+-------------+", boxed.replace('.', " ")),
    ] {
        assert_reads::<Connect4>(
            &format!("12\n{diagram}\n\n{diagram}\n7"),
            &["12", "445", "445", "7"],
        );
    }
    assert_reads::<AnyConnect4>("4x2 .O../.XX.\n4x2 [0,0,0,0,1,0,0,0]", &["4x2 223", "4x2 1"]);
}

#[test]
fn an_array_of_numbers_is_a_diagram_and_its_full_row_is_not_moves() {
    let rows = ["0000000", "0000000", "0000000", "0000000", "0000000", "1212121"];
    let grid = |separator, between| rows.map(|row| spaced(row, separator)).join(between);
    for array in [
        grid(" ", "\n"),
        grid(",", "\n"),
        format!("[[{}]]", grid(" ", "]\n [")),
        format!("[[{}.]]", grid(". ", ".]\n [")),
        format!("[[{}]]", grid(", ", "],\n [")),
    ] {
        let found = positions::<Connect4>(&format!("{array}\n1 2 1 2 1 2 1"));
        let keys = Vec::from_iter(found.map(|it| it.unwrap().position.unwrap().key()));
        assert_eq!(
            keys,
            ["1234567", "1212121"].map(|it| Connect4::parse(it).unwrap().key()),
            "{array}"
        );
    }
    let colours = DIAGRAM.replace('X', "R").replace('O', "Y");
    assert_reads::<Connect4>(&colours, &["1: write X for the first player"]);
}

#[test]
fn a_row_of_the_data_set_goes_up_each_column() {
    let names =
        Vec::from_iter((0..42).map(|at| format!("{}{}", char::from(b'a' + at / 6), at % 6 + 1)));
    let (names, row) = (names.join(","), spaced(ROW, ","));
    for file in [
        format!("{ROW}draw"),
        format!("{row},win"),
        format!("{};-1", spaced(ROW, ";")),
        format!("\"{}\"", spaced(ROW, "\",\"")),
        format!("{names},class\n{row},loss"),
        format!(",{names},class\n1,{row},loss"),
    ] {
        assert_reads::<Connect4>(&file, &["445"]);
    }
    let file = format!("{}\n{row}", &row[2..]);
    assert_reads::<Connect4>(&file, &["1: has 41 cells, and must have 42", "445"]);
}

#[test]
fn json_may_be_in_lines_indented_or_in_an_array() {
    let object = format!("{{\"note\": \"}}\\\"\", \"board\": [{}], \"mark\": 2}}", cells(", "));
    let indented = format!("  {{\n    \"board\": [\n      {}\n    ]\n  }}", cells(",\n      "));
    for file in [
        format!("{object}\n{object}"),
        format!("[{object}, {object}]"),
        format!("[\n{indented},\n{indented}\n]"),
        format!("[\n{object},\n{object}\n]"),
        format!("{{'board': [{}.0]}}\n[{}]", cells(".0, "), cells(",\n")),
        format!("id,board\n1,\"[{}]\"\n2,{ROW}", cells(", ")),
    ] {
        assert_reads::<Connect4>(&format!("{file}\n"), &["445"; 2]);
    }
    for (json, cause) in [
        (object.replace("\"mark\": 2", "\"mark\": 1"), "1: player 2's turn"),
        (object.replace("\"mark\": 2", "\"inarow\": 5"), "1: must be 4"),
        (object.replace("\"mark\": 2", "\"columns\": 6"), "1: must be the board's"),
        (object.replace("\"mark\": 2", "\"board\": []"), "1: one \"board\""),
        (object.replacen("0, ", "", 1), "1: has 41 cells"),
        (object[..60].into(), "1: one \"board\""),
    ] {
        assert_reads::<Connect4>(&format!("{json}\n{object}\n44"), &[cause, "445", "44"]);
    }
}

#[test]
fn a_board_that_no_game_reaches_is_refused_with_the_reason() {
    for (rows, cause) in [
        ("......./......./......./XX.....", "X has 2 stones and O has 0"),
        ("......./......./.X...../O......", "floats over an empty cell in column 2"),
        ("......./XO...../XOO..../XXXXOOO", "play went on after four"),
        ("......./O....../OOO..../XXXX...", "play went on after four"),
        ("......./......./X....../O......", "no order of alternate moves"),
        ("......./......./......./R......", "'R' is not a cell"),
        ("......./......./......./X.....", "row 6 from the top has 6 cells"),
        ("......./......./X......", "has 5 rows, and must have 6"),
    ] {
        let found =
            Connect4::parse(&format!("......./......./{rows}")).map_err(|it| it.to_string());
        assert!(found.is_err_and(|found| found.contains(cause)), "{rows}");
    }
    let numbered = format!("1 2 3 4 5 6 7\n{DIAGRAM}");
    assert_reads::<Connect4>(&numbered, &["1234567", "2: could be the numbers of its columns"]);
    assert_reads::<Connect4>(&format!(".......\n{DIAGRAM}4"), &["1: has 7 rows", "4"]);
}

/// Every way to fill the columns of a small board, against every game on it.
#[test]
fn exactly_the_boards_that_play_reaches_are_read() {
    for (columns, rows) in [(4, 3), (3, 4), (5, 2)] {
        let diagram = |stone: &dyn Fn(u8, u8) -> Option<Player>| {
            let mark = |column, row| stone(column, row).map_or(".", AnyConnect4::player_name);
            let row = |row| String::from_iter((0..columns).map(|column| mark(column, row)));
            format!("{columns}x{rows} {}", Vec::from_iter((0..rows).rev().map(row)).join("/"))
        };
        let diagram_of = |game: &AnyConnect4| diagram(&|column, row| game.stone(column, row));
        let (mut reached, mut unseen) =
            (HashSet::new(), vec![AnyConnect4::new(columns, rows).unwrap()]);
        while let Some(game) = unseen.pop() {
            if reached.insert(diagram_of(&game)) {
                unseen.extend(legal_moves(&game).into_iter().map(|mv| {
                    let mut next = game;
                    next.play(mv);
                    next
                }));
            }
        }
        // A column is its stones as bits, under a 1.
        let stacks = (2u32 << rows) - 1;
        for number in 0..stacks.pow(columns.into()) {
            let text = diagram(&|column, row| {
                let above = (number / stacks.pow(column.into()) % stacks + 1) >> row;
                (above > 1).then_some([Player::First, Player::Second][above as usize & 1])
            });
            let read = AnyConnect4::parse(&text).ok().map(|game| diagram_of(&game));
            assert_eq!(read.as_ref(), reached.get(&text), "{text}");
        }
    }
}

#[test]
fn a_board_is_decided_even_if_all_but_its_first_move_can_be_played() {
    // There are too many orders to try without remembering the dead ends.
    let text = "XXX.XXX/OOO.OOO/XXX.XXX/OOO.OOO/XXX.XXX/OOO.OOO";
    assert!(Connect4::parse(text).unwrap_err().to_string().contains("no order"));
}

#[test]
fn only_columns_that_were_played_are_a_record() {
    let file = format!("4 4 5\n12x4 1,11\n6x5 33\nstart\n{ROW}\n[{}]\n6x5", cells(","));
    let expected = ["start | 4 4 5", "12x4 | 1 11", "6x5 | 3 3"];
    assert_eq!(games::<AnyConnect4>(&file), [&expected[..], &["no record"; 4]].concat());
}
