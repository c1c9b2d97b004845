//! Both searches on checkers: small endings against retrograde analysis, and a deep puzzle.

use plybound::{
    Answer, Driver, EngineOptions, Game, Level, Method, Notation, Random, Score, SolverOptions,
    Verdict, games::checkers::Checkers, horizon,
};
use plybound_host::{HeapEngine, Size, finish};
use plybound_tests::{
    after, legal_moves,
    oracle::{Oracle, verdict_of},
};

const DRIVERS: [Driver; 5] =
    [Driver::Full, Driver::Aspiration, Driver::Mtdf, Driver::ProveWin, Driver::Distance];
const ROOMY: Size = Size::Table(4 << 20);
const CRAMPED: Size = Size::Table(2 << 10);

fn engine(game: Checkers, size: Size, options: EngineOptions) -> HeapEngine<Checkers> {
    plybound_host::engine(game, size, options).unwrap()
}

/// The truth about all that can follow `fen`, and `count` positions from random games from there.
fn ending(fen: &str, count: usize) -> (Oracle<Checkers>, Vec<Checkers>) {
    let root = Checkers::parse(fen).unwrap();
    let mut random = Random::new(5);
    let walk = || {
        (0..random.below(60)).try_fold(root, |game, _| {
            let moves = legal_moves(&game);
            let next = after(&game, moves[random.below(moves.len() as u32) as usize]);
            next.outcome().is_none().then_some(next)
        })
    };
    (Oracle::new(&root), std::iter::repeat_with(walk).flatten().take(count).collect())
}

/// Checks every claim of every driver, and that with room each finds what it is meant to.
fn check_engine(oracle: &Oracle<Checkers>, game: Checkers, budget: u64) {
    let truth = oracle.score(&game);
    assert!(game.score_bounds().contains(&truth), "{game}");
    for (driver, size) in
        DRIVERS.into_iter().flat_map(|driver| [(driver, ROOMY), (driver, CRAMPED)])
    {
        let seeks = truth > Score::DRAW || truth < Score::DRAW && driver != Driver::ProveWin;
        let must_prove = seeks && size == ROOMY;
        let nodes = if must_prove { budget } else { 10_000 };
        let mut engine = engine(game, size, EngineOptions::new(driver).nodes(nodes));
        finish(&mut engine);
        let choice = engine.choice();
        let context = format!("{game} is {truth}: {driver:?} in {size:?} gives {choice:?}");
        let achieved = oracle.score_of_move(&game, choice.best_move.unwrap());
        if let Some(verdict) = choice.answer.proved() {
            assert_eq!(verdict, verdict_of(truth), "{context}");
            assert_eq!(verdict, verdict_of(achieved), "{context}");
        }
        if must_prove || choice.plies.is_some() {
            assert_eq!((choice.plies, achieved), (truth.plies(), truth), "{context}");
        }
    }
}

/// Checks every claim of every method, and that with room the kept bracket proves wins and losses.
fn check_solver(oracle: &Oracle<Checkers>, game: Checkers, budget: u64) {
    let truth = oracle.verdict(&game);
    let window = Method::Window { declines: horizon::one_sided };
    for (method, keep, size) in [
        (Method::Bracket, true, ROOMY),
        (Method::Bracket, true, CRAMPED),
        (Method::Bracket, false, ROOMY),
        (window, true, ROOMY),
        (Method::Cut { depth: 9, guess: horizon::count }, false, ROOMY),
        (Method::Exact, false, ROOMY),
    ] {
        let must_prove = truth != Verdict::Draw
            && matches!((method, keep, size), (Method::Bracket, true, ROOMY));
        let nodes = if must_prove { budget } else { 10_000 };
        let options = SolverOptions::new(method).keep(keep).nodes(nodes);
        let mut solver = plybound_host::solver(game, size, options).unwrap();
        finish(&mut solver);
        let solution = solver.solution();
        let context = format!("{game} is a {truth}: {options:?} in {size:?} gives {solution:?}");
        if must_prove || solution.answer.proved().is_some() {
            assert_eq!(solution.answer, Answer::Proved(truth), "{context}");
            assert_eq!(
                oracle.verdict_of_move(&game, solution.best_move.unwrap()),
                truth,
                "{context}"
            );
        }
    }
}

fn check_ending(fen: &str, count: usize, budget: u64) {
    let (oracle, positions) = ending(fen, count);
    for verdict in [Verdict::Win, Verdict::Draw, Verdict::Loss] {
        assert!(positions.iter().any(|game| oracle.verdict(game) == verdict), "no {verdict}");
    }
    for game in positions {
        check_engine(&oracle, game, budget);
        check_solver(&oracle, game, budget);
    }
}

