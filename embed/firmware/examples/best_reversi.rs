//! The scored search with Reversi, in fewer frames than the host uses.
#![no_std]
#![no_main]

mod probe;

use plybound::{Driver, EngineOptions, games::reversi::Reversi};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<Reversi, 1024, 24, 400>);
    let options = EngineOptions::new(Driver::Aspiration).nodes(10_000);
    rig.run(
        "best reversi start --driver aspiration --nodes 10000 --frames 24 --move-slots 400",
        Reversi::default,
        &options,
    );
    firmware::exit(0)
}
