//! Plays a game against itself from a main loop, searching a little on each turn of the loop.
#![no_std]
#![no_main]

mod nim;

use core::mem::MaybeUninit;

use firmware::{entry, exit, print, print_number};
use nim::Nim;
use plybound::{Answer, Driver, Engine, EngineMemory, EngineOptions, Level, Needs, Verdict};

/// 8 KiB of table. Any size gives the same proofs; a larger one gives them sooner.
const TABLE_WORDS: usize = 1024;
/// The work done between two looks at the buttons and the display.
const VISITS_PER_FRAME: u32 = 20;
const OPTIONS: EngineOptions = EngineOptions::new(Driver::Full).level(Level::FULL).nodes(50_000);
const NEEDS: Needs = Engine::<Nim, ()>::needs(Nim::LIMITS, &OPTIONS);

type Memory = EngineMemory<Nim, TABLE_WORDS, { NEEDS.frames }, { NEEDS.moves }>;
type Opponent = Engine<Nim, &'static mut Memory>;

/// Sets the engine up in a `static`. Out of line, so that the copies made on the way are off the
/// stack before the search begins.
///
/// # Safety
/// Call it only once.
#[inline(never)]
unsafe fn start() -> &'static mut Opponent {
    static mut MEMORY: Memory = Memory::new();
    static mut ENGINE: MaybeUninit<Opponent> = MaybeUninit::uninit();
    // SAFETY: these are the only references ever made to either.
    let (memory, engine) =
        unsafe { ((&raw mut MEMORY).as_mut_unchecked(), (&raw mut ENGINE).as_mut_unchecked()) };
    engine.write(Engine::new(Nim::START, memory, OPTIONS))
}

#[entry]
fn main() -> ! {
    // SAFETY: `main` runs once.
    let engine = unsafe { start() };
    loop {
        // Read the buttons, refresh the display and feed the watchdog here.

        if engine.step(VISITS_PER_FRAME).is_running() {
            continue;
        }
        let choice = engine.choice();
        let Some(take) = choice.best_move else {
            print("game over\n");
            exit(0);
        };
        print_number("take ", take.counters.into());
        print_number(" from heap ", take.heap.into());
        print(match choice.answer {
            Answer::Proved(Verdict::Win) => ": a proved win\n",
            Answer::Proved(_) => ": proved not to win\n",
            _ => ": a guess\n",
        });
        // A person's move goes in the same way, and is refused if it is not legal.
        if engine.play(take).is_err() {
            exit(1);
        }
    }
}
