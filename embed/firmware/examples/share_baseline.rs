//! The alpha-beta search that a user would write by hand: recursive, with no table and no pause.
#![no_std]
#![no_main]

mod handheld;

use handheld::{DEPTH, Handheld};
use plybound::{Game, games::reversi::Move};

const WON: i32 = 16_000;

fn search(
    game: &mut Handheld,
    depth: u8,
    mut alpha: i32,
    beta: i32,
    positions: &mut u32,
) -> (i32, Option<Move>) {
    *positions += 1;
    if let Some(verdict) = game.outcome() {
        return (verdict as i32 * (WON + i32::from(depth)), None);
    } else if depth == 0 {
        return (game.evaluate(), None);
    }
    let (position, mut best) = (*game, None);
    position.moves(|mv| {
        if alpha < beta {
            let undo = game.play(mv);
            let score = -search(game, depth - 1, -beta, -alpha, positions).0;
            game.undo(mv, undo);
            if score > alpha {
                (alpha, best) = (score, Some(mv));
            }
        }
    });
    (alpha, best)
}

#[firmware::entry]
fn main() -> ! {
    let mut game = Handheld::start();
    handheld::play_out(|| {
        let mut positions = 0;
        let best = search(&mut game, DEPTH, -2 * WON, 2 * WON, &mut positions).1?;
        game.play(best);
        Some(positions)
    })
}
