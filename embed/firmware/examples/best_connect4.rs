//! The scored search with Connect Four.
#![no_std]
#![no_main]

mod probe;

use plybound::{Driver, EngineOptions, Level, games::connect4::Connect4};

const CASES: [(&str, EngineOptions); 3] = [
    ("best connect4 start --driver mtdf --depth 6", EngineOptions::new(Driver::Mtdf).max_depth(6)),
    (
        "best connect4 start --driver full --nodes 20000",
        EngineOptions::new(Driver::Full).nodes(20_000),
    ),
    (
        "best connect4 start --driver full --level 5 --seed 7",
        EngineOptions::new(Driver::Full).level(Level::new(5).unwrap()).seed(7),
    ),
];

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<Connect4, 1024, 42, { 42 * 7 }>);
    for (command, options) in &CASES {
        rig.run(command, Connect4::default, options);
    }
    firmware::exit(0)
}
