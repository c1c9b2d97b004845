//! Measures what threads are worth: `threads [N …]` solves each position on one thread and on each
//! N, by default 2 and 8. Wall-clock speed means something only on a quiet machine with N cores.

use std::time::Instant;

use cpu_time::ProcessTime;
use plybound::{
    Driver, EngineOptions, Game, Notation, Random, Report, Searcher, SolverOptions,
    games::{connect4::Connect4, reversi::Reversi},
};
use plybound_bundled::Forecast;
use plybound_host::{Heap, HeapEngine, HeapSolver, Size, legal_moves, team};
use plybound_rules::{Breakthrough, Col, Domineering, FourInARow, Quarto};

const SIZE: Size = Size::Memory(64 << 20);
const NINE_BY_NINE: &str =
    ".#......./.#...##../........./.......##/.#......./.#......./........./..##...#./.......#. L";

type Move<S> = <<S as Searcher>::Game as Game>::Move;

/// Speed by the wall clock, positions and processor time, each as a multiple of one thread's.
type Ratios = [f64; 3];

fn timed<M>(search: impl FnOnce() -> Report<M>) -> (Report<M>, f64, f64) {
    let (wall, processor) = (Instant::now(), ProcessTime::now());
    let report = search();
    (report, wall.elapsed().as_secs_f64(), processor.elapsed().as_secs_f64())
}

fn race<S: Searcher<Storage = Heap<<S as Searcher>::Frame, Move<S>>, Options: Sync>>(
    name: &str,
    game: impl Fn() -> S::Game + Sync,
    options: S::Options,
    teams: &[usize],
) -> Vec<Ratios> {
    let (one, wall, processor) = timed(|| {
        let heap = Heap::new(S::needs_for(game().limits(), &options), SIZE).expect("64 MiB");
        let mut search = S::new(game(), heap, options);
        plybound_host::finish(&mut search);
        search.report()
    });
    println!("{name}: {} positions in {wall:.2} s on one thread", one.stats.nodes);
    let ratios = |&threads: &usize| {
        let (many, its_wall, its_processor) =
            timed(|| team::run::<S>(&game, options, threads, SIZE, u64::MAX).expect("64 MiB"));
        assert_eq!((many.answer, many.margin), (one.answer, one.margin));
        let positions = many.stats.nodes as f64 / one.stats.nodes as f64;
        show(threads, [wall / its_wall, positions, its_processor / processor])
    };
    teams.iter().map(ratios).collect()
}

fn show(threads: usize, ratios @ [speed, positions, processor]: Ratios) -> Ratios {
    println!(
        "  {threads:2} threads: speed {speed:.2}, positions {positions:.2}, processor time {processor:.2}"
    );
    ratios
}

fn parsed<G: Notation>(text: &str) -> G {
    G::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// After 38 random moves.
fn ending() -> Reversi {
    let (mut game, mut random) = (parsed::<Reversi>("start"), Random::new(1));
    for _ in 0..38 {
        let moves = legal_moves(&game);
        game.play(moves[random.below(moves.len() as u32) as usize]);
    }
    game
}

fn main() {
    let threads = |word: String| word.parse().expect("a number of threads");
    let named: Vec<usize> = std::env::args().skip(1).map(threads).collect();
    let teams = if named.is_empty() { &[2, 8] } else { &named[..] };
    let (exact, margin) = (SolverOptions::default, EngineOptions::new(Driver::Margin));
    let bundled = [
        race::<HeapSolver<Connect4>>("Connect Four 4444", || parsed("4444"), exact(), teams),
        race::<HeapSolver<Forecast>>(
            "Domineering 9x9, six moves in",
            || parsed(NINE_BY_NINE),
            Default::default(),
            teams,
        ),
        race::<HeapEngine<Reversi>>("Reversi, 22 empty", ending, margin, teams),
    ];
    show_means(&bundled, teams);
    // The mover wins none of these. In a won position, luck in finding the move outweighs any threads.
    let quarto = Quarto::after(&[(1, 1), (14, 6), (7, 12), (8, 11), (4, 0)]);
    let by_rules = [
        race_by_rules("Breakthrough 7x3", Breakthrough::new(7, 3), teams),
        race_by_rules("Connect Four 5x6", FourInARow::with_gravity(5, 6), teams),
        race_by_rules("Col 5x6", Col::new(5, 6), teams),
        race_by_rules("Domineering 5x8", Domineering::new(5, 8), teams),
        race_by_rules("Quarto, 5 placed", quarto, teams),
    ];
    show_means(&by_rules, teams);
}

fn race_by_rules<G: Game + Copy + Sync>(name: &str, game: G, teams: &[usize]) -> Vec<Ratios> {
    race::<HeapSolver<G>>(name, || game, SolverOptions::default(), teams)
}

fn show_means(races: &[Vec<Ratios>], teams: &[usize]) {
    println!("geometric mean");
    for (index, &threads) in teams.iter().enumerate() {
        let product = |part: usize| races.iter().map(|race| race[index][part]).product::<f64>();
        show(threads, [0, 1, 2].map(|part| product(part).powf(1.0 / races.len() as f64)));
    }
}