#[test]
fn one_piece_against_one_matches_retrograde_analysis() {
    check_ending("B:W30:B3", 40, 1_000_000);
}

#[test]
fn two_pieces_against_one_match_retrograde_analysis() {
    check_ending("B:W30:B2,3", 20, 20_000_000);
}

#[test]
#[ignore = "takes a minute"]
fn many_more_endings_match_retrograde_analysis() {
    check_ending("W:W30,31:B3", 60, 50_000_000);
    check_ending("B:WK30,K31:BK2,K3", 30, 50_000_000);
}

/// The plies that an engine, keeping its table, takes to beat `defend`; `None` if it fails to.
fn play_out(
    start: Checkers,
    options: EngineOptions,
    mut defend: impl FnMut(&Checkers) -> <Checkers as Game>::Move,
) -> Option<usize> {
    let mut engine = engine(start, Size::Memory(64 << 10), options);
    for ply in 0..150 {
        let game = *engine.game();
        if game.outcome().is_some() {
            return (game.mover() != start.mover()).then_some(ply);
        }
        let mv = if game.mover() == start.mover() {
            finish(&mut engine);
            engine.choice().best_move.unwrap()
        } else {
            defend(&game)
        };
        engine.play(mv).unwrap();
    }
    None
}

#[test]
fn two_pieces_beat_one_that_defends_perfectly() {
    let (oracle, positions) = ending("W:W30,31:BK5", 400);
    let hard = positions
        .iter()
        .filter(|game| (Score::SLOW_WIN..Score::win_in(21)).contains(&oracle.score(game)));
    let hard: Vec<_> = hard.take(30).collect();
    assert_eq!(hard.len(), 30);
    for (&start, driver) in hard.into_iter().zip(DRIVERS[..3].iter().cycle()) {
        let plies = play_out(start, EngineOptions::new(*driver).nodes(3_000), |game| {
            legal_moves(game).into_iter().max_by_key(|&mv| oracle.score_of_move(game, mv)).unwrap()
        });
        assert!(plies.is_some_and(|plies| plies <= 80), "{start} by {driver:?}: {plies:?}");
    }
}

#[test]
fn from_level_7_two_kings_beat_one() {
    let start = Checkers::parse("W:WK29,K30:BK1").unwrap();
    let oracle = Oracle::new(&start);
    for (level, seed) in (7..=10).flat_map(|level| (0..4).map(move |seed| (level, seed))) {
        let options = EngineOptions::default().level(Level::new(level).unwrap()).seed(seed);
        let plies = play_out(start, options.nodes(20_000), |game| {
            legal_moves(game).into_iter().max_by_key(|&mv| oracle.score_of_move(game, mv)).unwrap()
        });
        assert!(plies.is_some_and(|plies| plies <= 60), "level {level}, seed {seed}: {plies:?}");
    }
}

#[test]
fn three_kings_beat_two_in_the_double_corners() {
    let options = EngineOptions::default().nodes(30_000);
    for fen in ["W:WK29,K30,K21:BK1,K32", "W:WK29,K30,K31:BK1,K5", "B:WK28,K32:BK2,K3,K4"] {
        let plies = play_out(Checkers::parse(fen).unwrap(), options, |game| {
            let mut defender = engine(*game, ROOMY, options);
            finish(&mut defender);
            defender.choice().best_move.unwrap()
        });
        assert!(plies.is_some(), "{fen}");
    }
}

#[test]
fn the_puzzle_is_a_win_in_27_within_300_000_positions() {
    let puzzle = Checkers::parse("W:WK15,K18,K19:B3,8,12,17,20,21,25,28,K29,K30,K31,K32").unwrap();
    for memory in [64 << 20, 64 << 10] {
        let options = EngineOptions::new(Driver::ProveWin).nodes(300_000);
        let mut engine = engine(puzzle, Size::Memory(memory), options);
        finish(&mut engine);
        let choice = engine.choice();
        assert_eq!((choice.answer, choice.plies), (Answer::Proved(Verdict::Win), Some(27)));
        assert_eq!(choice.stats.entry_bytes, 16);
        assert!(["19-24", "18-22"].contains(&&*choice.best_move.unwrap().to_string()));

        if memory == 64 << 20 {
            let mut line = Vec::new();
            engine.variation(|game, mv| line.push(after(game, mv)));
            assert_eq!((line.len(), line[line.len() - 1].outcome()), (27, Some(Verdict::Loss)));
        }
    }
}
