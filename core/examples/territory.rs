//! Plays one game of Territory, the selective search (`x`) against one ply (`o`), and explains
//! each move.
//!
//! ```sh
//! cargo run -p plybound --features territory --example territory -- SEED
//! ```

use std::{env, error::Error};

use plybound::{
    Player,
    games::territory::{Move, PublicView, Territory},
    selective::{Choice, Selective, Settings, View},
};

/// As much work as one frame of a game loop has time for.
const VISITS_PER_FRAME: u32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let seed = env::args().nth(1).map_or(Ok(1), |seed| seed.parse());
    let mut game = Territory::new(seed.map_err(|_| "the seed must be a whole number")?);
    let mut search = Selective::<PublicView>::new();

    for turn in 1.. {
        let (name, settings) = match game.view().mover() {
            Player::First => ('x', Settings::SELECTIVE),
            Player::Second => ('o', Settings::ONE_PLY),
        };
        search.start(game.view(), settings, turn)?;
        while search.step(VISITS_PER_FRAME).is_running() {
            // Draw a frame here.
        }
        let choice = search.choice();
        let Some(mv) = choice.best else { break };
        println!("{turn:2}. {name} {mv}: {}, {} calls", choice.reason, choice.calls);
        explain_overruling(&choice);
        game.play(mv);
    }
    print!("\n{}", game.view());
    Ok(())
}

fn explain_overruling(choice: &Choice<'_, Move>) {
    if choice.overruled()
        && let [favourite, ..] = choice.near_ties
        && let Some(reply) = choice.deciding_reply()
    {
        println!(
            "      not {}, the first of {} near-ties: the reply {} takes it from {} to {}",
            favourite.mv,
            choice.near_ties.len(),
            reply.mv,
            favourite.one_ply,
            reply.ours
        );
    }
}
