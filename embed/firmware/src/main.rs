//! Plays a game against itself from a main loop, searching a little on each turn of the loop.
#![no_std]
#![no_main]

mod board;

use core::mem::MaybeUninit;

use board::{entry, exit, print, print_number};
use firmware::{Memory, Nim, OPTIONS};
use plybound::{Answer, Engine, Verdict};

/// The work done between two looks at the buttons and the display.
const VISITS_PER_FRAME: u32 = 20;

type Opponent = Engine<Nim, &'static mut Memory>;

/// Sets the engine up in a `static`.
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
    Engine::new_in(engine, Nim::START, memory, OPTIONS)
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
