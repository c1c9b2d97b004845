//! Domineering positions and moves as people write them.

use plybound::{
    Game, Notation, Player,
    games::domineering::{Domineering, Error},
};
use plybound_tests::legal_moves;

type Wide = Domineering<u128>;

fn canonical(text: &str) -> String {
    let board = Wide::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(Wide::parse(&board.to_string()), Ok(board));
    board.to_string()
}

fn written_moves(text: &str) -> Vec<String> {
    let board = Wide::parse(text).unwrap();
    let write = |mv| {
        let mut written = String::new();
        board.write_move(mv, &mut written).unwrap();
        written
    };
    legal_moves(&board).into_iter().map(write).collect()
}

#[test]
fn every_spelling_of_a_position_has_one_canonical_form() {
    let spellings: [(&str, &[&str]); 5] = [
        ("4x5 L", &["4x5", "4X5", "4×5", "4 x 5", " 4x5\t", "04x5 l", "4x5V", "4x5 Vertical"]),
        ("4x5 R", &["4x5 r", "4x5R", "4 × 5  H", "4x5 RIGHT", "4x5 horizontal\r\n"]),
        ("2x3 L", &[".../...", "...|...|", "...\n...\n", ".../... left"]),
        (".#./..# L", &[".#./..#", ".#.|..#", ".#./..#/", " .#. / ..# ", ". # .\n. . #"]),
        (
            ".#./..# R",
            &[".#./..#R", ".#./..#/ h", "\n.#.\r\n..#\r\nRight\r\n", "|.#.|\n|..#|\n\nR"],
        ),
    ];
    for (expected, texts) in spellings {
        for text in texts {
            assert_eq!(canonical(text), expected, "{text:?}");
        }
    }
    for text in ["1x128 L", "128x1 R", "2x64 L", "# L", "#/. R"] {
        assert_eq!(canonical(text), text);
    }
    assert_eq!(canonical(Wide::START), "8x8 L");
}

#[test]
fn errors_name_their_cause() {
    let too_large = Error::TooLarge { limit: 128 };
    let cases = [
        ("", Error::NoBoard),
        (" / ", Error::NoBoard),
        ("R", Error::NoBoard),
        ("0x4", Error::ZeroSize),
        ("4x0 R", Error::ZeroSize),
        ("12x11", too_large),
        ("1x129", too_large),
        ("65536x65536", too_large),
        ("99999999999999999999x1", too_large),
        (&".".repeat(129), too_large),
        (&"./".repeat(129), too_large),
        ("8", Error::MalformedSize),
        ("8x", Error::MalformedSize),
        ("8*8", Error::MalformedSize),
        ("8x-8", Error::MalformedSize),
        ("8x8 Q", Error::UnknownMover),
        ("8x8 L R", Error::UnknownMover),
        ("../.. black", Error::UnknownMover),
        ("8x8 3", Error::UnknownCharacter('3')),
        (".o./...", Error::UnknownCharacter('o')),
        (".../.é", Error::UnknownCharacter('é')),
        (".../.../..", Error::RaggedRow { row: 3, found: 2, expected: 3 }),
        ("..\n... R", Error::RaggedRow { row: 2, found: 3, expected: 2 }),
        ("..//..", Error::RaggedRow { row: 2, found: 0, expected: 2 }),
    ];
    for (text, error) in cases {
        assert_eq!(Wide::parse(text), Err(error), "{text:?}");
    }
    assert_eq!(<Domineering>::parse("9x9"), Err(Error::TooLarge { limit: 64 }));
    assert_eq!(Wide::from_covered(2, 2, 1 << 4, Player::First), Err(Error::OffBoard));

    let message = |text| Wide::parse(text).unwrap_err().to_string();
    assert_eq!(message(".../.."), "ragged rows: row 2 has length 2, but row 1 has 3");
    assert_eq!(message("12x12"), "board too large: the limit is 128 squares");
    assert!(message(".o.").starts_with("unknown character 'o'"));
}

#[test]
fn moves_name_both_squares_in_row_major_order() {
    assert_eq!(written_moves("..#/.../#.. L"), ["a1-a2", "b1-b2", "b2-b3", "c2-c3"]);
    assert_eq!(written_moves("..#/.../#.. R"), ["a1-b1", "a2-b2", "b2-c2", "b3-c3"]);
    let along_one_row = written_moves("1x128 R");
    assert_eq!(along_one_row[25..27], ["z1-aa1", "aa1-ab1"]);
    assert_eq!(along_one_row.last().unwrap(), "dw1-dx1");
    assert_eq!(written_moves("128x1 L").last().unwrap(), "a127-a128");
}

#[test]
fn a_drawing_has_coordinates_and_marks_the_move() {
    let draw = |text, index: usize| {
        let (board, mut drawing) = (Wide::parse(text).unwrap(), String::new());
        board.draw(legal_moves(&board).get(index).copied(), &mut drawing).unwrap();
        drawing
    };
    assert_eq!(draw("..#/... L", 1), "  a b c\n1 . V #\n2 . V .\n");
    assert_eq!(draw("..#/... R", 0), "  a b c\n1 H H #\n2 . . .\n");
    assert!(draw("10x1 R", 0).starts_with("   a\n 1 .\n"));
    let wide = draw("1x28 R", 25);
    assert!(wide.contains("  y  z aa ab\n1  .  .") && wide.ends_with("  .  H  H  .\n"), "{wide}");
}

#[test]
fn a_board_narrows_only_if_it_fits() {
    let narrow = |text| Wide::parse(text).unwrap().narrow();
    for text in ["8x8 R", "1x64 R", ".#./..# L"] {
        assert_eq!(narrow(text), Some(<Domineering>::parse(text).unwrap()));
    }
    assert_eq!(narrow("5x13"), None);
    let board = narrow(".#./..# R").unwrap();
    assert_eq!((board.rows(), board.columns(), board.covered()), (2, 3, 0b100_010));
    assert_eq!((board.mover(), board.key_bits()), (Player::Second, 6));
}
