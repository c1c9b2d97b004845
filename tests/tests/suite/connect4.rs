//! Connect Four's rules against a mailbox, and its knowledge against brute force.

use plybound::{
    Candidates, Driver, Engine, EngineOptions, Game, Goal, Notation, Random, Score, Slot,
    SolverOptions, Verdict,
    games::connect4::{AnyConnect4, Connect4},
};
use plybound_host::Size;
use plybound_tests::{
    after, legal_moves,
    oracle::{Oracle, verdict_of},
};

/// A position with `free` cells left, reached by random moves that end no game and, where they
/// can, let the opponent end none.
fn endgame<G: Game + Copy>(start: G, random: &mut Random, free: u16) -> G {
    let goes_on = |game: &G| -> Vec<G> {
        let children = legal_moves(game).into_iter().map(|mv| after(game, mv));
        children.filter(|child| child.outcome().is_none()).collect()
    };
    let mut line = vec![start];
    while let Some(game) = line.last().filter(|game| game.limits().plies() > free) {
        let mut children = goes_on(game);
        children.retain(|child| goes_on(child).len() == legal_moves(child).len());
        match children.get(random.below(children.len().max(1) as u32) as usize) {
            Some(&child) => line.push(child),
            None => line.truncate(line.len().saturating_sub(random.below(20) as usize).max(1)),
        }
    }
    line[line.len() - 1]
}

fn assert_knowledge_is_sound<G: Notation + Copy>(game: &G, oracle: &Oracle<G>) {
    let truth = oracle.score(game);
    assert!(
        game.score_bounds().contains(&truth),
        "{game}: {:?} misses {truth}",
        game.score_bounds()
    );
    assert!(game.bounds().contains(verdict_of(truth)), "{game}");
    for deadline in [1, 4, 5, 8, 9] {
        assert!(truth <= Score::win_in(game.soonest_win(deadline)), "{game} within {deadline}");
    }
    for (goal, to_the_end) in
        [(Goal::Verdict, false), (Goal::Distance, false), (Goal::Distance, true)]
    {
        let mut slots = [Slot::default(); 64];
        let mut list = Candidates::new(&mut slots, goal).to_the_end(to_the_end);
        { *game }.candidates(&mut list);
        let best = list.iter().map(|mv| oracle.score_of_move(game, mv)).max().unwrap();
        assert!(
            best == truth || (goal == Goal::Verdict && verdict_of(best) == verdict_of(truth)),
            "{game}"
        );
        assert!(
            list.winner()
                .is_none_or(|mv| after(game, mv).bounds().verdict() == Some(Verdict::Loss))
        );
    }
}

fn check_endgames<G: Notation + Copy>(start: G, count: usize, free: u16) {
    let mut random = Random::new(free.into());
    for _ in 0..count {
        let root = endgame(start, &mut random, free);
        let oracle = Oracle::new(&root);
        for game in oracle.positions().filter(|game| game.outcome().is_none()) {
            assert_knowledge_is_sound(game, &oracle);
        }

        let size = Size::Table(2048);
        let mut solver = plybound_host::solver(root, size, SolverOptions::default()).unwrap();
        assert_eq!(solver.run().answer.proved(), Some(oracle.verdict(&root)), "{root}");
        let mut engine =
            plybound_host::engine(root, size, EngineOptions::new(Driver::Distance)).unwrap();
        assert_eq!(engine.run().score, Some(oracle.score(&root)), "{root}");
    }
}

#[test]
fn knowledge_agrees_with_brute_force() {
    check_endgames(Connect4::START, 150, 13);
    check_endgames(Connect4::START, 6, 17);
}

#[test]
#[ignore = "takes a minute"]
fn knowledge_agrees_with_brute_force_at_length() {
    check_endgames(Connect4::START, 3000, 14);
    check_endgames(Connect4::START, 40, 19);
    for size in SHAPES {
        check_endgames(position(size), 200, 14);
    }
    for size in ["5x4", "4x5"] {
        check_endgames(position(size), 1, 20);
    }
}

/// Each parity of the width and the height, in 64 bits and in more.
const SHAPES: [&str; 9] = ["5x4", "6x4", "5x5", "6x5", "5x7", "9x7", "8x7", "8x8", "12x5"];

fn position(text: &str) -> AnyConnect4 {
    AnyConnect4::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn knowledge_agrees_with_brute_force_on_other_boards() {
    for size in SHAPES {
        check_endgames(position(size), 12, 12);
    }
    // Every position of these.
    for size in ["1x1", "1x9", "2x6", "3x4", "8x1", "5x2", "4x3", "4x4"] {
        check_endgames(position(size), 1, 16);
    }
}

/// From John Tromp's table of the outcomes.
#[test]
fn small_boards_have_their_published_outcomes() {
    for size in ["4x4", "5x4", "6x4", "7x4", "4x5", "5x5", "6x5", "4x6", "5x6", "4x7", "4x8"] {
        let (game, memory) = (position(size), Size::Memory(8 << 20));
        let mut solver = plybound_host::solver(game, memory, SolverOptions::default()).unwrap();
        let expected = if size == "6x4" { Verdict::Loss } else { Verdict::Draw };
        assert_eq!(solver.run().answer.proved(), Some(expected), "{size}");
    }
}

fn assert_outcome_fits_the_stones(game: &AnyConnect4) {
    let (columns, rows) = (i16::from(game.columns()), i16::from(game.rows()));
    let stone = |column: i16, row: i16| game.stone(column as u8, row as u8);
    let four = (0..columns * rows).any(|cell| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|(right, up)| {
            (0..4).all(|n| {
                stone(cell / rows + n * right, cell % rows + n * up) == Some(game.mover().other())
            })
        })
    });
    let full = (0..columns).all(|column| stone(column, rows - 1).is_some());
    let expected = if four { Some(Verdict::Loss) } else { full.then_some(Verdict::Draw) };
    assert_eq!(game.outcome(), expected, "{game}");
}

