//! The work that both the instruction counts and the timings measure.

mod race;
mod treadmill;

use std::hint::black_box;

use plybound::{
    Driver, EngineOptions, Game, Grid, Level, Method, MonteCarloOptions, Notation, Plain,
    PnOptions, Searcher, SolverOptions, Symmetry,
    games::{
        checkers::Checkers,
        connect4::{AnyConnect4, Connect4},
        domineering::Domineering,
        reversi::Reversi,
        territory::{PublicView, Territory},
    },
    horizon,
    selective::{Selective, Settings},
    sum::{Sum, SumOptions},
    weights::{Weights, WithWeights, memory_words},
};
use plybound_gate::{Work, choose, search};
use plybound_host::{GuidedSolver, MemoryError, Size};
use plybound_rules::{
    Breakthrough, Clobber, Hex, SixMethods,
    scores::{DotsAndBoxes, Kalah, Running},
};
use plybound_sums::{Position, rules};
use race::Race;
use treadmill::Treadmill;

const TABLE: Size = Size::Table(256 << 10);
const MIDDLEGAME: &str = "B:W18,19,21,23,24,26,29,30,31,32:B1,2,3,4,6,7,9,10,11,12";
/// A position with 15 empty squares.
const REVERSI_ENDING: &str = "X--X----XXXXXXX-OXXOOXOO-OXXXOOOXOXXXOOOXXOOXOOOX-XXXX-O--X-XO-- O";

/// Hands the name of every workload to a macro.
macro_rules! with_workloads {
    ($apply:ident) => {
        $apply! {
            exact_plain, cut_plain, bracket_plain, bracket_keep_plain, window_one_plain,
            window_sym_plain, exact_domineering, exact_domineering_wide, exact_domineering_forecast,
            exact_connect4,
            exact_connect4_any,
            bracket_keep_checkers, full_checkers, aspiration_checkers, mtdf_checkers,
            prove_win_checkers, level_checkers, aspiration_connect4, distance_connect4,
            distance_looked_up,
            aspiration_domineering, aspiration_reversi, margin_reversi, margin_dots,
            margin_kalah, pn_checkers,
            selective_territory, learning_hex, learning_in_context, learning_six_methods, learning_engine,
            pruning_checkers, pruning_breakthrough, monte_carlo_hex, tabletop_race,
            weights_connect4, sum_cram, sum_clobber, sum_domineering, guided_checkers,
            table_probe, table_store, table_evict, least_images,
            exact_domineering_avx2, exact_connect4_avx2, aspiration_checkers_avx2,
            margin_reversi_avx2
        }
    };
}
pub(crate) use with_workloads;

fn position<G: Notation>(text: &str) -> G {
    G::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn solve<G: Game + 'static>(game: G, size: Size, options: SolverOptions<G>) -> Work {
    search(plybound_host::solver(game, size, options))
}

/// The code that the command runs, which is compiled for AVX2 if the processor has it.
fn with_cpu_features(search: Result<impl Searcher + 'static, MemoryError>) -> Work {
    let mut search = search.expect("the table is small");
    Box::new(move || {
        plybound_host::finish(&mut search);
        search.report().stats.nodes
    })
}

fn plain(method: Method<Plain<Domineering>>, keep: bool) -> Work {
    solve(position("5x5"), TABLE, SolverOptions::new(method).keep(keep))
}

fn checkers(driver: Driver, depth: u8) -> Work {
    choose(position::<Checkers>(MIDDLEGAME), EngineOptions::new(driver).max_depth(depth))
}

pub fn exact_plain() -> Work {
    plain(Method::Exact, false)
}

pub fn cut_plain() -> Work {
    plain(Method::Cut { depth: 7, guess: horizon::count }, false)
}

pub fn bracket_plain() -> Work {
    plain(Method::Bracket, false)
}

pub fn bracket_keep_plain() -> Work {
    plain(Method::Bracket, true)
}

pub fn window_one_plain() -> Work {
    plain(Method::Window { declines: horizon::one_sided }, false)
}

pub fn window_sym_plain() -> Work {
    plain(Method::Window { declines: horizon::symmetric }, false)
}

pub fn exact_domineering() -> Work {
    solve(position::<Domineering>("8x8"), TABLE, SolverOptions::default())
}

