//! Faults that other engines have shipped, each with the test that would catch it here. The
//! properties cover most of them at random too; these are the pointed cases.

use std::cell::Cell;

use plybound::{
    Answer, Driver, Engine, EngineOptions, Game, Level, Limits, Method, Notation, Plain, Player,
    Random, Score, Solver, SolverOptions, Status,
    Verdict::{self, Draw, Loss, Win},
    games::{checkers::Checkers, connect4::Connect4, domineering::Domineering},
    horizon,
};
use plybound_host::{HeapEngine, HeapSolver, Size};
use plybound_tests::{
    DRIVERS, after,
    graph::{Graph, Node},
    legal_moves, naive,
    oracle::Oracle,
    scratch::Scratch,
};

fn solver<G: Game>(game: G, options: SolverOptions<G>) -> HeapSolver<G> {
    plybound_host::solver(game, Size::Table(32 << 10), options).unwrap()
}

fn engine<G: Game>(game: G, options: EngineOptions) -> HeapEngine<G> {
    plybound_host::engine(game, Size::Table(32 << 10), options).unwrap()
}

fn methods<G: Game>() -> impl Iterator<Item = SolverOptions<G>> {
    let deepening = [
        Method::Bracket,
        Method::Window { declines: horizon::one_sided },
        Method::Window { declines: horizon::symmetric },
    ];
    let once = [Method::Exact, Method::Cut { depth: 4, guess: horizon::count }];
    let kept = deepening.map(|method| SolverOptions::new(method).keep(true));
    once.into_iter().chain(deepening).map(SolverOptions::new).chain(kept)
}

/// Even numbers are the first player's turns. A node with no children ends in its verdict.
fn graph(nodes: &[(Verdict, &[u8])]) -> Graph {
    Graph::new(nodes.iter().map(|&(verdict, children)| Node::new(verdict, children)).collect())
}

fn plain(text: &str) -> Plain<Domineering> {
    Plain::parse(text).unwrap()
}

/// The unfinished positions of seeded random games.
fn random_positions<G: Game + Clone>(start: &G, games: u64) -> Vec<G> {
    let play = |seed| {
        let mut random = Random::new(seed);
        std::iter::successors(Some(start.clone()), move |game| {
            let moves = legal_moves(game);
            Some(after(game, *moves.get(random.below(moves.len().max(1) as u32) as usize)?))
        })
    };
    (0..games)
        .flat_map(|seed| play(seed).take(60))
        .filter(|game| game.outcome().is_none())
        .collect()
}

#[test]
fn a_constant_hash_proves_nothing_and_plays_only_legal_moves() {
    let game = graph(&[
        (Win, &[1, 3]),
        (Win, &[2, 4, 6]),
        (Draw, &[]),
        (Win, &[4]),
        (Win, &[5]),
        (Loss, &[]),
        (Loss, &[]),
    ]);
    for options in methods() {
        assert_eq!(solver(game.hashed(1), options).run().answer.proved(), None);
    }
    for driver in DRIVERS {
        let mut engine = engine(game.hashed(1), EngineOptions::new(driver));
        while let Some(mv) = engine.run().best_move {
            assert_eq!(engine.choice().answer.proved(), None);
            engine.play(mv).unwrap();
        }
        assert!(engine.game().outcome().is_some());
    }
}

#[test]
fn two_depths_that_agree_on_a_draw_still_pick_the_move_that_secures_it() {
    // Move 0 lets the opponent choose between a draw and a distant win. Move 1 draws.
    let game = graph(&[
        (Win, &[1, 3]),
        (Win, &[2, 4]),
        (Draw, &[]),
        (Draw, &[]),
        (Win, &[5]),
        (Win, &[6]),
        (Win, &[7]),
        (Win, &[8]),
        (Loss, &[]),
    ]);
    for options in methods() {
        let solution = solver(game.clone(), options).run();
        assert!(solution.answer.proved().is_none() || solution.best_move == Some(1), "{options:?}");
    }
    assert_eq!(
        solver(game, SolverOptions::new(Method::Bracket)).run().answer,
        Answer::Proved(Draw)
    );
}

