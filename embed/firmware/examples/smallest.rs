//! The exact search with tuned Domineering and no gauges, which must fit in 16 KiB of flash. It
//! exits with 0 if it proves that the first player wins the 6x6 board.
#![no_std]
#![no_main]

mod probe;

use core::hint::black_box;

use plybound::{
    Answer, SolverOptions, Verdict,
    games::domineering::{CompactStrips, Domineering},
};

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::SolverRig<Domineering<u64, CompactStrips>, 1536, 24, 520>);
    // The size is hidden from the optimiser, so that the code for every board is there.
    let board =
        || Domineering::new(black_box(6), black_box(6)).unwrap_or_else(|_| firmware::exit(1));
    let solution = rig.start(board, &SolverOptions::default()).run();
    black_box(solution.best_move);
    firmware::exit((solution.answer != Answer::Proved(Verdict::Win)).into())
}
