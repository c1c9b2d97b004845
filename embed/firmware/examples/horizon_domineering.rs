//! The cut, bracket and window searches with Domineering.
#![no_std]
#![no_main]

mod probe;

use plybound::{
    Method, SolverOptions,
    games::domineering::{CompactStrips, Domineering},
    horizon,
};

type Board = Domineering<u64, CompactStrips>;

const CASES: [(&str, SolverOptions<Board>); 4] = [
    (
        "solve domineering 6x6 --method cut --depth 4 --guess count",
        SolverOptions::new(Method::Cut { depth: 4, guess: horizon::count }),
    ),
    ("solve domineering 6x6 --method bracket", SolverOptions::new(Method::Bracket)),
    (
        "solve domineering 6x6 --method window --window one",
        SolverOptions::new(Method::Window { declines: horizon::one_sided }),
    ),
    (
        "solve domineering 6x6 --method window --window sym --keep",
        SolverOptions::new(Method::Window { declines: horizon::symmetric }).keep(true),
    ),
];

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::SolverRig<Board, 1536, 18, 300>);
    let board = || Board::new(6, 6).unwrap_or_else(|_| firmware::exit(1));
    for (command, options) in &CASES {
        rig.run(command, board, options);
    }
    firmware::exit(0)
}
