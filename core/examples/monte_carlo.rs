//! A Monte Carlo search plays Connect Four against itself, in 4 KiB.
//!
//! ```sh
//! cargo run -p plybound --features connect4 --example monte_carlo -- SEED
//! ```

use std::{env, error::Error};

use plybound::{MonteCarlo, MonteCarloOptions, games::connect4::Connect4};

type Memory = plybound::memory!(MonteCarlo<Connect4>, Connect4::LIMITS, 4 * 1024);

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