pub fn exact_domineering_forecast() -> Work {
    let board = position::<plybound_bundled::Forecast>("9x9");
    solve(board, TABLE, SolverOptions::default().nodes(20_000))
}

pub fn exact_domineering_wide() -> Work {
    solve(position::<Domineering<u128>>("9x9"), TABLE, SolverOptions::default().nodes(20_000))
}

pub fn exact_connect4() -> Work {
    solve(position::<Connect4>("4444435555"), TABLE, SolverOptions::default())
}

pub fn exact_connect4_any() -> Work {
    solve(position::<AnyConnect4>("5x5"), TABLE, SolverOptions::default())
}

pub fn bracket_keep_checkers() -> Work {
    let options = SolverOptions::new(Method::Bracket).keep(true).max_depth(12);
    solve(position::<Checkers>(MIDDLEGAME), TABLE, options)
}

pub fn full_checkers() -> Work {
    checkers(Driver::Full, 10)
}

pub fn aspiration_checkers() -> Work {
    checkers(Driver::Aspiration, 10)
}

pub fn mtdf_checkers() -> Work {
    checkers(Driver::Mtdf, 10)
}

pub fn prove_win_checkers() -> Work {
    checkers(Driver::ProveWin, 13)
}

pub fn level_checkers() -> Work {
    let level = Level::new(7).expect("7 is a level");
    choose(position::<Checkers>(MIDDLEGAME), EngineOptions::default().level(level))
}

pub fn aspiration_connect4() -> Work {
    choose(Connect4::START, EngineOptions::new(Driver::Aspiration).max_depth(11))
}

pub fn distance_connect4() -> Work {
    choose(position::<Connect4>("727773131547"), EngineOptions::new(Driver::Distance))
}

/// With the table that enhanced transposition cut-offs need.
pub fn distance_looked_up() -> Work {
    let (game, options) =
        (position::<Connect4>("727773131547"), EngineOptions::new(Driver::Distance));
    search(plybound_host::engine(game, Size::Table(1 << 20), options))
}

pub fn aspiration_domineering() -> Work {
    choose(position::<Domineering>("8x8"), EngineOptions::new(Driver::Aspiration).max_depth(4))
}

pub fn aspiration_reversi() -> Work {
    choose(position::<Reversi>("f5d6c3d3c4"), EngineOptions::new(Driver::Aspiration).max_depth(7))
}

pub fn margin_reversi() -> Work {
    choose(position::<Reversi>(REVERSI_ENDING), EngineOptions::new(Driver::Margin))
}

/// With a scoreless key, and a tally of each move's cut-offs.
pub fn margin_dots() -> Work {
    choose(Running::new(DotsAndBoxes::new(2, 3)), EngineOptions::new(Driver::Margin))
}

/// With a scoreless key, in the game's own order.
pub fn margin_kalah() -> Work {
    choose(Running::new(Kalah::new(2)), EngineOptions::new(Driver::Margin))
}

pub fn pn_checkers() -> Work {
    let (game, options) = (position::<Checkers>(MIDDLEGAME), PnOptions::new().nodes(30_000));
    let mut solver = plybound_host::pn_solver(game, TABLE, options).expect("the table is small");
    Box::new(move || solver.run().stats.nodes)
}

pub fn guided_checkers() -> Work {
    let mut solver = GuidedSolver::new(position::<Checkers>(MIDDLEGAME), 4 << 20).max_nodes(30_000);
    Box::new(move || {
        while solver.step(u32::MAX).is_running() {}
        solver.nodes()
    })
}

fn by_parts<G: Sum + Notation + 'static>(text: &str) -> Work {
    search(plybound_host::sum_solver(position::<G>(text), TABLE, SumOptions::new().nimber(true)))
}

pub fn sum_cram() -> Work {
    by_parts::<Position<rules::Cram>>(".......|.......|....... Left")
}

pub fn sum_clobber() -> Work {
    by_parts::<Position<rules::Clobber>>("XOXOXOXOXOXOXO.OOXXOXOXXO.XOXXOOXO Left")
}

/// With cuts.
pub fn sum_domineering() -> Work {
    by_parts::<Domineering>("2x21 R")
}

