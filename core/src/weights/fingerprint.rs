//! Tells one game's features from another's, by playing it.

use crate::{FeatureLayout, Features, Game, Random};

const MOST_PLIES: u32 = 128;
const MOVES_AT_A_TIME: usize = 16;
const USUAL_WORDS: usize = 16;
const MOST_WORDS: usize = FeatureLayout::new(FeatureLayout::MAX_FEATURES).words();

/// A hash of the positions along one game from `game`, and of their siblings. Each move leads to the
/// position with the largest hash, so the order of the moves and the form of the keys are free to change.
pub fn fingerprint(mut game: impl Game) -> u64 {
    let mut sum = hash(&game, 0);
    for _ in 0..MOST_PLIES {
        let (salt, mut largest, mut chosen) = (sum, 0, None);
        each_move(&mut game, |game, mv| {
            let undo = game.play(mv);
            let hash = hash(game, salt);
            game.undo(mv, undo);
            sum = sum.wrapping_add(hash);
            if hash >= largest {
                // Only their order could decide between two moves that look alike.
                (largest, chosen) = (hash, (hash > largest).then_some(mv));
            }
        });
        let Some(mv) = chosen else { break };
        game.play(mv);
    }
    sum
}

/// Lists the moves a few at a time, since there is no memory for all of them.
fn each_move<G: Game>(game: &mut G, mut visit: impl FnMut(&mut G, G::Move)) {
    let moves = if game.outcome().is_none() { game.move_count() as usize } else { 0 };
    for first in (0..moves).step_by(MOVES_AT_A_TIME) {
        let (mut batch, mut place) = ([None; MOVES_AT_A_TIME], first.wrapping_neg());
        game.moves(|mv| {
            if let Some(slot) = batch.get_mut(place) {
                *slot = Some(mv);
            }
            place = place.wrapping_add(1);
        });
        batch.into_iter().flatten().for_each(|mv| visit(game, mv));
    }
}

/// Most games need little of a microcontroller's stack for their features.
fn hash(game: &impl Game, salt: u64) -> u64 {
    if game.feature_layout().words() <= USUAL_WORDS {
        hash_within::<USUAL_WORDS>(game, salt)
    } else {
        hash_within::<MOST_WORDS>(game, salt)
    }
}

#[inline(never)]
fn hash_within<const WORDS: usize>(game: &impl Game, salt: u64) -> u64 {
    let mut words = [0; WORDS];
    let words = words.get_mut(..game.feature_layout().words()).unwrap_or_default();
    let ending = match game.outcome() {
        Some(verdict) => 4 * i64::from(game.margin().unwrap_or(0)) + 2 + verdict as i64,
        None => {
            game.features(&mut Features::new(words));
            0
        }
    };
    let state = (2 * ending + game.mover() as i64) as u64;
    words.iter().chain([&state]).fold(salt, |hash, word| Random::new(hash ^ word).next_u64())
}
