//! Proves the standard Domineering board. Too slow to be part of `embed/check`.
#![no_std]
#![no_main]

mod probe;

use plybound::{
    SolverOptions,
    games::domineering::{CompactStrips, Domineering},
};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::SolverRig<Domineering<u64, CompactStrips>, 1408, 32, 900>);
    let Ok(board) = Domineering::new(8, 8) else { firmware::exit(1) };
    rig.solve("solve domineering 8x8", &board, &SolverOptions::default());
    firmware::exit(0)
}
