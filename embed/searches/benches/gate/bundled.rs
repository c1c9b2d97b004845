//! The solvers and the engine, with the bundled games and all that those know.

use core::hint::black_box;

use plybound::{
    Answer, Driver, Engine, EngineMemory, EngineOptions, Game, Level, Method, Notation, Player,
    PnMemory, PnOptions, PnSolver, Searcher, Solver, SolverMemory, SolverOptions, Verdict,
    book::Book,
    endgame::{Table, WithTables},
    games::{
        checkers::Checkers,
        connect4::Connect4,
        domineering::{CompactStrips, Domineering, ShortStrips},
        reversi::{CompactReversi, Reversi},
    },
    horizon,
    sum::{SumMemory, SumOptions, SumSolver},
    weights::{Evaluator, Weights, WithWeights, memory_words},
};
use plybound_gate::{Gauge, start};

type Board = Domineering<u64, CompactStrips>;

const FULL: EngineOptions = EngineOptions::new(Driver::Full);
const LEVEL_5: EngineOptions = FULL.level(Level::new(5).unwrap()).seed(7);

/// A `&'static mut` to a value in a `static`, for a check to take once.
macro_rules! lasting {
    ($type:ty, $value:expr) => {{
        static mut PLACE: core::mem::MaybeUninit<$type> = core::mem::MaybeUninit::uninit();
        let value = $value;
        // SAFETY: nothing else can name `PLACE`, and any search that had it before is no longer used.
        unsafe { (&raw mut PLACE).as_mut_unchecked() }.write(value)
    }};
}

/// Out of line, so that the report is not on the stack beneath a step.
#[inline(never)]
fn answer(gauge: &mut Gauge, search: &impl Searcher) -> Answer {
    let report = search.report();
    gauge.count(report.stats.nodes);
    black_box(report.best_move);
    report.answer
}

#[inline(always)]
fn prove(gauge: &mut Gauge, search: &mut impl Searcher, expected: Answer) {
    gauge.step_to_the_end(|| search.step(1));
    let answer = answer(gauge, search);
    gauge.expect(answer == expected);
}

/// For a position that cannot be refused, with no `unwrap` that could panic.
#[inline(always)]
fn valid<T, E>(position: Result<T, E>) -> T {
    let mut position = position.ok();
    loop {
        if let Some(position) = position.take() {
            return position;
        }
    }
}

/// The size is hidden from the optimiser, so that the code for every board is there.
fn board(side: u32) -> Board {
    valid(Board::new(black_box(side), black_box(side)))
}

pub fn exact_domineering(gauge: &mut Gauge) {
    type Memory = SolverMemory<Board, 1536, 24, 520>;
    let solver = start!(gauge, Solver<Board, Memory>, board(7), SolverOptions::default());
    prove(gauge, solver, Answer::Proved(Verdict::Win));
}

pub fn standard_domineering(gauge: &mut Gauge) {
    type Board = Domineering<u64, ShortStrips>;
    type Memory = SolverMemory<Board, 1408, 32, 900>;
    let solver =
        start!(gauge, Solver<Board, Memory>, valid(Board::new(8, 8)), SolverOptions::default());
    prove(gauge, solver, Answer::Proved(Verdict::Win));
}

pub fn horizon_domineering(gauge: &mut Gauge) {
    type Memory = SolverMemory<Board, 1536, 18, 300>;
    const CUT: SolverOptions<Board> =
        SolverOptions::new(Method::Cut { depth: 4, guess: horizon::count });
    const PROOFS: [SolverOptions<Board>; 3] = [
        SolverOptions::new(Method::Bracket),
        SolverOptions::new(Method::Window { declines: horizon::one_sided }),
        SolverOptions::new(Method::Window { declines: horizon::symmetric }).keep(true),
    ];
    let solver = start!(gauge, Solver<Board, Memory>, board(6), CUT);
    gauge.step_to_the_end(|| solver.step(1));
    answer(gauge, solver);
    for options in &PROOFS {
        restart(gauge, solver, options);
        prove(gauge, solver, Answer::Proved(Verdict::Win));
    }
}

#[inline(never)]
fn restart<S: Searcher>(gauge: &mut Gauge, search: &mut S, options: &S::Options) {
    gauge.start(|| search.restart(*options));
}

