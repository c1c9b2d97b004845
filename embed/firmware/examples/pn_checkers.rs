//! The proof-number search with checkers.
#![no_std]
#![no_main]

mod probe;

use plybound::{Notation, PnOptions, games::checkers::Checkers};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::PnRig<Checkers, 768, 48, 500>);
    let game = || Checkers::parse("W:WK15,K14:BK6").unwrap_or_else(|_| firmware::exit(1));
    let command = "solve checkers W:WK15,K14:BK6 --method pn --nodes 20000";
    rig.run(command, game, &PnOptions::new().nodes(20_000));
    firmware::exit(0)
}
