//! The scored search with checkers and, in flash, its endgame tables of two and three pieces.
#![no_std]
#![no_main]

mod probe;

use core::mem::MaybeUninit;

use plybound::{
    Driver, EngineOptions, Notation,
    endgame::{Table, WithTables},
    games::checkers::Checkers,
};

/// `plybound tables checkers --pieces 3` writes them.
static TWO: &[u8] = include_bytes!("../../../tests/data/tables/v1/checkers-2.table");
static THREE: &[u8] = include_bytes!("../../../tests/data/tables/v1/checkers-3.table");

type Tables = [Table<Checkers>; 2];

/// The command for the host, and the position in it.
macro_rules! case {
    ($position:literal) => {
        (
            concat!(
                "best checkers ",
                $position,
                " --tables ../tests/data/tables/v1 --driver full --depth 4"
            ),
            $position,
        )
    };
}

/// A long win, a draw by endless play, and four pieces that come down to the tables.
static CASES: [(&str, &str); 3] =
    [case!("B:WK32:BK1,K2"), case!("B:WK32:BK1"), case!("B:WK19,K32:BK10,K11")];

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(probe::EngineRig<WithTables<Checkers, &Tables>, 128, 16, 160>);
    let tables = open();
    for &(command, position) in &CASES {
        let game = || WithTables::new(Checkers::parse(position).unwrap_or_default(), tables);
        rig.run(command, game, &EngineOptions::new(Driver::Full).max_depth(4));
    }
    firmware::exit(0)
}

/// Checks the tables where they lie. Only a few words that point to them are in RAM.
#[inline(never)]
fn open() -> &'static Tables {
    static mut TABLES: MaybeUninit<Tables> = MaybeUninit::uninit();
    let (Ok(two), Ok(three)) = (Table::new(TWO), Table::new(THREE)) else { firmware::exit(1) };
    // SAFETY: this runs once, and nothing else can name `TABLES`.
    unsafe { (&raw mut TABLES).as_mut_unchecked() }.write([two, three])
}