pub fn best_domineering(gauge: &mut Gauge) {
    type Memory = EngineMemory<Board, 1024, 32, 900>;
    let engine = start!(gauge, Engine<Board, Memory>, board(8), FULL.nodes(2_000));
    gauge.play(engine, 1);
}

pub fn sum_domineering(gauge: &mut Gauge) {
    type Memory = SumMemory<Board, 768, 32, 600>;
    let long = valid(Board::new(black_box(2), black_box(13)));
    let solver = start!(gauge, SumSolver<Board, Memory>, long, SumOptions::new());
    prove(gauge, solver, Answer::Proved(Verdict::Loss));
}

pub fn exact_connect4(gauge: &mut Gauge) {
    type Memory = SolverMemory<Connect4, 1024, 42, { 42 * 7 }>;
    let position = || {
        let mut game = Connect4::START;
        for digit in b"4444433335" {
            game.play(digit - b'1');
        }
        game
    };
    let solver = start!(gauge, Solver<Connect4, Memory>, position(), SolverOptions::default());
    prove(gauge, solver, Answer::Proved(Verdict::Win));
}

/// With options that are known only at run time, so that it holds the code for them all.
pub fn best_connect4(gauge: &mut Gauge) {
    type Memory = EngineMemory<Connect4, 1024, 42, { 42 * 7 }>;
    let engine = start!(gauge, Engine<Connect4, Memory>, Connect4::START, FULL.nodes(20_000));
    gauge.play(engine, 1);
    for options in &[EngineOptions::new(Driver::Mtdf).max_depth(6), LEVEL_5] {
        restart(gauge, engine, black_box(options));
        gauge.play(engine, 1);
    }
}

/// The weights lie in flash. `plybound train connect4` writes them.
pub fn weights_connect4(gauge: &mut Gauge) {
    const FILE: &[u8] = include_bytes!("../../../../tests/data/weights/v1/connect4.weights");
    type Learned = WithWeights<Connect4, Evaluator<&'static [u8], &'static mut [u64]>>;
    type Memory = EngineMemory<Learned, 512, 42, { 42 * 7 }>;

    #[inline(never)]
    fn open() -> &'static Weights {
        lasting!(Weights, valid(Weights::new(FILE, Connect4::START)))
    }

    let weights = open();
    let position = || {
        let words = lasting!([u64; memory_words(FILE)], [0; _]);
        valid(WithWeights::new(Connect4::START, *weights, &mut words[..]))
    };
    let engine = start!(gauge, Engine<Learned, Memory>, position(), FULL.nodes(5_000));
    gauge.play(engine, 1);
    restart(gauge, engine, black_box(&LEVEL_5));
    gauge.play(engine, 1);
}

/// The first player wins from a book in flash, and then by the solver, against the longest defence.
pub fn book_connect4(gauge: &mut Gauge) {
    const FILE: &[u8] = include_bytes!("../../../../tests/data/books/v1/connect4.book");
    const DEFENCE: &[u8] = b"44425556232652661771";
    const WON: Answer = Answer::Proved(Verdict::Win);
    type Memory = SolverMemory<Connect4, 1024, 42, { 42 * 7 }>;

    #[inline(never)]
    fn open() -> &'static Book<Connect4> {
        lasting!(Book<Connect4>, valid(Book::new(FILE, Connect4::START)))
    }

    // Each is out of line, so that none is on the stack beneath another.
    #[inline(never)]
    fn look_up(gauge: &mut Gauge, book: &Book<Connect4>, game: &Connect4) -> Option<u8> {
        let found = gauge.start(|| book.choose(game, Level::FULL, 0))?;
        gauge.expect(found.answer == WON);
        Some(found.mv)
    }

    #[inline(never)]
    fn solve(gauge: &mut Gauge, solver: &mut impl Searcher<Game = Connect4>) -> Option<u8> {
        prove(gauge, solver, WON);
        solver.report().best_move
    }

    /// The solver may choose among its wins, and so fill the column that is `wanted`.
    #[inline(never)]
    fn defend(game: &Connect4, wanted: Option<u8>) -> Option<u8> {
        let mut chosen = None;
        game.moves(|mv| chosen = chosen.filter(|_| chosen == wanted).or(Some(mv)));
        chosen
    }

    #[inline(never)]
    fn play(solver: &mut impl Searcher<Game = Connect4>, game: &mut Connect4, mv: u8) -> bool {
        game.play(mv);
        solver.play(mv).is_ok() && game.outcome().is_none()
    }

    let (book, mut defence) = (open(), DEFENCE.iter().map(|digit| digit - b'1'));
    let solver = start!(gauge, Solver<Connect4, Memory>, Connect4::START, SolverOptions::default().nodes(2_000));
    let game = lasting!(Connect4, Connect4::START);
    while let Some(mv) = match game.mover() {
        Player::First => look_up(gauge, book, game).or_else(|| solve(gauge, solver)),
        Player::Second => defend(game, defence.next()),
    } && play(solver, game, mv)
    {}
    gauge.expect((game.mover(), game.outcome()) == (Player::Second, Some(Verdict::Loss)));
}

