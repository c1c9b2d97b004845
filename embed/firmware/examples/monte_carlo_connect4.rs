//! The Monte Carlo search: the game of Connect Four that the core's `monte_carlo` example plays.
#![no_std]
#![no_main]

mod probe;

use plybound::{MonteCarlo, MonteCarloOptions, Needs, games::connect4::Connect4};

const OPTIONS: MonteCarloOptions = MonteCarloOptions::new().playouts(200).seed(1);
const NEEDS: Needs = MonteCarlo::<Connect4, ()>::needs(Connect4::LIMITS);
const WORDS: usize = NEEDS.words_in_table(2 * 1024);
type Rig = probe::MonteCarloRig<Connect4, WORDS, { NEEDS.frames }, { NEEDS.move_slots(WORDS) }>;

#[firmware::entry]
fn main() -> ! {
    let rig = probe::in_static!(Rig);
    for slice in probe::SLICES {
        probe::paint_stack();
        let search = rig.start(Connect4::default, &OPTIONS);
        let (mut cost, mut nodes) = (probe::Cost::default(), 0);
        firmware::print("monte_carlo 1 | moves=");
        loop {
            cost.finish(|| search.step(slice));
            let report = search.report();
            let Some(column) = report.best_move else { break };
            firmware::print_number("", u32::from(column) + 1);
            nodes += report.stats.nodes as u32;
            if search.play(column).is_err() {
                firmware::exit(1);
            }
        }
        cost.print(slice, nodes);
    }
    firmware::exit(0)
}