#[test]
fn a_repetition_on_one_path_does_not_change_the_verdict_on_another() {
    // From 0 through 1, position 3 can only return to 2, which is on the path and looks like a
    // draw. Reached through 5 it is lost all the same, because 2 wins by its other move.
    let game = graph(&[
        (Win, &[1, 5]),
        (Win, &[2, 6]),
        (Win, &[3, 7]),
        (Win, &[2]),
        (Win, &[3]),
        (Win, &[4]),
        (Draw, &[]),
        (Loss, &[]),
    ]);
    for table in [0, 32 << 10] {
        let mut solver =
            plybound_host::solver(game.clone(), Size::Table(table), SolverOptions::default())
                .unwrap();
        let solution = solver.run();
        assert_eq!((solution.answer, solution.best_move), (Answer::Proved(Win), Some(1)));
        for driver in DRIVERS {
            let choice =
                plybound_host::engine(game.clone(), Size::Table(table), EngineOptions::new(driver))
                    .unwrap()
                    .run();
            assert_eq!((choice.plies, choice.best_move), (Some(5), Some(1)), "{driver:?}");
        }
    }
}

#[test]
fn the_games_history_does_not_hide_a_loss() {
    // Play has gone 0, 1 and back to 0. Going to 1 again is the only way not to lose at once.
    let game = graph(&[(Win, &[1, 3]), (Win, &[0, 2]), (Loss, &[]), (Win, &[])]);
    let mut engine = engine(game, EngineOptions::default().max_depth(2));
    engine.play(0).unwrap();
    engine.play(0).unwrap();
    let choice = engine.run();
    assert_eq!((choice.best_move, choice.score), (Some(0), Some(Score::loss_in(2))));
    assert_eq!(choice.answer, Answer::Proved(Loss));
}

/// The first player leads by 200 on the ring 0, 1, 2, 3, and can leave it at 2 for an endless line.
/// `exit` is the moves of 0, and 7 is a win.
fn ring(lead_outside: i32, exit: &[u8]) -> Graph {
    let children: [&[u8]; 8] = [exit, &[2], &[3, 5], &[0], &[5], &[4], &[], &[]];
    let mut nodes = Vec::from(children.map(|children| Node::new(Loss, children)));
    for (number, node) in nodes.iter_mut().enumerate() {
        let lead = if number < 4 { 200 } else { lead_outside };
        node.evaluation = if number % 2 == 0 { lead } else { -lead };
    }
    Graph::new(nodes)
}

#[test]
fn a_leader_leaves_a_cycle_for_a_smaller_lead_but_gives_up_neither_lead_nor_win() {
    let choice_at_2 = |game, depth| {
        let mut engine = engine(game, EngineOptions::default().max_depth(depth));
        (0..6).for_each(|_| engine.play(0).unwrap());
        engine.run().best_move.unwrap()
    };
    assert_eq!(choice_at_2(ring(50, &[1]), 2), 1);
    assert_eq!(choice_at_2(ring(0, &[1]), 2), 0);
    // The only win is by way of 3 and 0, which have both stood before.
    assert_eq!(choice_at_2(ring(300, &[1, 7]), 3), 0);
}

#[test]
fn a_search_stopped_at_any_node_claims_nothing_false_and_leaves_a_sound_table() {
    let game = plain("4x4");
    let (oracle, truth) = (Oracle::new(&game), Answer::Proved(Win));
    for options in methods() {
        for budget in 0..solver(game, options).run().stats.nodes {
            let mut solver = solver(game, options.nodes(budget));
            let stopped = solver.run();
            assert_eq!((stopped.status, stopped.stats.nodes), (Status::OutOfNodes, budget));
            assert!(
                stopped.answer.proved().is_none() && stopped.certificate.bounds().contains(Win)
            );
            solver.restart(options);
            assert!(solver.run().answer.proved().is_none_or(|verdict| verdict == Win));
        }
    }
    for options in DRIVERS.map(EngineOptions::new) {
        for budget in 0..engine(game, options).run().stats.nodes {
            let mut engine = engine(game, options.nodes(budget));
            let stopped = engine.run();
            assert_eq!(
                (stopped.status, stopped.stats.nodes, stopped.plies),
                (Status::OutOfNodes, budget, None)
            );
            assert!(stopped.answer == truth || stopped.answer == Answer::Unknown);
            engine.restart(options);
            assert_eq!(engine.run().score, Some(oracle.score(&game)));
        }
    }
}

