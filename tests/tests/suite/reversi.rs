//! Reversi's rules against a mailbox, its notation, and its margins against brute force.

use plybound::{
    Driver, EngineOptions, Game, MarginBounds, Notation, Plain, Player, Random, Verdict,
    games::reversi::{CompactReversi, Move, ParseError, Reversi},
};
use plybound_check::Conformance;
use plybound_host::Size;
use plybound_tests::{after, legal_moves};

/// A position with `empty` squares left, or a game that ended sooner, reached by random moves.
fn position(side: u8, empty: u16, random: &mut Random) -> Reversi {
    let mut game = Reversi::new(side).unwrap();
    while game.limits().moves() > empty && game.outcome().is_none() {
        let moves = legal_moves(&game);
        game.play(moves[random.below(moves.len() as u32) as usize]);
    }
    game
}

/// The mover's margin by the rules alone, if it lies within the window.
fn alpha_beta(game: &Reversi, mut alpha: i32, beta: i32) -> i32 {
    if game.outcome().is_some() {
        return game.margin().unwrap();
    }
    for mv in legal_moves(game) {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(&after(game, mv), -beta, -alpha));
        }
    }
    alpha
}

fn true_margin(game: &Reversi) -> i32 {
    alpha_beta(game, -65, 65)
}

fn solve(game: impl Game, driver: Driver) -> MarginBounds {
    let options = EngineOptions::new(driver);
    let mut engine = plybound_host::engine(game, Size::Memory(1 << 20), options).unwrap();
    plybound_host::finish(&mut engine);
    engine.choice().margin
}

/// The squares that the mover would turn over, found by walking the board.
fn walked_flips(game: &Reversi, column: u8, row: u8) -> Vec<(u8, u8)> {
    let mut flips = Vec::new();
    for direction in (0..9).filter(|&way| way != 4 && game.disc(column, row).is_none()) {
        let (across, down) = (direction % 3 - 1, direction / 3 - 1);
        let square = |steps: i8| {
            (column.wrapping_add_signed(steps * across), row.wrapping_add_signed(steps * down))
        };
        let owner = |steps| game.disc(square(steps).0, square(steps).1);
        let end = (1..).find(|&steps| owner(steps) != Some(game.mover().other())).unwrap();
        if owner(end) == Some(game.mover()) {
            flips.extend((1..end).map(square));
        }
    }
    flips
}

#[test]
fn moves_turn_over_what_a_walk_of_the_board_finds() {
    let mut random = Random::new(1);
    for side in [4, 6, 8].repeat(400) {
        // Any scatter of discs, heavy in one colour so that there are long runs.
        let marks = (0..side * side).map(|_| b"XOOOOO--"[random.below(8) as usize] as char);
        let game = Reversi::parse(&format!("{} X", String::from_iter(marks))).unwrap();
        let squares = || (0..side * side).map(|square| (square % side, square / side));
        for (column, row) in squares() {
            let (flips, mv) = (walked_flips(&game, column, row), game.move_to(column, row));
            assert_eq!(mv.is_some(), !flips.is_empty(), "{game}: {column} {row}");
            let Some(child) = mv.map(|mv| after(&game, mv)) else { continue };
            for (x, y) in squares() {
                let is_taken = (x, y) == (column, row) || flips.contains(&(x, y));
                let expected = if is_taken { Some(Player::First) } else { game.disc(x, y) };
                assert_eq!(child.disc(x, y), expected, "{game}: {column} {row}");
            }
        }
    }
}

#[test]
fn perft_has_the_published_counts() {
    fn perft(game: &Reversi, depth: usize) -> u64 {
        let children = legal_moves(game).into_iter().map(|mv| after(game, mv));
        if depth == 0 { 1 } else { children.map(|child| perft(&child, depth - 1)).sum() }
    }
    for (depth, count) in [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216].into_iter().enumerate() {
        assert_eq!(perft(&Reversi::START, depth), count);
    }
}

#[test]
fn a_player_with_no_move_passes_and_empty_squares_go_to_the_winner() {
    let game = Reversi::parse("OX-- ---- ---- ---- X").unwrap();
    assert_eq!((game.outcome(), legal_moves(&game)), (None, vec![Move::PASS]));
    let game = after(&game, Move::PASS);
    let game = after(&game, game.move_to(2, 0).unwrap());
    assert_eq!((game.outcome(), game.margin()), (Some(Verdict::Loss), Some(-16)));
    let level = Reversi::parse("O--X ---- ---- ---- X").unwrap();
    assert_eq!((level.outcome(), level.margin()), (Some(Verdict::Draw), Some(0)));
}

