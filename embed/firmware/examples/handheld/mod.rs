//! What the `share_` examples have in common. Each plays one game of Reversi against itself, four plies
//! deep, so the difference between two images is the difference between their searches.

#[path = "../probe/gauges.rs"]
#[allow(dead_code, reason = "the stack of a recursive search is of no interest")]
mod gauges;

use core::hint::black_box;

use firmware::{print, print_number};
use plybound::{
    Game, Limits, Player, Verdict,
    games::reversi::{Move, Reversi, Undo},
};

pub const DEPTH: u8 = 4;

/// Reversi as a user would bring it: its rules and an evaluation.
#[derive(Clone, Copy)]
pub struct Handheld<const LEARNS: bool = false>(Reversi);

impl<const LEARNS: bool> Handheld<LEARNS> {
    pub fn start() -> Self {
        black_box(Self(Reversi::START))
    }
}

impl<const LEARNS: bool> Game for Handheld<LEARNS> {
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
        self.0.move_index(mv)
    }

    fn wants_learning(&self) -> bool {
        LEARNS
    }

    fn evaluate(&self) -> i32 {
        self.0.evaluate()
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

/// The `main` of an example that plays with an `Engine` and so many words of table.
#[allow(unused_macros, reason = "the baseline has no engine")]
macro_rules! with_engine {
    ($game:ty, $words:expr) => {
        use core::mem::MaybeUninit;

        use plybound::{Driver, Engine, EngineMemory, EngineOptions};

        type Memory = EngineMemory<$game, $words, 8, 160>;

        #[inline(never)]
        fn start() -> &'static mut Engine<$game, &'static mut Memory> {
            const OPTIONS: EngineOptions =
                EngineOptions::new(Driver::Full).max_depth(handheld::DEPTH);
            static mut MEMORY: Memory = Memory::new();
            static mut ENGINE: MaybeUninit<Engine<$game, &mut Memory>> = MaybeUninit::uninit();
            // SAFETY: this runs once, and nothing else can name either.
            let (memory, engine) = unsafe {
                ((&raw mut MEMORY).as_mut_unchecked(), (&raw mut ENGINE).as_mut_unchecked())
            };
            engine.write(Engine::new(<$game>::start(), memory, OPTIONS))
        }

        #[firmware::entry]
        fn main() -> ! {
            let engine = start();
            handheld::play_out(|| {
                let choice = engine.run();
                engine.play(choice.best_move?).ok()?;
                Some(choice.stats.nodes as u32)
            })
        }
    };
}
#[allow(unused_imports, reason = "the baseline has no engine")]
pub(crate) use with_engine;
