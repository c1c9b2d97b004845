//! Fits the evaluation's weights by least squares, to positions that it plays out for itself.
//!
//! The stages are fitted from the end of the game backwards. A position's value comes from a search
//! deep enough to reach the end, or a stage that is fitted already.
//!
//! `cargo test --release -p plybound --lib fit_the_weights -- --ignored --nocapture` prints the rows
//! of `weights.rs`.

extern crate std;

use std::{println, vec, vec::Vec};

use super::{
    Reversi,
    board::{Board, count, squares},
    evaluation::{FEATURES, STAGE_LENGTH, STAGES, Weights, features, stage, weigh},
    shape::Shape,
    weights::WEIGHTS,
};
use crate::Random;

const GAMES: u32 = 2000;
/// Up to this many empty squares, values are exact.
const SOLVED_EMPTY: i32 = 10;
/// Holds the weight of a feature that a stage never shows at 0.
const RIDGE: f64 = 30.0;

#[test]
#[ignore = "takes half a minute"]
fn fit_the_weights() {
    // The first round's games are random, and each later round's are played by the last weights.
    let (mut weights, mut random) = ([[0; FEATURES]; STAGES], Random::new(2));
    for games in [GAMES / 10, GAMES] {
        for (stage, boards) in sample(&weights, games).into_iter().enumerate() {
            let examples = boards.into_iter().map(|board| {
                let is_solved = count(board.empty) <= SOLVED_EMPTY;
                // Odd and even depths alternate, or the mover's advantage would add up over the stages.
                let depth =
                    if is_solved { SOLVED_EMPTY } else { STAGE_LENGTH + random.below(2) as i32 };
                let value = negamax(&weights, board, depth, -6400, 6400);
                (features(board, board.legal(), Shape::STANDARD).map(i32::from), value)
            });
            weights[stage] = least_squares(examples).map(|weight| weight.round() as i16);
        }
    }
    weights.iter().for_each(|stage| println!("    {stage:?},"));
    assert_eq!(weights, WEIGHTS, "the stored weights are out of date");
}

/// Positions by stage. Each is one random move off a game, because a search sees mostly such.
fn sample(weights: &Weights, games: u32) -> Vec<Vec<Board>> {
    let (mut random, mut boards) = (Random::new(1), vec![Vec::new(); STAGES]);
    for game in 0..games {
        let mut board = Reversi::START.board;
        while board.legal() | board.passed().legal() != 0 {
            let children = children(weights, board);
            let any = children[random.below(children.len() as u32) as usize];
            if any.legal() != 0 {
                boards[stage(any)].push(any);
            }
            let blunders = count(board.empty) > 54 || random.below(2 << (game % 4)) == 0;
            board = if blunders { any } else { children[0] };
        }
    }
    boards
}

/// The best first.
fn children(weights: &Weights, board: Board) -> Vec<Board> {
    let mut children = Vec::from_iter(squares(board.legal()).map(|square| board.child(square)));
    children.sort_by_cached_key(|&child| weigh(weights, child, child.legal(), Shape::STANDARD));
    if children.is_empty() { vec![board.passed()] } else { children }
}

fn negamax(weights: &Weights, board: Board, depth: i32, mut alpha: i32, beta: i32) -> i32 {
    let legal = board.legal();
    if legal == 0 && board.passed().legal() == 0 {
        return 100 * board.margin();
    } else if legal == 0 {
        return -negamax(weights, board.passed(), depth, -beta, -alpha);
    } else if depth == 0 {
        return weigh(weights, board, legal, Shape::STANDARD);
    }
    let mut cuts_off = |child| {
        alpha = alpha.max(-negamax(weights, child, depth - 1, -beta, -alpha));
        alpha >= beta
    };
    if depth > 1 && count(board.empty) > 4 {
        children(weights, board).into_iter().any(cuts_off);
    } else {
        squares(legal).any(|square| cuts_off(board.child(square)));
    }
    alpha
}

/// Solves the normal equations by elimination.
fn least_squares(examples: impl Iterator<Item = ([i32; FEATURES], i32)>) -> [f64; FEATURES] {
    let mut rows = [[0.0; FEATURES + 1]; FEATURES];
    rows.iter_mut().enumerate().for_each(|(diagonal, row)| row[diagonal] = RIDGE);
    for (features, value) in examples {
        for (row, one) in rows.iter_mut().zip(features) {
            for (sum, other) in row.iter_mut().zip(features.into_iter().chain([value])) {
                *sum += f64::from(one * other);
            }
        }
    }
    for column in 0..FEATURES {
        let pivot = rows[column].map(|entry| entry / rows[column][column]);
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        rows[column] = pivot;
    }
    rows.map(|row| row[FEATURES])
}
