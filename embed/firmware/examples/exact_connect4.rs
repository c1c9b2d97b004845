//! The exact search with Connect Four.
#![no_std]
#![no_main]

mod probe;

use plybound::{Game, SolverOptions, games::connect4::Connect4};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::SolverRig<Connect4, 1024, 42, { 42 * 7 }>);
    let game = || {
        let mut game = Connect4::START;
        for digit in b"4444433335" {
            game.play(digit - b'1');
        }
        game
    };
    rig.run("solve connect4 4444433335", game, &SolverOptions::default());
    firmware::exit(0)
}