pub fn exact_domineering_avx2() -> Work {
    let options = SolverOptions::default().nodes(20_000);
    with_cpu_features(plybound_host::solver(position::<Domineering>("8x8"), TABLE, options))
}

pub fn exact_connect4_avx2() -> Work {
    let game = position::<Connect4>("4444435555");
    with_cpu_features(plybound_host::solver(game, TABLE, SolverOptions::default()))
}

pub fn aspiration_checkers_avx2() -> Work {
    let options = EngineOptions::new(Driver::Aspiration).max_depth(10);
    with_cpu_features(plybound_host::engine(position::<Checkers>(MIDDLEGAME), TABLE, options))
}

pub fn margin_reversi_avx2() -> Work {
    let options = EngineOptions::new(Driver::Margin);
    with_cpu_features(plybound_host::engine(position::<Reversi>(REVERSI_ENDING), TABLE, options))
}

pub fn selective_territory() -> Work {
    let mut game = Territory::new(1);
    Box::new(move || {
        let (mut search, mut calls) = (Selective::<PublicView>::new(), 0);
        for turn in 0..20 {
            search.start(game.view(), Settings::SELECTIVE, turn).expect("the defaults are valid");
            let choice = search.run();
            calls += u64::from(choice.calls);
            game.play(choice.best.expect("the game lasts longer"));
        }
        calls
    })
}

pub fn learning_hex() -> Work {
    solve(Hex::new(4, 4), TABLE, SolverOptions::default())
}

/// With the table that restarts and the weights of context need.
pub fn learning_in_context() -> Work {
    solve(Hex::new(4, 4), Size::Table(8 << 20), SolverOptions::default())
}

pub fn learning_six_methods() -> Work {
    solve(SixMethods(Clobber::new(4, 4)), TABLE, SolverOptions::default())
}

pub fn learning_engine() -> Work {
    choose(Breakthrough::new(5, 4), EngineOptions::default().nodes(50_000))
}

pub fn pruning_checkers() -> Work {
    choose(position::<Checkers>(MIDDLEGAME), EngineOptions::default().nodes(50_000))
}

/// With an evaluation, noisy moves, a null move and a learned order.
pub fn pruning_breakthrough() -> Work {
    choose(plybound_games::Breakthrough::default(), EngineOptions::default().nodes(50_000))
}

/// In a tree that fills, and has to give up subtrees.
pub fn monte_carlo_hex() -> Work {
    let options = MonteCarloOptions::default().nodes(100_000);
    search(plybound_host::monte_carlo(Hex::new(5, 6), Size::Table(8 << 10), options))
}

pub fn tabletop_race() -> Work {
    let options = MonteCarloOptions::default().nodes(100_000);
    let search = plybound_host::tabletop_search::<Race>(Race::default(), TABLE, options);
    let mut search = search.expect("the table is small");
    Box::new(move || search.run().stats.nodes)
}

/// The weights have both patterns and a network.
pub fn weights_connect4() -> Work {
    const FILE: &[u8] = include_bytes!("../../../../tests/data/weights/v1/connect4.weights");
    let weights = Weights::new(FILE, Connect4::START).expect("the sample is whole");
    let game = WithWeights::new(Connect4::START, weights, [0; memory_words(FILE)]);
    choose(game.expect("the memory is enough"), EngineOptions::default().nodes(20_000))
}

/// All eight, of two colours on 8×8 squares.
pub fn least_images() -> Work {
    const BOARDS: u64 = 10_000;
    const GRID: Grid = Grid::new(8, 8).unwrap();
    Box::new(|| {
        for board in 0..BOARDS {
            black_box(GRID.least_image(black_box([board, !board]), Symmetry::All));
        }
        BOARDS
    })
}

/// Nearly every visit is a hit.
pub fn table_probe() -> Work {
    solve(Treadmill::new(4096), TABLE, SolverOptions::default())
}

/// Every visit misses and is stored, in a table that grows to take it.
pub fn table_store() -> Work {
    solve(Treadmill::new(u32::MAX), Size::Table(16 << 20), SolverOptions::default())
}

/// Every visit misses and evicts another entry.
pub fn table_evict() -> Work {
    solve(Treadmill::new(u32::MAX), Size::Table(16 << 10), SolverOptions::default())
}
