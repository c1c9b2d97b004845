//! What the `share_` examples have in common. Each plays one game of Reversi against itself, so the
//! difference between two images is the difference between their searches.
#![allow(dead_code, unused_imports, unused_macros, reason = "each example has one search, or none")]

#[path = "../probe/gauges.rs"]
mod gauges;

use core::hint::black_box;

use firmware::{print, print_number};
use plybound::{
    Game, Limits, Player, Verdict,
    games::reversi::{Move, Reversi, Undo},
};

pub const DEPTH: u8 = 4;

/// What a game gives beyond its rules. Each includes those before it.
pub const NOTHING: u8 = 0;
pub const MOVE_INDEX: u8 = 1;
pub const EVALUATION: u8 = 2;
pub const LEARNING: u8 = 3;

/// Reversi as a user would bring it.
#[derive(Clone, Copy)]
pub struct Handheld<const GIVES: u8 = EVALUATION>(Reversi);

impl<const GIVES: u8> Handheld<GIVES> {
    pub fn start() -> Self {
        black_box(Self(Reversi::START))
    }
}

impl<const GIVES: u8> Game for Handheld<GIVES> {
    type Move = Move;
    type Undo = Undo;
    type Key = [u64; 2];

    fn mover(&self) -> Player {
        self.0.mover()
    }

    fn moves(&self, add: impl FnMut(Move)) {
        self.0.moves(add);
    }

    fn play(&mut self, mv: Move) -> Undo {
        self.0.play(mv)
    }

    fn undo(&mut self, mv: Move, undo: Undo) {
        self.0.undo(mv, undo);
    }

    fn outcome(&self) -> Option<Verdict> {
        self.0.outcome()
    }

    fn key(&self) -> [u64; 2] {
        self.0.key()
    }

    fn limits(&self) -> Limits {
        Reversi::LIMITS
    }

    fn move_index(&self, mv: Move) -> Option<u32> {
        if GIVES >= MOVE_INDEX { self.0.move_index(mv) } else { None }
    }

    fn wants_learning(&self) -> bool {
        GIVES >= LEARNING
    }

    fn evaluate(&self) -> i32 {
        if GIVES >= EVALUATION { self.0.evaluate() } else { 0 }
    }
}

/// Calls `turn` until the game is over, and prints what a position cost. It makes a move, and returns
/// the positions that it searched.
#[inline(always)]
pub fn play_out(mut turn: impl FnMut() -> Option<u32>) -> ! {
    let (mut positions, mut instructions) = (0u32, 0u32);
    gauges::paint_stack();
    while let (Some(searched), spent) = gauges::instructions(&mut turn) {
        (positions, instructions) = (positions + searched, instructions + spent);
    }
    print_number("", positions);
    print_number(" ", instructions.checked_div(positions).unwrap_or(0));
    print_number(" ", gauges::stack_used());
    print("\n");
    firmware::exit(0)
}

/// The `main` of an example that plays with this search.
macro_rules! with_search {
    ($search:ident<$game:ty, $memory:ty>, $options:expr) => {
        use core::mem::MaybeUninit;

        type Search = plybound::$search<$game, &'static mut $memory>;

        #[inline(never)]
        fn start() -> &'static mut Search {
            static mut MEMORY: $memory = <$memory>::new();
            static mut SEARCH: MaybeUninit<Search> = MaybeUninit::uninit();
            // SAFETY: this runs once, and nothing else can name either.
            let (memory, search) = unsafe {
                ((&raw mut MEMORY).as_mut_unchecked(), (&raw mut SEARCH).as_mut_unchecked())
            };
            search.write(Search::new(<$game>::start(), memory, const { $options }))
        }

        #[firmware::entry]
        fn main() -> ! {
            let search = start();
            handheld::play_out(|| {
                let choice = search.run();
                search.play(choice.best_move?).ok()?;
                Some(choice.stats.nodes as u32)
            })
        }
    };
}

/// With an `Engine` and so many words of table.
macro_rules! with_engine {
    ($game:ty, $words:expr) => {
        handheld::with_search!(
            Engine<$game, plybound::EngineMemory<$game, $words, 8, 160>>,
            plybound::EngineOptions::new(plybound::Driver::Full).max_depth(handheld::DEPTH)
        );
    };
}

/// With a `MonteCarlo` in 8 KiB.
macro_rules! with_monte_carlo {
    ($game:ty) => {
        use plybound::{MonteCarlo, MonteCarloMemory, MonteCarloOptions, Needs, games::reversi::Reversi};

        const NEEDS: Needs = MonteCarlo::<$game, ()>::needs(Reversi::LIMITS);
        const WORDS: usize = NEEDS.table_words(8 * 1024).unwrap();
        type Memory = MonteCarloMemory<$game, WORDS, { NEEDS.frames }, { NEEDS.move_slots(WORDS) }>;

        handheld::with_search!(MonteCarlo<$game, Memory>, MonteCarloOptions::new().nodes(1_000));
    };
}
pub(crate) use {with_engine, with_monte_carlo, with_search};