/// All that a search or a person can see of a position.
fn appearance<G: Notation<Move = u8, Key: Into<u128>> + Copy>(game: G) -> String {
    let mut picture = String::new();
    game.draw(Some(3), &mut picture).unwrap();
    let keys: [u128; 2] = [game.key().into(), game.canonical_key().into()];
    let knowledge = game.outcome().is_none().then(|| (game.score_bounds(), game.evaluate()));
    format!("{game} {picture} {:?}", (keys, game.outcome(), legal_moves(&game), knowledge))
}

#[test]
fn the_game_ends_exactly_at_four_in_a_row_or_a_full_board() {
    let mut random = Random::new(1);
    let extremes = ["1x127", "2x63", "3x41", "4x31", "4x15", "16x7", "32x3", "64x1"];
    for size in SHAPES.iter().chain(&extremes).chain(&["7x6"; 20]).flat_map(|size| [size; 30]) {
        let (mut game, mut mirror) = (position(size), position(size));
        loop {
            assert_outcome_fits_the_stones(&game);
            assert_eq!(position(&game.to_string()), game);
            assert_eq!(
                (mirror.canonical_key(), mirror.evaluate()),
                (game.canonical_key(), game.evaluate())
            );
            if let Some(standard) = game.narrow() {
                assert_eq!(appearance(standard), appearance(game));
                assert_eq!(Connect4::parse(&game.to_string()), Ok(standard));
            }

            let moves = legal_moves(&game);
            let Some(&mv) = moves.get(random.below(moves.len().max(1) as u32) as usize) else {
                break;
            };
            assert_undo_restores(game, mv);
            game.narrow().inspect(|&standard| assert_undo_restores(standard, mv));
            game.play(mv);
            mirror.play(game.columns() - 1 - mv);
        }
    }
}

fn assert_undo_restores<G: Notation + Copy + Eq>(before: G, mv: G::Move) {
    let mut game = before;
    let undo = game.play(mv);
    game.undo(mv, undo);
    assert!(game == before, "{before}");
}

#[test]
fn a_size_may_come_before_the_moves() {
    for (text, canonical) in [
        (" 6 X 5 ", "6x5"),
        ("6×5 start", "6x5"),
        ("6x5 [3, 3, 4, 2]", "6x5 3342"),
        ("6x5,33 42", "6x5 3342"),
        ("7x6 4453", "4453"),
        ("7x6", "start"),
        ("12x4 11 1, 12", "12x4 11,1,12"),
    ] {
        assert_eq!(position(text).to_string(), canonical);
    }
    for (text, cause) in [
        ("6x", "a size is columns x rows"),
        ("6x5x4", "a size is columns x rows"),
        ("0x5", "at least one column"),
        ("12x10", "too large"),
        ("99999999999x1", "too large"),
        ("6x5 337", "move 3 is not a column from 1 to 6"),
        ("6x5 0", "move 1 is not a column"),
        ("10x4 3342", "put commas or spaces between"),
        ("4x2 111", "move 3 is in column 1, which is full"),
        ("4x4 12121212", "move 8 comes after the game has ended"),
        ("448", "move 3 is '8'"),
    ] {
        assert!(AnyConnect4::parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn positions_are_read_as_people_write_them() {
    for text in ["4453", " 4 4 5 3 ", "4,4,5,3", "4, 4, 5, 3,", "44\t53\r\n"] {
        assert_eq!(Connect4::parse(text).unwrap().to_string(), "4453");
    }
    assert_eq!(Connect4::parse(" Start "), Ok(Connect4::START));
    for (text, cause) in [
        ("", "empty position"),
        ("448", "move 3 is '8'"),
        ("0", "move 1 is '0'"),
        ("4444444", "move 7 is in column 4, which is full"),
        ("12121212", "move 8 comes after the game has ended"),
    ] {
        assert!(Connect4::parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn looking_moves_up_saves_positions_and_changes_no_distance() {
    let (options, mut random, mut nodes) =
        (EngineOptions::new(Driver::Distance), Random::new(9), [0; 2]);
    for _ in 0..40 {
        let game = endgame(Connect4::START, &mut random, 28);
        // Only the larger table is looked in.
        let [mut small, mut large] = [1000 << 10, 1 << 20]
            .map(|bytes| plybound_host::engine(game, Size::Table(bytes), options).unwrap());
        let (without, with) = (small.run(), large.run());
        assert_eq!((with.answer, with.plies), (without.answer, without.plies), "{game}");
        nodes = [nodes[0] + without.stats.nodes, nodes[1] + with.stats.nodes];

        let mut again = Engine::new(game, large.into_parts().1, options);
        while again.step(7).is_running() {}
        assert_eq!(again.choice(), with, "slices or used memory changed the search of {game}");
    }
    assert!(20 * nodes[1] < 19 * nodes[0], "{nodes:?}");
}
