//! Connect Four's rules against a mailbox, and its knowledge against brute force.

use plybound::{
    Candidates, Driver, EngineOptions, Game, Goal, Notation, Random, Slot, SolverOptions, Verdict,
    games::connect4::Connect4,
};
use plybound_host::Size;
use plybound_tests::{
    after, legal_moves,
    oracle::{Oracle, verdict_of},
};

/// A position with `free` cells left, reached by random moves that end no game and, where they
/// can, let the opponent end none.
fn endgame(random: &mut Random, free: usize) -> Connect4 {
    let goes_on = |game: &Connect4| -> Vec<Connect4> {
        let children = legal_moves(game).into_iter().map(|mv| after(game, mv));
        children.filter(|child| child.outcome().is_none()).collect()
    };
    loop {
        let played = (free..42).try_fold(Connect4::START, |game, _| {
            let mut children = goes_on(&game);
            children.retain(|child| goes_on(child).len() == legal_moves(child).len());
            children.get(random.below(children.len().max(1) as u32) as usize).copied()
        });
        if let Some(game) = played {
            return game;
        }
    }
}

fn assert_knowledge_is_sound(game: &Connect4, oracle: &Oracle<Connect4>) {
    let truth = oracle.score(game);
    assert!(
        game.score_bounds().contains(&truth),
        "{game}: {:?} misses {truth}",
        game.score_bounds()
    );
    assert!(game.bounds().contains(verdict_of(truth)), "{game}");
    assert!(truth <= plybound::Score::win_in(game.soonest_win(3)), "{game}");
    for goal in [Goal::Verdict, Goal::Distance] {
        let mut slots = [Slot::default(); 7];
        let mut list = Candidates::new(&mut slots, goal);
        game.clone().candidates(&mut list);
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

fn check_endgames(count: usize, free: usize) {
    let mut random = Random::new(free as u64);
    for _ in 0..count {
        let root = endgame(&mut random, free);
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
    check_endgames(150, 13);
    check_endgames(6, 17);
}

#[test]
#[ignore = "takes a minute"]
fn knowledge_agrees_with_brute_force_at_length() {
    check_endgames(3000, 14);
    check_endgames(40, 19);
}

#[test]
fn the_game_ends_exactly_at_four_in_a_row_or_a_full_board() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let mut game = Connect4::START;
        loop {
            let stone = |column: i8, row: i8| game.stone(column as u8, row as u8);
            let four = (0..42).any(|cell| {
                [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|(right, up)| {
                    (0..4).all(|n| {
                        stone(cell / 6 + n * right, cell % 6 + n * up) == Some(game.mover().other())
                    })
                })
            });
            let full = (0..7).all(|column| stone(column, 5).is_some());
            assert_eq!(
                game.outcome(),
                if four { Some(Verdict::Loss) } else { full.then_some(Verdict::Draw) }
            );
            assert_eq!(Connect4::parse(&game.to_string()), Ok(game));

            let mirror = game
                .to_string()
                .replace("start", "")
                .bytes()
                .map(|column| char::from(b'1' + b'7' - column))
                .collect::<String>();
            let mirror = Connect4::parse(&mirror).unwrap_or_default();
            assert_eq!(
                (mirror.canonical_key(), mirror.evaluate()),
                (game.canonical_key(), game.evaluate())
            );

            let moves = legal_moves(&game);
            let Some(&mv) = moves.get(random.below(moves.len().max(1) as u32) as usize) else {
                break;
            };
            let (before, undo) = (game, game.play(mv));
            let mut undone = game;
            undone.undo(mv, undo);
            assert_eq!(undone, before);
        }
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
