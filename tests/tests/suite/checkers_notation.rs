//! Checkers positions as people write them, and as they are drawn.

use plybound::{
    Game, Notation, Player, Random,
    games::checkers::{Checkers, FenError, Piece},
};

#[test]
fn every_spelling_gives_the_canonical_one() {
    let canonical = "W:WK1,K2,K3,21,22,23:B5,K9";
    for spelling in [
        canonical,
        "W:B5,K9:WK1,K2,K3,21,22,23",
        "W:W23,K2,21,K3,22,K1:BK9,5",
        "W:WK1-3,21-23:B5,K9",
        "W:WK1-K3,23-21:B5-5,K9",
        "W:WK01-03,021,22,23:B05,K09",
        "w:wk1-3,21-23:b5,k9",
        "W:WK1-3,21-23:B5,K9.",
        "W:WK1-3,21-23,:B5,K9:",
        "W:WK1-3,21-23:B5,K9:H0:F1",
        "W:WK1-3,21-23:B5,K9:H12:F40.",
        "[FEN \"W:WK1-3,21-23:B5,K9.\"]\r\n",
        "[ fen \"W:WK1-3,21-23:B5,K9\" ]",
        "\u{feff} 'W : W K1 - 3, 21-23 : B 5, K 9 .' \r",
    ] {
        let parsed = Checkers::parse(spelling).map(|game| game.to_string());
        assert_eq!(parsed.as_deref(), Ok(canonical), "{spelling:?}");
    }
}

#[test]
fn the_start_and_odd_but_playable_positions_are_read() {
    for spelling in ["start", " Start\r\n", "B:W21-32:B1-12"] {
        assert_eq!(Checkers::parse(spelling), Ok(Checkers::new()), "{spelling:?}");
    }
    for (fen, moves) in [("W:W:B1", 0), ("B:W:B1", 2), ("B:W:B", 0), ("B:WK32:BK1-31", 0)] {
        assert_eq!(Checkers::parse(fen).map(|game| game.move_count()), Ok(moves), "{fen}");
    }
}

#[test]
fn each_fault_is_named() {
    use FenError::*;
    for (text, error, words) in [
        ("?:W29,13,11:B22,4,2", UnknownMover, "`?`"),
        ("W:W31-50:B1-20", NoSuchSquare(50), "square 50 belongs to another board"),
        ("W:W33:B1", NoSuchSquare(33), "another board"),
        ("W:W261:B1", NoSuchSquare(261), "another board"),
        ("W:W4294967301:B1", NoSuchSquare(u32::MAX), "above 32"),
        ("W:W0:B1", NoSuchSquare(0), "no square 0"),
        ("W:W9,9:B1", UsedTwice(9), "square 9 is used twice"),
        ("W:W9-20:BK12", UsedTwice(12), "square 12 is used twice"),
        ("W:W18,K15,1:BK30,K26,2.", Uncrowned(Player::Second, 1), "White's man on 1 is uncrowned"),
        ("W:W18:B25-32", Uncrowned(Player::First, 29), "crowning row"),
        ("", NoMover, "W or B"),
        ("W18:B1", NoMover, "W or B"),
        ("W:W18", MissingList(Player::First), "Black's pieces is missing"),
        ("W:W18:W19", SecondList(Player::Second), "White's pieces are listed twice"),
        ("W:W18,K:B1", MissingSquare, "missing"),
        ("W:W18-:B1", MissingSquare, "missing"),
        ("W:W18-K20:B1", Unexpected('K'), "'K'"),
        ("W:W1 8:B1", Unexpected(' '), "commas"),
        ("W:W18;19:B1", Unexpected(';'), "';'"),
        ("W:W18:R1", Unexpected('R'), "'R'"),
        ("W:W18:B1:H0,5", Unexpected(','), "','"),
        ("[FEN \"W:W18:B1\"", Tag, "[FEN"),
        ("[Event \"W:W18:B1\"]", Tag, "[FEN"),
        ("[éé]", Tag, "[FEN"),
    ] {
        assert_eq!(Checkers::parse(text), Err(error), "{text:?}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn mangled_text_is_refused_or_reads_back() {
    let alphabet: Vec<char> = "WBKHF:,.-\"[] 0123456789é?".chars().collect();
    let (mut random, mut accepted) = (Random::new(4), 0);
    for _ in 0..50_000 {
        let mut text: Vec<char> = "[FEN \"W:WK1-3,21-23:B5,K9:H0:F1\"]".chars().collect();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len() as u32) as usize;
            text[at] = alphabet[random.below(alphabet.len() as u32) as usize];
        }
        if let Ok(game) = Checkers::parse(&String::from_iter(text)) {
            assert_eq!(Checkers::parse(&game.to_string()), Ok(game));
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn pieces_are_found_by_square_number() {
    let game = Checkers::parse("W:WK1,32:B4,K29").unwrap();
    let pieces: Vec<_> = (0..=u8::MAX).filter_map(|at| Some((at, game.piece(at)?))).collect();
    let (black, white) = (Player::First, Player::Second);
    assert_eq!(
        pieces,
        [
            (1, Piece::King(white)),
            (4, Piece::Man(black)),
            (29, Piece::King(black)),
            (32, Piece::Man(white))
        ]
    );
}

#[test]
fn the_diagram_marks_a_move() {
    let game = Checkers::parse("B:W14,K23,32:B9,K29").unwrap();
    let (mut capture, mut diagram) = (None, String::new());
    game.moves(|mv| capture = Some(mv));
    game.draw(capture, &mut diagram).unwrap();
    let expected = [
        "    .     .     .     .         1     2     3     4",
        " .     .     .     .         5     6     7     8",
        "   [b]    .     .     .         9    10    11    12",
        " .    (w)    .     .        13    14    15    16",
        "    .    [.]    .     .        17    18    19    20",
        " .     .    (W)    .        21    22    23    24",
        "    .     .    [.]    .        25    26    27    28",
        " B     .     .     w        29    30    31    32",
    ];
    assert!(diagram.lines().eq(expected), "{diagram}");
}
