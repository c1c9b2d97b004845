//! A learned move order for Domineering boards of 65 to 100 squares, where searching a losing move
//! first can cost more than the rest of the proof.
//!
//! A *forecast* estimates the cost of proving that one player wins, as log₂ of the positions. It
//! only orders moves, so a bad one costs time and cannot make a proof wrong.

mod appraisal;
#[cfg(test)]
mod fitting;
mod lookahead;
mod network;
#[cfg(test)]
mod tests;
mod weights;
mod windows;

use std::fmt;

use plybound::{
    Candidates, Game, Goal,
    games::domineering::{
        Move,
        contest::{self, Board, Contest},
    },
    wrap,
};

use appraisal::Appraisal;
use lookahead::Lookahead;
use weights::Stored;

/// The best-looking moves that get a forecast.
const RIVALS: usize = 10;
/// What a point of the plain priority takes off a forecast. Each order corrects the other's errors.
const PRIORITY_WORTH: f32 = 0.05;
const USUAL_PRIORITY: i16 = 80;
/// The moves whose positions the solver looks up before it searches any.
const LOOKED_UP: u8 = 12;
/// Looking ahead pays from this cost on, and each further round from so much more.
const DEAR: f32 = 13.0;
const DEARER_BY_ROUND: f32 = 4.0;
const MOST_ROUNDS: u8 = 4;
/// The moves that are looked into: the cheapest few, if they cost near enough the least.
const CLOSE_RIVALS: usize = 4;
const NEAR_CHEAPEST: f32 = 3.0;
/// Where the opponent's proof looks cheaper by this much, every move will probably be searched.
const LOOKS_LOST: f32 = 4.0;
/// How much it counts for a move that it makes the opponent's proof dearer.
const OPPONENTS_SHARE: f32 = 0.3;

/// Ranks above any priority that the board gives.
#[inline(always)]
fn priority_of(cost: f32) -> i16 {
    (20_000.0 - 128.0 * cost) as i16
}

#[inline(always)]
fn cost_of(priority: i16) -> f32 {
    (20_000.0 - f32::from(priority)) / 128.0
}

/// Domineering with a learned move order, for verdicts on boards of over 64 squares with no side above
/// 10. It uses floats, the heap and 1.5 MB of tables, and so is no part of the core.
///
/// ```
/// use plybound::{Notation, SolverOptions};
/// use plybound_bundled::Forecast;
/// use plybound_host::Size;
///
/// let board = Forecast::parse("9x9").unwrap();
/// let mut solver = plybound_host::solver(board, Size::Memory(1 << 20), SolverOptions::default().nodes(5))?;
/// assert_eq!(solver.run().stats.nodes, 5);
/// # Ok::<(), plybound_host::MemoryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Forecast {
    /// The position.
    pub board: Board,
    /// What the last list left unfinished.
    lookahead: Option<Box<Lookahead>>,
}

impl From<Board> for Forecast {
    fn from(board: Board) -> Self {
        Self { board, lookahead: None }
    }
}

impl wrap::Wrapper for Forecast {
    type Inner = Board;

    #[inline(always)]
    fn inner(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn inner_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn candidates(&mut self, list: &mut Candidates<'_, Move>) {
        let earlier = self.lookahead.take();
        if list.goal() == Goal::Verdict
            && let Some(contest) = self.contest()
            && let cuts = contest.cuts()
            // Only a root is searched although the strips call it won, and the board knows the way.
            && cuts[0].best() <= 0
        {
            contest::list_screened(&self.board, &cuts, list);
            if list.len() > 1 {
                let least = rank(&Appraisal::new(&Stored, &contest, &cuts), list);
                if least > DEAR {
                    self.lookahead = look_ahead(&contest, least, earlier, list);
                }
            }
        } else {
            self.board.candidates(list);
        }
    }

    #[inline(always)]
    fn moves_to_look_up(&self) -> u8 {
        if self.contest().is_some() { LOOKED_UP } else { 0 }
    }

    #[inline(always)]
    fn is_still_ordering(&self) -> bool {
        self.lookahead.is_some()
    }
}

impl Forecast {
    #[inline(always)]
    fn contest(&self) -> Option<Contest> {
        Contest::new(&self.board).filter(|_| self.board.key_bits() > u64::BITS)
    }
}

impl wrap::FromInner for Forecast {
    fn from_inner(board: Board) -> Self {
        board.into()
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

/// Puts the best-looking moves in the order of their forecasts, and returns the least.
#[inline(always)]
fn rank(appraisal: &Appraisal<Stored>, list: &mut Candidates<'_, Move>) -> f32 {
    let mut least = f32::MAX;
    list.rerank(
        RIVALS,
        #[inline(always)]
        |mv, priority| {
            let cost = appraisal.cost_after(contest::square(mv));
            least = least.min(cost);
            priority_of(cost - PRIORITY_WORTH * f32::from(priority - USUAL_PRIORITY))
        },
    );
    least
}

/// Reorders the moves whose forecasts are near `least`, if much hangs on the choice. It goes on from
/// the `earlier` work, and returns its own if that is not finished.
#[cold]
#[inline]
fn look_ahead(
    contest: &Contest,
    least: f32,
    earlier: Option<Box<Lookahead>>,
    list: &mut Candidates<'_, Move>,
) -> Option<Box<Lookahead>> {
    let opponents = lookahead::forecast(&contest.with_roles_swapped());
    if opponents <= DEAR.max(least - LOOKS_LOST) {
        return None;
    }
    let rounds = 1 + ((least.min(opponents) - DEAR) / DEARER_BY_ROUND) as u8;
    let (mut work, mut is_finished) = (Lookahead::resume(earlier, contest), true);
    list.rerank(CLOSE_RIVALS, |mv, priority| {
        let cost = cost_of(priority);
        if cost > least + NEAR_CHEAPEST {
            return priority;
        }
        let child = contest.after(contest::square(mv));
        let own = lookahead::forecast(&child);
        let refined = work.refined(&child, own, rounds.min(MOST_ROUNDS));
        is_finished &= refined.is_some();
        let hindrance = lookahead::forecast(&child.with_roles_swapped()) - opponents;
        priority_of(cost + (refined.unwrap_or(own) - own) - OPPONENTS_SHARE * hindrance)
    });
    (!is_finished).then_some(work)
}