#[test]
fn every_spelling_of_a_position_reads_the_same() {
    let rows = ["--------", "--------", "--X-----", "---XX---", "---OXX--", "---O----"];
    let board = [&rows[..], &["--------"; 2]].concat();
    let expected = Reversi::parse(&format!("{} O", board.concat())).unwrap();
    for text in [
        "f5d6c3".into(),
        " F5 D6, C3 ".into(),
        "1. f5 d6 2. c3".into(),
        "8x8 f5-d6-c3".into(),
        "Start f5d6c3".into(),
        format!("{}O", board.concat()),
        format!("{} white", board.join("/").to_lowercase()),
        format!("{} O; D3:+0; F4:-2;", board.join("\n").replace('X', "*").replace('-', ".")),
    ] {
        assert_eq!(Reversi::parse(&text), Ok(expected), "{text}");
    }
    assert_eq!(Reversi::parse("4×4").unwrap().to_string(), "-----OX--XO----- X");
    assert_eq!(Reversi::parse("6X6").ok(), Reversi::new(6));
}

#[test]
fn a_transcript_may_leave_its_passes_out() {
    let before = "d3c3b3b2f5a3a1c1";
    assert_eq!(legal_moves(&Reversi::parse(before).unwrap()), [Move::PASS]);
    let written = Reversi::parse(&format!("{before} pass e3")).unwrap();
    assert_eq!(Reversi::parse(&format!("{before}e3")), Ok(written));
}

#[test]
fn bad_positions_are_refused_with_their_cause() {
    for (text, error) in [
        (" ", ParseError::Empty),
        ("5x5", ParseError::Size),
        ("6x8", ParseError::Size),
        ("10x10", ParseError::Size),
        ("-----OX--XO-----", ParseError::NoMover),
        ("-----OX--XO----- -", ParseError::NoMover),
        ("X -----OX--XO----O", ParseError::NoMover),
        ("-----OX--XO---- X", ParseError::SquareCount { found: 15 }),
        ("-----OX--XO------ X", ParseError::SquareCount { found: 17 }),
        ("-----0X--XO----- X", ParseError::NotASquare { number: 6, found: '0' }),
        ("f5d", ParseError::NotAMove { number: 2 }),
        ("4x4 e1", ParseError::NotAMove { number: 1 }),
        ("f5f5", ParseError::IllegalMove { number: 2 }),
        ("f5 pass", ParseError::IllegalMove { number: 2 }),
        ("d3c3b3d2e1d6d7e3f4a1", ParseError::GameOver { number: 10 }),
    ] {
        assert_eq!(Reversi::parse(text), Err(error), "{text}");
    }
}

#[test]
fn the_second_player_wins_4x4_by_ten() {
    let game = Reversi::new(4).unwrap();
    assert_eq!(true_margin(&game), -10);
    for driver in [Driver::Margin, Driver::Aspiration] {
        assert_eq!(solve(game, driver).exact(), Some(-10));
        assert_eq!(solve(Plain(game), driver).exact(), Some(-10));
    }
}

#[test]
fn bounds_hold_the_true_margin_whatever_the_target() {
    let mut random = Random::new(2);
    let mut settled_far_from_the_end = 0;
    for case in 0..600 {
        let game = position([4, 6, 8][case % 3], case as u16 / 3 % 10 + 1, &mut random);
        let truth = true_margin(&game);
        for target in (-66..=66).chain([i32::MIN, i32::MAX]).filter(|_| game.outcome().is_none()) {
            let bounds = game.margin_bounds_for(target);
            assert!(bounds.contains(truth), "{game} is {truth}, not {bounds}");
            let settles = bounds.lower() >= Some(target) || bounds.upper() < Some(target);
            // Stored proofs rest on this.
            assert!(settles || game.limits().moves() > 8, "{game} is left open at {target}");
            settled_far_from_the_end +=
                u32::from(game.limits().moves() > 8 && bounds.upper() < Some(16));
        }
    }
    assert!(settled_far_from_the_end > 100, "stable discs were never counted");
}

#[test]
fn a_long_ending_has_the_margin_that_the_rules_alone_give() {
    let mut random = Random::new(3);
    for (side, empty) in [(8, 15), (8, 14), (6, 16), (6, 15)] {
        let game = position(side, empty, &mut random);
        let margin = solve(game, Driver::Margin);
        assert!(margin.exact().is_some() && margin == solve(Plain(game), Driver::Margin), "{game}");
    }
}

#[test]
fn an_engine_gives_no_disc_away_from_ten_empty_squares() {
    let mut random = Random::new(4);
    for _ in 0..20 {
        let game = position(8, 10, &mut random);
        let mut engine =
            plybound_host::engine(game, Size::Memory(32 << 10), EngineOptions::default()).unwrap();
        let mut truth = true_margin(&game);
        while let Some(mv) = engine.run().best_move {
            engine.play(mv).unwrap();
            assert_eq!(true_margin(engine.game()), -truth, "from {game}");
            truth = -truth;
        }
    }
}

#[test]
fn reversi_conforms() {
    let run = |text, positions| {
        Conformance::with_notation(Reversi::parse(text).unwrap())
            .positions(positions)
            .run()
            .unwrap()
    };
    assert!(run("4x4 b1", 50_000).is_exhaustive);
    assert!(run("6x6", 2_000).solved > 200);
    assert!(run("start", 2_000).solved > 200);
    let compact = CompactReversi::from(Reversi::parse("4x4 b1").unwrap());
    assert!(Conformance::new(compact).run().unwrap().is_exhaustive);
}
