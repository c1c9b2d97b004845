//! An opponent that thinks in one task while another keeps the display going.
#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m as _; // For its critical section.
use embassy_executor::Spawner;
use embassy_futures::yield_now;
use plybound::{Engine, EngineMemory, EngineOptions, games::connect4::Connect4};
use semihosting::{println, process::exit};
use static_cell::ConstStaticCell;

/// The work that the search does before it lets other tasks run.
const VISITS_PER_TURN: u32 = 8;

static MEMORY: ConstStaticCell<EngineMemory<Connect4, 512, 42, 294>> =
    ConstStaticCell::new(EngineMemory::new());
static FRAMES_DRAWN: AtomicU32 = AtomicU32::new(0);

#[embassy_executor::task]
async fn display() {
    loop {
        // Scan the LEDs and read the buttons here, and wait on a timer instead of yielding.
        FRAMES_DRAWN.store(FRAMES_DRAWN.load(Relaxed) + 1, Relaxed);
        yield_now().await;
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    spawner.must_spawn(display());
    let options = EngineOptions::default().max_depth(7);
    let mut engine = Engine::new(Connect4::START, MEMORY.take(), options);
    while engine.step(VISITS_PER_TURN).is_running() {
        yield_now().await;
    }
    let Some(column) = engine.choice().best_move else { exit(1) };
    println!("move {} after {} frames", column + 1, FRAMES_DRAWN.load(Relaxed));
    exit(0)
}
