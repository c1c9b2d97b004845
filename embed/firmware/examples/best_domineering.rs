//! The scored search with Domineering.
#![no_std]
#![no_main]

mod probe;

use plybound::{
    Driver, EngineOptions,
    games::domineering::{CompactStrips, Domineering},
};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<Domineering<u64, CompactStrips>, 1024, 32, 900>);
    let board = || Domineering::new(8, 8).unwrap_or_else(|_| firmware::exit(1));
    let options = EngineOptions::new(Driver::Full).nodes(5_000);
    rig.run("best domineering 8x8 --driver full --nodes 5000", board, &options);
    firmware::exit(0)
}
