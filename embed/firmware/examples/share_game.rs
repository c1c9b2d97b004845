//! The game itself, with no search: it plays the last move of each list, and uses every rule.
#![no_std]
#![no_main]

mod handheld;

use core::hint::black_box;

use handheld::{Handheld, MOVE_INDEX};
use plybound::Game;

#[firmware::entry]
fn main() -> ! {
    let mut game = Handheld::<MOVE_INDEX>::start();
    handheld::play_out(|| {
        let mut last = None;
        if game.outcome().is_none() {
            game.moves(|mv| last = Some(mv));
        }
        let mv = last?;
        black_box((game.mover(), game.key(), game.move_index(mv)));
        let undo = game.play(mv);
        if black_box(false) {
            game.undo(mv, undo);
        }
        Some(1)
    })
}
