//! The scored search with Connect Four and, in flash, an evaluation that was learned by self-play.
#![no_std]
#![no_main]

mod probe;

use core::mem::MaybeUninit;

use plybound::{
    Driver, EngineOptions, Level,
    games::connect4::Connect4,
    weights::{Evaluator, Weights, WithWeights, memory_words},
};

/// `plybound train connect4` writes it.
const FILE: &[u8] = include_bytes!("../../../tests/data/weights/v1/connect4.weights");

type Learned = WithWeights<Connect4, Evaluator<&'static [u8], &'static mut [u64]>>;

/// The command for the host, and its options.
macro_rules! case {
    ($words:literal, $options:expr) => {
        (
            concat!(
                "best connect4 start --weights ../tests/data/weights/v1/connect4.weights --driver full ",
                $words
            ),
            $options,
        )
    };
}

const FULL: EngineOptions = EngineOptions::new(Driver::Full);
const CASES: [(&str, EngineOptions); 2] = [
    case!("--nodes 5000", FULL.nodes(5000)),
    case!("--level 5 --seed 7", FULL.level(Level::new(5).unwrap()).seed(7)),
];

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<Learned, 512, 42, { 42 * 7 }>);
    let weights = open();
    for (command, options) in &CASES {
        rig.run(command, || start(weights), options);
    }
    firmware::exit(0)
}

/// Checks the weights where they lie. Out of line, so that its stack is free again for the search.
#[inline(never)]
fn open() -> &'static Weights {
    static mut WEIGHTS: MaybeUninit<Weights> = MaybeUninit::uninit();
    let Ok(weights) = Weights::new(FILE, Connect4::START) else { firmware::exit(1) };
    // SAFETY: this runs once, and nothing else can name `WEIGHTS`.
    unsafe { (&raw mut WEIGHTS).as_mut_unchecked() }.write(weights)
}

fn start(weights: &Weights) -> Learned {
    static mut MEMORY: [u64; memory_words(FILE)] = [0; _];
    // SAFETY: nothing else can name `MEMORY`, and the rig never uses its last game again.
    let memory = unsafe { (&raw mut MEMORY).as_mut_unchecked() };
    WithWeights::new(Connect4::START, *weights, &mut memory[..])
        .unwrap_or_else(|_| firmware::exit(1))
}