#[test]
fn the_smallest_budgets_still_give_a_legal_move() {
    // The second is lost, so every narrow window fails low.
    for game in ["start", "44335"].map(|text| Connect4::parse(text).unwrap()) {
        for (driver, budget) in
            DRIVERS.into_iter().flat_map(|driver| [0, 1, 2, 500].map(|budget| (driver, budget)))
        {
            let choice = engine(game, EngineOptions::new(driver).nodes(budget)).run();
            assert!(legal_moves(&game).contains(&choice.best_move.unwrap()));
            assert!(choice.stats.nodes <= budget);
        }
    }
}

#[test]
fn running_out_of_plies_is_reported_and_is_no_result() {
    let (game, limits) = (plain("4x4"), Limits::new(2, 12));
    for options in methods() {
        let memory = Scratch::new(Solver::<Plain<Domineering>, _>::needs(limits), 512);
        let solution = Solver::new(game, memory, options).run();
        assert_eq!(
            (solution.status, solution.answer.proved()),
            (Status::OutOfPlies, None),
            "{options:?}"
        );
    }
    for options in DRIVERS.map(EngineOptions::new) {
        let memory = Scratch::new(Engine::<Plain<Domineering>, _>::needs(limits, &options), 512);
        let choice = Engine::new(game, memory, options).run();
        assert_eq!(
            (choice.status, choice.answer),
            (Status::OutOfPlies, Answer::Unknown),
            "{options:?}"
        );
    }
}

/// A game of one line, which notes how deep in the call stack each of its moves is played.
struct Corridor<'a> {
    plies_left: u16,
    stack_marks: &'a Cell<(usize, usize)>,
}

impl Game for Corridor<'_> {
    type Move = ();
    type Undo = ();
    type Key = u16;

    fn mover(&self) -> Player {
        Player::First
    }

    fn moves(&self, mut add: impl FnMut(())) {
        add(());
    }

    #[inline(never)]
    fn play(&mut self, (): ()) {
        let local = 0u8;
        let address = std::ptr::from_ref(std::hint::black_box(&local)).addr();
        let (lowest, highest) = self.stack_marks.get();
        self.stack_marks.set((lowest.min(address), highest.max(address)));
        self.plies_left -= 1;
    }

    fn undo(&mut self, (): (), (): ()) {
        self.plies_left += 1;
    }

    fn outcome(&self) -> Option<Verdict> {
        (self.plies_left == 0).then_some(Win)
    }

    fn key(&self) -> u16 {
        self.plies_left
    }

    fn limits(&self) -> Limits {
        Limits::new(self.plies_left, 1)
    }
}

#[test]
fn the_call_stack_is_as_deep_at_the_last_ply_as_at_the_first() {
    let marks = [const { Cell::new((usize::MAX, 0)) }; 2];
    let corridor = |stack_marks| Corridor { plies_left: Limits::MAX_PLIES, stack_marks };
    assert_eq!(
        solver(corridor(&marks[0]), SolverOptions::default()).run().answer,
        Answer::Proved(Win)
    );
    let choice = engine(corridor(&marks[1]), EngineOptions::new(Driver::Distance)).run();
    assert_eq!(choice.plies, Some(Limits::MAX_PLIES));
    assert!(marks.iter().map(Cell::get).all(|(lowest, highest)| lowest == highest));
}

#[test]
fn memory_that_has_been_reset_70_000_times_across_shapes_remembers_nothing() {
    // Boards of twelve squares share keys, but not verdicts.
    let shapes =
        ["3x4 L", "4x3 L", "2x6 L", "6x2 L", "3x4 R", "1x12 L", "12x1 L", "2x2 L", "4x4 R"];
    let boards = shapes.map(|text| <Domineering>::parse(text).unwrap());
    let needs = Solver::<Plain<Domineering>, _>::needs(Limits::new(8, 12));
    let solve = |board, memory: &mut Scratch<_, _>| {
        Solver::new(Plain(board), memory, SolverOptions::default()).run()
    };
    let fresh = boards.map(|board| solve(board, &mut Scratch::new(needs, 1000)));
    for (board, solution) in boards.iter().zip(&fresh) {
        assert_eq!(solution.answer.proved(), Some(Oracle::new(board).verdict(board)));
    }
    let (mut memory, mut random) = (Scratch::new(needs, 1000), Random::new(3));
    for _ in 0..70_000 {
        let shape = random.below(boards.len() as u32) as usize;
        assert_eq!(solve(boards[shape], &mut memory), fresh[shape]);
    }
}

