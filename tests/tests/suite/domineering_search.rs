//! Domineering's reference verdicts, counts and memory.

use plybound::games::domineering::contest::Board;
use plybound::{
    Game, Method, Notation, Plain, Random, Solution, Solver, SolverOptions, Verdict,
    games::domineering::{CompactStrips, Domineering, NoStrips, WideDomineering},
};
use plybound_bundled::Forecast;
use plybound_host::Size;
use plybound_tests::{after, legal_moves};

const LARGE: Size = Size::Memory(64 << 20);
const SMALL: Size = Size::Memory(12 << 10);

fn solve<G: Game>(game: G, size: Size) -> Solution<G::Move> {
    let mut solver = plybound_host::solver(game, size, SolverOptions::default()).unwrap();
    plybound_host::finish(&mut solver);
    solver.solution()
}

fn nodes<G: Notation>(position: &str, size: Size) -> u64 {
    let solution = solve(G::parse(position).ok().unwrap(), size);
    assert!(solution.answer.proved().is_some(), "{position}");
    solution.stats.nodes
}

fn check_table(table: &str, rows: usize, size: Size) {
    assert_eq!(table.lines().count(), rows + 1);
    for (position, expected) in table.lines().skip(1).map(|row| row.split_once(',').unwrap()) {
        let board = Domineering::<u128>::parse(position).unwrap();
        let answer = match board.narrow() {
            Some(narrow) => solve(narrow, size).answer,
            None => solve(board, size).answer,
        };
        let verdict = answer.proved().map(|verdict| verdict.to_string());
        assert_eq!(verdict.as_deref(), Some(expected), "{position}");
    }
}

#[test]
fn the_reference_boards_are_proved() {
    check_table(include_str!("../../data/domineering-boards.csv"), 98, LARGE);
}

#[test]
fn the_reference_positions_are_proved_in_much_memory_and_in_little() {
    for size in [LARGE, SMALL] {
        check_table(include_str!("../../data/domineering-positions.csv"), 600, size);
    }
}

#[test]
fn plain_counts_match_the_reference() {
    assert_eq!(nodes::<Plain<Domineering>>("4x5 L", LARGE), 234);
    assert_eq!(nodes::<Plain<Domineering>>("4x5 R", LARGE), 891);
}

#[test]
fn the_standard_board_stays_within_its_targets() {
    assert!(nodes::<Domineering>("8x8", Size::Table(48 << 20)) <= 250_000);
    assert!(nodes::<Domineering>("8x8", SMALL) <= 1_500_000);
    assert!(nodes::<Domineering>("6x6", Size::Memory(4 << 10)) <= 1_000);
}

#[test]
fn the_standard_board_leaves_8_kib_of_table_in_12() {
    let needs = Solver::<Domineering, ()>::needs(<Domineering>::new(8, 8).unwrap().limits());
    assert!(needs.table_words(12 << 10) >= Some(1024));
}

#[test]
fn counts_depend_on_neither_the_table_of_strips_nor_the_bitboard() {
    for position in ["7x7 L", "6x6 R", "5x9 L", "4x11 L", "2x15 R"] {
        let flat = nodes::<Domineering>(position, LARGE);
        assert_eq!(nodes::<Domineering<u64, CompactStrips>>(position, LARGE), flat, "{position}");
        assert_eq!(nodes::<Domineering<u128>>(position, LARGE), flat, "{position}");
    }
    for position in ["7x10 L", "10x7 L"] {
        let flat = nodes::<Domineering<u128>>(position, LARGE);
        assert_eq!(nodes::<Board>(position, LARGE), flat, "{position}");
    }
    assert!(
        nodes::<Domineering<u64, NoStrips>>("6x9 R", LARGE) > nodes::<Domineering>("6x9 R", LARGE)
    );
}

#[test]
fn a_root_that_the_bounds_call_won_gets_a_winning_move_at_once() {
    let mut roots = 0;
    for (rows, columns) in (1..=40).flat_map(|rows| (1..=128 / rows).map(move |n| (rows, n))) {
        let board = Domineering::<u128>::new(rows, columns).unwrap();
        if board.outcome().is_none() && board.bounds().verdict() == Some(Verdict::Win) {
            let options = SolverOptions::default().nodes(2_000);
            let mut solver = plybound_host::solver(board, Size::Table(1 << 16), options).unwrap();
            plybound_host::finish(&mut solver);
            let Solution { answer, best_move, .. } = solver.solution();
            assert_eq!(answer.proved(), Some(Verdict::Win), "{board}");
            let reply = solve(after(&board, best_move.unwrap()), Size::Table(1 << 16));
            assert_eq!(reply.answer.proved(), Some(Verdict::Loss), "{board}");
            roots += 1;
        }
    }
    assert!(roots > 100, "{roots}");
}

#[test]
fn the_forecast_on_a_large_board_changes_the_cost_alone() {
    let position = "........./####...##/.#.....#./.#.....#./........./.#......./.#......./\
                    .#.....##/.#....... R";
    let forecast = solve(Forecast::parse(position).unwrap(), LARGE);
    let blind = solve(Domineering::<u128>::parse(position).unwrap(), LARGE);
    assert_eq!([forecast.answer.proved(), blind.answer.proved()], [Some(Verdict::Win); 2]);
    assert!(2 * forecast.stats.nodes < blind.stats.nodes);
}

#[test]
fn every_method_agrees_with_the_rules_on_large_boards() {
    let (random, mut searched) = (&mut Random::new(5), 0);
    for case in 0..3000 {
        let mut board = Board::new(8 + case % 3, 9 + case % 2).unwrap();
        while board.outcome().is_none()
            && board.move_count() + board.waiting_move_count().unwrap() > 44
        {
            let moves = legal_moves(&board);
            board.play(moves[random.below(moves.len() as u32) as usize]);
        }
        if solve(Forecast::from(board), SMALL).stats.nodes < 20 {
            continue;
        }
        searched += 1;
        let truth = |board| solve(Plain(board), LARGE).answer.proved().unwrap();
        let expected = truth(board);
        let bracket = || SolverOptions::new(Method::Bracket);
        for options in [SolverOptions::default(), bracket(), bracket().keep(true)] {
            let size = Size::Table(8 << random.below(14));
            let mut solver = plybound_host::solver(Forecast::from(board), size, options).unwrap();
            plybound_host::finish(&mut solver);
            let Solution { answer, best_move, .. } = solver.solution();
            assert_eq!(answer.proved(), Some(expected), "{board}");
            if expected == Verdict::Win {
                assert_eq!(truth(after(&board, best_move.unwrap())), Verdict::Loss, "{board}");
            }
        }
        if searched == 25 {
            return;
        }
    }
    panic!("only {searched} positions needed a search");
}

#[test]
fn a_wide_board_searches_as_a_narrower_one_does() {
    for position in ["7x7 L", "3x30 R", "1x128 L"] {
        let narrow = nodes::<Domineering<u128>>(position, LARGE);
        assert_eq!(nodes::<WideDomineering>(position, LARGE), narrow, "{position}");
    }
}
