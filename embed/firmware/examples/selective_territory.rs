//! The selective search: the game of Territory that the core's `territory` example plays.
#![no_std]
#![no_main]

mod probe;

use plybound::{
    Player,
    games::territory::{PublicView, Territory},
    selective::{Selective, Settings, View},
};

#[firmware::entry]
fn main() -> ! {
    let search = probe::in_static!(Selective<PublicView>);
    for slice in probe::SLICES {
        probe::paint_stack();
        let (mut game, mut cost, mut calls) = (Territory::new(1), probe::Cost::default(), 0);
        for turn in 1.. {
            let is_first = game.view().mover() == Player::First;
            let settings = if is_first { Settings::SELECTIVE } else { Settings::ONE_PLY };
            if search.start(game.view(), settings, turn).is_err() {
                firmware::exit(1);
            }
            cost.finish(|| search.step(slice));
            let choice = search.choice();
            let Some(mv) = choice.best else { break };
            calls += choice.calls;
            game.play(mv);
        }
        firmware::print("territory 1 |");
        cost.print(slice, calls);
    }
    firmware::exit(0)
}