pub fn exact_checkers(gauge: &mut Gauge) {
    type Memory = SolverMemory<Checkers, 64, 100, 1068>;
    let solver = start!(gauge, Solver<Checkers, Memory>,
        Checkers::new(), SolverOptions::default().nodes(5_000));
    let answer = gauge.finish(solver).answer;
    gauge.expect(answer == Answer::Unknown);
}

pub fn best_checkers(gauge: &mut Gauge) {
    type Memory = EngineMemory<Checkers, 896, 48, 300>;
    let engine = start!(gauge, Engine<Checkers, Memory>,
        Checkers::new(), EngineOptions::default().nodes(1_000));
    gauge.play(engine, 30);
}

pub fn pn_checkers(gauge: &mut Gauge) {
    type Memory = PnMemory<Checkers, 768, 48, 500>;
    let position = || valid(Checkers::parse("W:WK15,K14:BK6"));
    let solver =
        start!(gauge, PnSolver<Checkers, Memory>, position(), PnOptions::new().nodes(20_000));
    prove(gauge, solver, Answer::Proved(Verdict::Win));
}

/// Four pieces come down to the tables of two and three, which lie in flash. `plybound tables checkers
/// --pieces 3` writes them.
pub fn tables_checkers(gauge: &mut Gauge) {
    static TWO: &[u8] = include_bytes!("../../../../tests/data/tables/v1/checkers-2.table");
    static THREE: &[u8] = include_bytes!("../../../../tests/data/tables/v1/checkers-3.table");
    type Tables = [Table<Checkers>; 2];
    type Known = WithTables<Checkers, &'static Tables>;
    type Memory = EngineMemory<Known, 128, 16, 160>;

    #[inline(never)]
    fn open() -> &'static Tables {
        lasting!(Tables, [valid(Table::new(TWO)), valid(Table::new(THREE))])
    }

    let tables = open();
    let position = || WithTables::new(valid(Checkers::parse("B:WK19,K32:BK10,K11")), tables);
    let engine = start!(gauge, Engine<Known, Memory>, position(), FULL.max_depth(4));
    gauge.play(engine, 12);
}

pub fn best_reversi(gauge: &mut Gauge) {
    type Memory = plybound::memory!(Engine<CompactReversi>, Reversi::LIMITS, 12 * 1024);
    let engine = start!(gauge, Engine<CompactReversi, Memory>,
        CompactReversi::default(), EngineOptions::default().nodes(10_000));
    gauge.play(engine, 1);
}

pub fn margin_reversi(gauge: &mut Gauge) {
    type Memory = EngineMemory<CompactReversi, 1024, 24, 90>;
    let position = || Reversi::new(black_box(4)).unwrap_or_default().into();
    let engine = start!(gauge, Engine<CompactReversi, Memory>,
        position(), EngineOptions::new(Driver::Margin));
    gauge.step_to_the_end(|| engine.step(1));
    let margin = engine.choice().margin.exact();
    gauge.expect(margin == Some(-10));
    answer(gauge, engine);

    // The searches that were begun on the way must leave nothing behind that a step would take up.
    while let Some(mv) = engine.choice().best_move
        && gauge.start(|| engine.play(mv).is_ok())
    {}
    gauge.step(|| engine.step(1));
    gauge.expect(engine.choice().margin.exact() == engine.game().margin());
}
