//! The exact margin of a Reversi ending.
#![no_std]
#![no_main]

mod probe;

use plybound::{
    Driver, EngineOptions,
    games::reversi::{CompactReversi, Reversi},
};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<CompactReversi, 1024, 24, 90>);
    let board = || Reversi::new(core::hint::black_box(4)).unwrap_or_default().into();
    rig.run("solve reversi 4x4 --margin", board, &EngineOptions::new(Driver::Margin));
    firmware::exit(0)
}
