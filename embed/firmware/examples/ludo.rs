//! Dice and four players: the game that the core's `ludo` example plays, by the same rules.
#![no_std]
#![no_main]

#[path = "../../../core/examples/ludo/memory.rs"]
mod memory;
mod probe;
#[path = "../../../core/examples/ludo/rules.rs"]
mod rules;

use core::mem::MaybeUninit;

use memory::Memory;
use plybound::{MonteCarloOptions, Random, Tabletop, TabletopSearch};
use rules::Ludo;

const SEED: u64 = 1;
const OPTIONS: MonteCarloOptions = MonteCarloOptions::new().playouts(30).seed(SEED);

type Search = TabletopSearch<Ludo, &'static mut Memory>;

/// Sets the search up in a `static`.
///
/// # Safety
/// No search that it has returned before is still in use.
#[inline(never)]
unsafe fn start(view: Ludo) -> &'static mut Search {
    static mut MEMORY: Memory = Memory::new();
    static mut SEARCH: MaybeUninit<Search> = MaybeUninit::uninit();
    // SAFETY: by the contract, and nothing else can name either.
    let (memory, place) =
        unsafe { ((&raw mut MEMORY).as_mut_unchecked(), (&raw mut SEARCH).as_mut_unchecked()) };
    Search::new_in(place, view, memory, OPTIONS)
}

#[firmware::entry]
fn main() -> ! {
    for slice in probe::SLICES {
        probe::paint_stack();
        let mut dice = Random::new(SEED);
        let mut game = Ludo::new(&mut dice);
        // SAFETY: the last game is over.
        let search = unsafe { start(game.view()) };
        let (mut cost, mut nodes) = (probe::Cost::default(), 0);
        firmware::print("ludo 1 | moves=");
        loop {
            cost.finish(|| search.step(slice));
            let advice = search.advice();
            let Some(piece) = advice.best_move else { break };
            firmware::print_number("", piece.into());
            nodes += advice.stats.nodes as u32;
            game.play(piece, &mut dice);
            search.start(game.view());
        }
        cost.print(slice, nodes);
    }
    firmware::exit(0)
}
