//! The exact search with tuned Domineering.
#![no_std]
#![no_main]

mod probe;

use plybound::{
    SolverOptions,
    games::domineering::{CompactStrips, Domineering},
};

type Board = Domineering<u64, CompactStrips>;

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::SolverRig<Board, 1536, 24, 520>);
    for &(command, side) in &[("solve domineering 6x6", 6), ("solve domineering 7x7", 7)] {
        let board = || Board::new(side, side).unwrap_or_else(|_| firmware::exit(1));
        rig.run(command, board, &SolverOptions::default());
    }
    firmware::exit(0)
}
