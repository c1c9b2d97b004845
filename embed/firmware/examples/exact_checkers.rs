//! The exact search with checkers, which a budget ends.
#![no_std]
#![no_main]

mod probe;

use plybound::{SolverOptions, games::checkers::Checkers};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::SolverRig<Checkers, 64, 100, 1068>);
    let options = SolverOptions::default().nodes(5_000);
    rig.run("solve checkers start --method exact --nodes 5000", Checkers::new, &options);
    firmware::exit(0)
}