#[test]
fn played_out_with_the_table_kept_a_game_takes_exactly_its_proved_length() {
    for driver in DRIVERS {
        let mut engine = engine(plain("4x5"), EngineOptions::new(driver));
        let length = engine.run().plies.unwrap();
        for plies_left in (1..=length).rev() {
            let choice = engine.run();
            assert_eq!(choice.plies, Some(plies_left), "{driver:?}");
            engine.play(choice.best_move.unwrap()).unwrap();
        }
        assert_eq!(engine.game().outcome(), Some(Loss));
    }
}

#[test]
fn every_level_takes_a_win_in_one_and_errs_within_its_limit() {
    let positions = random_positions(&Connect4::START, 12);
    for level in (1..=10).filter_map(Level::new) {
        for (seed, game) in (0..).zip(&positions) {
            let wins = |mv| after(game, mv).outcome() == Some(Loss);
            let can_win = legal_moves(game).into_iter().any(wins);
            // Level 4 is the lowest that sees the game as `negamax` does, knowledge and all.
            if can_win || level.number() == 4 {
                let options = EngineOptions::default().level(level).seed(seed);
                let mv = engine(*game, options).run().best_move.unwrap();
                assert_eq!(wins(mv), can_win, "level {} on {game}", level.number());
                if let Some(depth) = level.depth().filter(|_| !can_win) {
                    let error = naive::negamax(game, depth).value()
                        - naive::score_of_move(game, mv, depth).value();
                    assert!(error <= 2 * i32::from(level.noise()), "{game}");
                }
            }
        }
    }
}

#[test]
fn extreme_evaluations_neither_overflow_nor_pass_for_results() {
    for (evaluation, expected) in
        [(i32::MIN, Score::MAX_ESTIMATE), (i32::MAX, -Score::MAX_ESTIMATE)]
    {
        let mut nodes: Vec<_> =
            [&[1][..], &[2], &[3], &[]].map(|children| Node::new(Draw, children)).into();
        nodes[1].evaluation = evaluation;
        for driver in [Driver::Full, Driver::Aspiration, Driver::Mtdf] {
            for level in [Level::FULL, Level::new(1).unwrap()] {
                let choice = engine(
                    Graph::new(nodes.clone()),
                    EngineOptions::new(driver).level(level).max_depth(1),
                )
                .run();
                assert_eq!(
                    (choice.score.map(Score::value), choice.answer),
                    (Some(expected), Answer::Unknown)
                );
            }
        }
    }
}

#[test]
fn every_driver_scores_random_games_as_plain_recursion_does() {
    fn compare<G: Notation + Clone>(start: &G, games: u64, depth: u8) {
        // A repetition is a draw to the engine, and nothing to plain recursion. It takes four plies.
        for game in random_positions(start, games) {
            let depth = if game.limits().is_endless() && game.to_string().contains('K') {
                3
            } else {
                depth
            };
            let expected = Some(naive::negamax(&game, depth));
            for driver in [Driver::Full, Driver::Aspiration, Driver::Mtdf] {
                let score =
                    engine(game.clone(), EngineOptions::new(driver).max_depth(depth)).run().score;
                assert_eq!(score, expected, "{driver:?} on {game}");
            }
        }
    }
    compare(&Checkers::new(), 10, 5);
    compare(&Connect4::START, 10, 5);
    compare(&<Domineering>::parse("6x6").unwrap(), 10, 3);
}

#[test]
fn a_pass_that_fails_low_on_an_exact_score_still_names_its_move() {
    let game = Connect4::parse("234541").unwrap();
    let threatened = Connect4::parse("75757").unwrap();
    for driver in [Driver::Full, Driver::Aspiration, Driver::Mtdf] {
        let choice = engine(game, EngineOptions::new(driver).max_depth(2)).run();
        assert_eq!(Some(naive::score_of_move(&game, choice.best_move.unwrap(), 2)), choice.score);

        let easy = EngineOptions::new(driver).level(Level::new(2).unwrap()).seed(3);
        let block = engine(threatened, easy).run().best_move.unwrap();
        assert_eq!(after(&threatened, block), Connect4::parse("757577").unwrap());
    }
}

#[test]
fn evictions_are_counted_only_where_more_memory_would_help() {
    let evictions = |bytes| {
        let options = EngineOptions::default().nodes(100_000);
        let mut engine =
            plybound_host::engine(Connect4::START, Size::Table(bytes), options).unwrap();
        engine.run().stats.evictions
    };
    assert!(evictions(16 << 10) > 1000);
    assert_eq!(evictions(64 << 20), 0);
}
