//! The scored search with Reversi, in fewer frames than the host uses.
#![no_std]
#![no_main]

mod probe;

use plybound::{Driver, EngineOptions, games::reversi::CompactReversi};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<CompactReversi, 1024, 24, 400>);
    let options = EngineOptions::new(Driver::Aspiration).nodes(10_000);
    rig.run(
        "best reversi start --driver aspiration --nodes 10000 --frames 24 --move-slots 400",
        CompactReversi::default,
        &options,
    );
    firmware::exit(0)
}
