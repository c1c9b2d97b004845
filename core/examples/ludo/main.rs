//! Four Monte Carlo players, with dice, in memory that fits a micro:bit.
//!
//! ```sh
//! cargo run -p plybound --example ludo -- SEED
//! ```

mod memory;
mod rules;

use std::{env, error::Error};

use memory::Memory;
use plybound::{MonteCarloOptions, Random, Tabletop, TabletopSearch};
use rules::Ludo;

fn main() -> Result<(), Box<dyn Error>> {
    let seed = env::args().nth(1).map_or(Ok(1), |seed| seed.parse());
    let seed = seed.map_err(|_| "the seed must be a whole number")?;
    // The real dice. The search rolls its own.
    let mut dice = Random::new(seed);
    let mut game = Ludo::new(&mut dice);
    let options = MonteCarloOptions::new().playouts(30).seed(seed);
    let mut search = TabletopSearch::<Ludo, _>::new(game.view(), Memory::new(), options);

    loop {
        while search.step(100).is_running() {
            // Draw a frame here.
        }
        let advice = search.advice();
        let piece = advice.best_move.ok_or("there is no move")?;
        let (player, die, nodes) = (game.mover(), game.die, advice.stats.nodes);
        println!("player {player} rolls {die} and moves piece {piece} after {nodes} positions");
        game.play(piece, &mut dice);
        if game.is_over() {
            println!("player {player} wins");
            return Ok(());
        }
        search.start(game.view());
    }
}
