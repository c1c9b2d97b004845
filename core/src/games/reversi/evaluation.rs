//! Guesses the final margin as a weighted sum of counts.

use super::{
    board::{Board, around, count, touching},
    shape::Shape,
    stability::their_stable_discs,
    weights::WEIGHTS,
};

pub const FEATURES: usize = 15;
/// Each stage of the game has its own weights, and lasts this many moves.
pub const STAGE_LENGTH: i32 = 4;
pub const STAGES: usize = 15;

/// In hundredths of a disc for each feature, from the last stage of the game to the first.
pub type Weights = [[i16; FEATURES]; STAGES];

/// The mover's final margin in hundredths of a disc. `legal` is their moves.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn evaluate(board: Board, legal: u64, shape: &Shape) -> i32 {
    weigh(&WEIGHTS, board, legal, shape)
}

#[inline(always)]
pub fn weigh(weights: &Weights, board: Board, legal: u64, shape: &Shape) -> i32 {
    let (weights, features) = (&weights[stage(board)], features(board, legal, shape));
    let mut sum = 0;
    for (&weight, &feature) in weights.iter().zip(&features) {
        sum += i32::from(weight) * i32::from(feature);
    }
    sum
}

#[inline(always)]
pub fn stage(board: Board) -> usize {
    ((count(board.empty) - 1) as usize / STAGE_LENGTH as usize).min(STAGES - 1)
}

/// What it is worth to be the mover, and to move last; then the mover's lead in each count.
#[inline(always)]
pub fn features(board: Board, legal: u64, shape: &Shape) -> [i8; FEATURES] {
    let replies = board.passed().legal();
    // Apart from the other counts, so that both are not on a microcontroller's stack at once.
    let my_stable = count(their_stable_discs(board.passed(), shape)) as i8;
    let their_stable = count(their_stable_discs(board, shape)) as i8;
    let mine = counts(board, legal, replies, my_stable, shape);
    let theirs = counts(board.passed(), replies, legal, their_stable, shape);
    let mut features = [1; FEATURES];
    features[1] = count(board.empty) as i8 & 1;
    for (feature, (mine, theirs)) in features[2..].iter_mut().zip(mine.iter().zip(&theirs)) {
        *feature = mine - theirs;
    }
    features
}

/// The counts of the player who would have `moves`, where the other would have `replies`.
#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
fn counts(board: Board, moves: u64, replies: u64, stable: i8, shape: &Shape) -> [i8; FEATURES - 2] {
    // Bytes, to spare a microcontroller's stack.
    let count = |set: u64| count(set) as i8;
    let (discs, corners, rim) = (board.mine, shape.corners(), shape.rim());
    // A disc next to an empty corner tends to give it away.
    let risky = touching(corners & board.empty);
    let near_empty = touching(board.empty);
    [
        count(discs),
        stable,
        count(discs & corners),
        count(discs & rim),
        count(discs & risky & rim),
        count(discs & risky & !rim),
        count(discs & near_empty),
        count(around(board.theirs) & board.empty),
        count(moves),
        count(moves & corners),
        count(moves & !risky).min(3),
        // Moves that the opponent cannot take first, and so can be kept in reserve.
        count(moves & !replies & !risky),
        count(moves & !replies & !near_empty),
    ]
}
