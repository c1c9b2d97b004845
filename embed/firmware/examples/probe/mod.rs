//! Runs searches in slices and prints what `embed/check` needs, a line for each run: the command
//! that makes the same search on the host, what was found, and what it cost.
#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "each example links one search, to show its size"
)]

mod gauges;

use core::{hint::black_box, mem::MaybeUninit};

use firmware::{print, print_number};
pub use gauges::paint_stack;
use plybound::{
    Answer, Engine, EngineMemory, Game, Memory, MonteCarlo, MonteCarloMemory, PnMemory, PnSolver,
    Searcher, Slot, Solver, SolverMemory, Stats, Status, Verdict,
};

/// Each search runs a visit at a time, which finds the worst visit, and then in longer slices.
pub const SLICES: [u32; 2] = [1, 100];

/// A `static` of this type, for the `main` of an example to take once.
macro_rules! in_static {
    ($memory:ty) => {{
        static mut MEMORY: $memory = <$memory>::new();
        // SAFETY: `main` runs once, and nothing else can name `MEMORY`.
        unsafe { (&raw mut MEMORY).as_mut_unchecked() }
    }};
}
pub(crate) use in_static;

/// The instructions that the steps of one run took.
#[derive(Default)]
pub struct Cost {
    total: u64,
    worst_step: u32,
}

impl Cost {
    /// Steps a search to its end.
    #[inline(always)]
    pub fn finish(&mut self, mut step: impl FnMut() -> Status) {
        loop {
            let (status, instructions) = gauges::instructions(&mut step);
            self.total += u64::from(instructions);
            self.worst_step = self.worst_step.max(instructions);
            if !status.is_running() {
                return;
            }
        }
    }

    /// Ends a line.
    #[inline(never)]
    pub fn print(&self, slice: u32, nodes: u32) {
        // Scaled down to 32 bits, since a 64-bit division would add a kilobyte to the image.
        let (mut total, mut positions) = (self.total, nodes);
        while total > u32::MAX.into() {
            (total, positions) = (total / 2, positions / 2);
        }
        print_number(" nodes=", nodes);
        print_number(" slice=", slice);
        print_number(" mean=", (total as u32).checked_div(positions).unwrap_or(0));
        print_number(" worst=", self.worst_step);
        print_number(" stack=", gauges::stack_used());
        print("\n");
    }
}

/// A search and its memory, side by side in one `static`.
pub struct Rig<Search, Memory> {
    search: MaybeUninit<Search>,
    memory: Memory,
}

pub type SolverRig<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> = Rig<
    Solver<G, &'static mut SolverMemory<G, WORDS, FRAMES, MOVES>>,
    SolverMemory<G, WORDS, FRAMES, MOVES>,
>;

pub type EngineRig<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> = Rig<
    Engine<G, &'static mut EngineMemory<G, WORDS, FRAMES, MOVES>>,
    EngineMemory<G, WORDS, FRAMES, MOVES>,
>;

pub type PnRig<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> = Rig<
    PnSolver<G, &'static mut PnMemory<G, WORDS, FRAMES, MOVES>>,
    PnMemory<G, WORDS, FRAMES, MOVES>,
>;

pub type MonteCarloRig<G, const WORDS: usize, const FRAMES: usize, const MOVES: usize> = Rig<
    MonteCarlo<G, &'static mut MonteCarloMemory<G, WORDS, FRAMES, MOVES>>,
    MonteCarloMemory<G, WORDS, FRAMES, MOVES>,
>;

impl<Search, F, M, const WORDS: usize, const FRAMES: usize, const MOVES: usize>
    Rig<Search, Memory<F, M, WORDS, FRAMES, MOVES>>
where
    Self: 'static,
{
    pub const fn new() -> Self {
        Self { search: MaybeUninit::uninit(), memory: Memory::new() }
    }
}

impl<G: Game, S, const WORDS: usize, const FRAMES: usize, const MOVES: usize>
    Rig<S, Memory<S::Frame, G::Move, WORDS, FRAMES, MOVES>>
where
    S: Searcher<
            Game = G,
            Frame: 'static,
            Storage = &'static mut Memory<<S as Searcher>::Frame, G::Move, WORDS, FRAMES, MOVES>,
        > + 'static,
    G::Move: 'static,
{
    /// Out of line, so that what it puts on the stack is gone before the first step.
    #[inline(never)]
    pub fn start(&mut self, game: impl Fn() -> G, options: &S::Options) -> &mut S {
        // SAFETY: the memory is lent to `search` alone, which is reached only through `self`, and
        // is overwritten here without being read.
        let memory = unsafe { (&raw mut self.memory).as_mut_unchecked() };
        S::new_in(&mut self.search, set_up(game), memory, *options)
    }

    /// Makes a search in each length of slice, and prints a line for each.
    #[inline(always)]
    pub fn run(&mut self, command: &str, game: impl Fn() -> G, options: &S::Options) {
        for slice in SLICES {
            paint_stack();
            let search = self.start(&game, black_box(options));
            let mut cost = Cost::default();
            cost.finish(|| search.step(slice));
            let nodes = print_and_play(command, WORDS, search);
            cost.print(slice, nodes);
        }
    }
}

/// Hides the position from the optimiser, which could otherwise leave out code that others need.
#[inline(never)]
fn set_up<G>(game: impl Fn() -> G) -> G {
    black_box(game())
}

/// Returns the positions expanded.
#[inline(never)]
pub fn print_and_play<S: Searcher>(command: &str, words: usize, search: &mut S) -> u32 {
    let report = search.report();
    print_search::<S::Frame, S::Game>(command, words, report.answer, &report.stats);
    black_box(report.best_move);
    if let Some(margin) = report.margin.exact() {
        print_signed(" margin=", margin);
    }
    // A search that scores is there to play.
    if let Some(score) = report.score {
        print_signed(" score=", score.value());
        if report.best_move.is_none_or(|mv| search.play(mv).is_err()) {
            firmware::exit(1);
        }
    }
    report.stats.nodes as u32
}

fn print_signed(label: &str, number: i32) {
    print(label);
    print_number(if number < 0 { "-" } else { "" }, number.unsigned_abs());
}

fn print_search<Frame, G: Game>(command: &str, words: usize, answer: Answer, stats: &Stats) {
    print(command);
    print_number(" --table ", 8 * words as u32);
    print(match answer.verdict() {
        Some(Verdict::Win) => " | verdict=win",
        Some(Verdict::Draw) => " | verdict=draw",
        Some(Verdict::Loss) => " | verdict=loss",
        None => " | verdict=unknown",
    });
    print(if answer.proved().is_some() { " proved=true" } else { " proved=false" });
    print_number(" entry=", stats.entry_bytes as u32);
    print_number(" frame=", size_of::<Frame>() as u32);
    print_number(" slot=", size_of::<Slot<G::Move>>() as u32);
}
