//! A Monte Carlo search plays Connect Four against itself, with a tree of 2 KiB.
//! `embed/firmware/examples/monte_carlo_connect4.rs` plays the same game on a micro:bit.
//!
//! ```sh
//! cargo run -p plybound --features connect4 --example monte_carlo -- SEED
//! ```

use std::{env, error::Error};

use plybound::{MonteCarlo, MonteCarloMemory, MonteCarloOptions, Needs, games::connect4::Connect4};

const NEEDS: Needs = MonteCarlo::<Connect4, ()>::needs(Connect4::LIMITS);
const WORDS: usize = NEEDS.words_in_table(2 * 1024);
type Memory = MonteCarloMemory<Connect4, WORDS, { NEEDS.frames }, { NEEDS.move_slots(WORDS) }>;

fn main() -> Result<(), Box<dyn Error>> {
    let seed = env::args().nth(1).map_or(Ok(1), |seed| seed.parse());
    let seed = seed.map_err(|_| "the seed must be a whole number")?;
    let options = MonteCarloOptions::new().playouts(200).seed(seed);
    let mut search = MonteCarlo::new(Connect4::START, Memory::new(), options);
    loop {
        let report = search.run();
        let Some(column) = report.best_move else { return Ok(()) };
        println!("column {} after {} positions", column + 1, report.stats.nodes);
        search.play(column)?;
    }
}
