//! How good a position or a move looks.

use super::{
    Checkers, Move,
    board::{INTERIOR, Squares, neighbours, span, squares},
};
use crate::{Game, Player};

const MAN: i32 = 100;
const KING: i32 = 130;
/// For each row that a man has gone past the middle of the board.
const ADVANCE: i32 = 3;
/// For each man that keeps the opponent from crowning.
const GUARD: i32 = 6;
const CENTRAL_PIECE: i32 = 4;
const KING_OFF_THE_EDGE: i32 = 5;
/// For each step between a king of the stronger side and its nearest prey.
const DISTANCE: i32 = 4;
/// For a hunted king in a double corner, where it holds out longest.
const REFUGE: i32 = 12;
/// For each piece that has left the board in an ending. It outweighs what hunters lose in closeness.
const TRADE: i32 = 10;
/// With no more pieces than this on the board, the stronger side hunts.
const ENDING: i32 = 10;

const CENTRE: Squares = squares(&[10, 11, 14, 15, 18, 19, 22, 23]);
const DOUBLE_CORNERS: Squares = squares(&[1, 5, 28, 32]);

/// The score for the mover. Swapping the colours and turning the board round leaves it the same.
#[inline(always)]
pub(super) fn evaluate(game: &Checkers) -> i32 {
    let (black, white) = (game.pieces(Player::First), game.pieces(Player::Second));
    let material = |side: Squares| MAN * count(side) + (KING - MAN) * count(side & game.kings);
    let lead = material(black) - material(white);
    let pieces = count(black | white);

    // The same lead is worth more on an emptier board, so the side that is ahead trades.
    let mut score = lead + lead * (24 - pieces).max(0) / 64;
    score += CENTRAL_PIECE * (count(black & CENTRE) - count(white & CENTRE));

    let (black_men, white_men) = (black & !game.kings, white & !game.kings);
    let advanced =
        |black_rows, white_rows| count(black_men & black_rows) - count(white_men & white_rows);
    score += ADVANCE
        * advanced(const { span(17, 20) | span(25, 28) }, const { span(13, 16) | span(5, 8) });
    score += 2 * ADVANCE * advanced(const { span(21, 28) }, const { span(5, 12) });
    if pieces > ENDING {
        score += GUARD * advanced(const { span(1, 3) }, const { span(30, 32) });
    } else {
        // Nothing is left to guard: every man heads for a crown.
        score += ADVANCE * advanced(const { span(5, 28) }, const { span(5, 28) });
        score += ADVANCE * advanced(const { span(9, 28) }, const { span(5, 24) });
        score += ADVANCE * advanced(const { span(13, 28) }, const { span(5, 20) });
        let (hunters, prey) = if lead > 0 { (black, white) } else { (white, black) };
        let hunt = TRADE * (ENDING - pieces) - escape(hunters & game.kings, prey, game.kings);
        score += lead.signum() * hunt;
    }

    let free_kings = game.kings & INTERIOR;
    score += KING_OFF_THE_EDGE * (count(black & free_kings) - count(white & free_kings));
    if game.mover() == Player::First { score } else { -score }
}

/// How far the weaker side is from being cornered. Without this, kings that are ahead only wander.
#[inline(always)]
fn escape(hunters: Squares, prey: Squares, kings: Squares) -> i32 {
    let mut score = REFUGE * count(prey & kings & DOUBLE_CORNERS);
    // Two steps away is close enough: any nearer, and the hunter can be taken.
    let mut near = prey | neighbours(prey);
    for _ in 0..5 {
        near |= neighbours(near);
        if hunters & !near == 0 {
            break;
        }
        score += DISTANCE * count(hunters & !near);
    }
    score
}

/// How soon to search the move that led to `after`: first those that leave the opponent the fewest
/// replies and keep the most steps. Few replies make a small tree, and are also how the game is won.
#[inline(always)]
pub(super) fn mobility(after: &Checkers) -> i16 {
    // Counting the pieces that can be taken orders as well as counting the paths.
    let (steps, threats) = (after.step_count(), after.threatened().count_ones());
    let replies = core::hint::select_unpredictable(threats == 0, steps, threats);
    after.passed().step_count() as i16 - 2 * replies as i16
}

/// As [`mobility`], but taking more counts for most.
#[inline(always)]
pub(super) fn capture_priority(game: &Checkers, mv: Move) -> i16 {
    8 * mv.taken().count_ones() as i16 + mobility(&game.after(mv))
}

#[inline(always)]
fn count(set: Squares) -> i32 {
    set.count_ones() as i32
}
