//! The scored search with checkers, in fewer frames than the host uses.
#![no_std]
#![no_main]

mod probe;

use plybound::{Driver, EngineOptions, games::checkers::Checkers};

const CASES: [(&str, EngineOptions); 2] = [
    ("best checkers start --driver full --depth 4", EngineOptions::new(Driver::Full).max_depth(4)),
    (
        "best checkers start --driver aspiration --nodes 20000",
        EngineOptions::new(Driver::Aspiration).nodes(20_000),
    ),
];

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<Checkers, 1024, 48, 300>);
    for (command, options) in &CASES {
        rig.run(command, Checkers::new, options);
    }
    firmware::exit(0)
}
