//! A shallow alpha-beta search, for ordering moves far from the end of the game.

use super::{
    board::{Board, touching},
    evaluation::evaluate,
    shape::Shape,
};

const MAX_DEPTH: usize = 4;
/// Beyond every evaluation.
pub const INFINITE: i32 = 1 << 20;

#[derive(Clone, Copy)]
struct Frame {
    board: Board,
    untried: u64,
    alpha: i32,
    beta: i32,
}

/// The mover's evaluation `depth` plies on, or some value from `beta` up if it is that high. A line
/// ends at a pass.
#[inline(always)]
pub fn value(mut board: Board, shape: &Shape, depth: usize, mut beta: i32) -> i32 {
    let mut alpha = -INFINITE;
    let mut frames = [Frame { board, untried: 0, alpha, beta }; MAX_DEPTH];
    let mut open = 0;
    loop {
        let legal = board.legal();
        let mut result = None;
        match frames.get_mut(open).filter(|_| open < depth && legal != 0) {
            Some(frame) => {
                (*frame, open) = (Frame { board, untried: legal, alpha, beta }, open + 1)
            }
            None => result = Some(evaluate(board, legal, shape)),
        }
        loop {
            let Some(frame) = frames.get_mut(open.wrapping_sub(1)) else {
                return result.unwrap_or(0);
            };
            frame.alpha = frame.alpha.max(result.map_or(-INFINITE, |child| -child));
            if frame.untried != 0 && frame.alpha < frame.beta {
                let corners = frame.untried & shape.corners();
                let safe = frame.untried & !touching(shape.corners() & frame.board.empty);
                let square = if corners != 0 {
                    corners
                } else if safe != 0 {
                    safe
                } else {
                    frame.untried
                }
                .trailing_zeros();
                frame.untried ^= 1 << square;
                (board, alpha, beta) = (frame.board.child(square), -frame.beta, -frame.alpha);
                break;
            }
            (result, open) = (Some(frame.alpha), open - 1);
        }
    }
}
