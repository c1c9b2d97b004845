use plybound::games::{
    checkers::Checkers, connect4::Connect4, domineering::Domineering, reversi::Reversi,
};
use plybound_files::Column;

use crate::{assert_reads, described, games, positions};

#[test]
fn the_column_is_found_by_its_header() {
    for separator in [",", ";", "\t"] {
        for file in [
            "id|moves|score\n1|4453|2\n2|12|4",
            "|Moves\n0|4453\n||\n\n1|12\n|Moves",
            "Our openings, 2024||\nWeek|12|\n||\n# a comment\nno.|name|Position\n1|a|4453\n# b, c\n2|#b|12",
            "Positions\nname|\"Best\nmove\"|move list\n\"a\n\"\"b\"\"\"|4|\"4, 4, 5, 3\"\nc|1| 1 2 ",
            "id|moves\n|'4453\n2|12.0",
            "Nr|Name|Stellung\n1|a|4453\n2|b|12",
            "moves\n4453\n12",
        ] {
            assert_reads::<Connect4>(&file.replace('|', separator), &["4453", "12"]);
        }
    }
    assert_reads::<Connect4>("sep=|\nname, first|moves\na; b|44", &["44"]);
    assert_reads::<Reversi>("game,winner,line\n7,-1,f5d6\n8,1,", &["f5d6", "3: the cell is empty"]);
    assert_reads::<Checkers>("name;fen;moves\na;W:W18,19:B3;18-15", &["W:W18,19:B3"]);
    assert_reads::<Domineering>("board,to move\n3x4,R\n3x4,", &["3x4 R", "3x4 L"]);
}

#[test]
fn a_cell_may_hold_a_game() {
    let file = "name,moves\na,\"1. 11-15 22-18\"";
    assert_eq!(games::<Checkers>(file), ["start | 11-15 22-18"]);
    assert_reads::<Reversi>("id,board\n1,\"[Event \"\"a\"\"]\n1. F5 D6\"", &["f5d6"]);
}

#[test]
fn a_column_in_doubt_is_named() {
    let doubt = "1: could be in column 1, \"position\", or column 2, \"moves\"";
    assert_reads::<Connect4>("position,moves\n4453,1234", &[doubt, "2: could be"]);
    assert_reads::<Reversi>("line,best\nf5,d6", &["1: or the whole row", "2: could be"]);
    assert_reads::<Reversi>("id,winner\n1,black", &["1: no column under this header", "2: size"]);
    // Scores after the columns are still read as in any other file.
    assert_reads::<Connect4>("line,value\n4453,0\n7,2", &["1: could be in", "4453", "7"]);
}

#[test]
fn the_column_may_be_given() {
    let read = |file, column| described(positions::<Connect4>(file).column(column));
    let (named, second) =
        (Column::Named("best line".into()), Column::Number(2.try_into().unwrap()));
    for column in [&named, &second] {
        assert_eq!(read("A title\nmoves,Best_Line\n1,44\n2,12", column.clone()), ["44", "12"]);
    }
    assert_eq!(read("1;44;a\n2;4,5;b", second.clone()), ["44", "45"]);
    let missing = "1: there is no column \"best line\": the header has \"id\", \"moves\"";
    assert_eq!(read("id,moves\n1,44\n2,12", named), [missing]);
    assert_eq!(read("44\n12", second), ["1: there is no column 2, and no header"]);
}

#[test]
fn a_bad_row_costs_only_itself() {
    let file = "id,moves,note\n1,448\n2,4,4,5\n3,44,\"oops\n4,45,5\" disc\n5\n6,46,\"oops\n7,47";
    let expected = [
        "2: under \"moves\": move 3",
        "3: has 4 cells, and the header 3",
        "4: never closed",
        "45",
        "6: empty",
        "7: never closed",
        "47",
    ];
    assert_reads::<Connect4>(file, &expected);
}

#[test]
fn a_title_alone_makes_no_table() {
    assert_reads::<Checkers>("Problems, set one\nW:W18,19:B3,8", &["1: ", "W:W18,19:B3,8"]);
    assert_reads::<Domineering>(
        "Small boards\n2x2;easy\nboard\n3x3",
        &["1: ", "2x2", "3: ", "3x3"],
    );
}
