//! The proofs that a puzzle rests on.

use plybound::Score;

use super::has_finished;
use crate::{Budget, Error, Observer, Position, Result, erased::AnySearch, meter::Meter};

/// A search by the rules alone has no table, so it gets so many times a position's nodes.
const BARE_BUDGETS: u64 = 10;
const NODES_PER_LOOK: u64 = 256;

pub enum Finding {
    /// The budget ended first.
    Unsettled,
    /// The mover has none within the depth.
    NoWin,
    /// The mover's quickest.
    Win { plies: u8, is_a_puzzle: bool },
}

/// Asks the search for lengths about its root, as `solve --depth` does.
pub struct Examiner<'e, 'm, 'o> {
    pub search: &'e mut (dyn AnySearch + 'm),
    pub meter: &'e mut Meter<'o>,
}

impl Examiner<'_, '_, '_> {
    /// `position` is the search's root.
    pub fn examine(&mut self, position: &Position, depth: u8) -> Result<Finding> {
        if position.outcome().is_some() {
            return Ok(Finding::NoWin);
        } else if !self.settles(depth)? {
            return Ok(Finding::Unsettled);
        }
        let found = self.search.assessment();
        let win = found.score.filter(|&score| score >= Score::win_in(depth.into()));
        let Some(plies) = win.and_then(Score::plies).map(|plies| plies as u8) else {
            return Ok(Finding::NoWin);
        };
        // A move that is the only legal one leaves nothing to solve.
        let moves = if plies == depth { position.moves() } else { Vec::new() };
        let mut is_a_puzzle = moves.len() > 1;
        for mv in moves.iter().filter(|&mv| Some(mv) != found.best_move.as_ref()) {
            self.search.play(mv)?;
            let is_settled = self.settles(depth - 1)?;
            let moves_again = self.search.root().mover == position.mover();
            let score = self.search.assessment().score.map(|it| if moves_again { it } else { -it });
            self.search.undo();
            if !is_settled {
                return Ok(Finding::Unsettled);
            } else if score >= Some(Score::win_in((depth - 1).into())) {
                is_a_puzzle = false;
                break;
            }
        }
        Ok(Finding::Win { plies, is_a_puzzle })
    }

    /// Plays out a win of exactly `depth` plies, in which every move keeps to that length.
    pub fn solution(&mut self, depth: u8) -> Result<Option<Vec<String>>> {
        let mut line = Vec::new();
        for left in (1..=depth).rev() {
            let is_settled = self.settles(left)?;
            let found = self.search.assessment();
            let keeps_to_it = is_settled && found.score.and_then(Score::plies) == Some(left.into());
            let Some(mv) = found.best_move.filter(|_| keeps_to_it) else { return Ok(None) };
            self.search.play(&mv)?;
            line.push(mv);
        }
        Ok(self.search.root().outcome.map(|_| line))
    }

    /// Whether the search finds out, for both players, how soon they win within `depth`.
    fn settles(&mut self, depth: u8) -> Result<bool> {
        self.search.start(self.meter.limit(Some(depth)));
        has_finished(self.meter.run(self.search)?)
    }
}

/// Proves a puzzle again without its keys, since hashed ones make any table's answer a guess.
pub fn holds_by_the_rules(
    position: &Position,
    solution: &[String],
    budget: &Budget,
    observer: &mut dyn Observer,
) -> Result<bool> {
    let (solver, depth) = (position.mover(), solution.len() as u8);
    // Each is a position, a number of plies, and whether the solver wins within them.
    let (mut claims, mut reached) = (Vec::new(), position.clone());
    for (mv, left) in solution.iter().zip((0..depth).rev()) {
        reached = reached.reached_by(mv)?;
        claims.push((reached.clone(), left, true));
        claims.extend(left.checked_sub(1).map(|sooner| (reached.clone(), sooner, false)));
    }
    for other in position.moves().iter().filter(|&mv| Some(mv) != solution.first()) {
        claims.push((position.reached_by(other)?, depth - 1, false));
    }

    let (most, mut nodes) = (budget.nodes.unwrap_or(u64::MAX).saturating_mul(BARE_BUDGETS), 0);
    let mut may_expand = || {
        nodes += 1;
        let looks = nodes % NODES_PER_LOOK == 0;
        if looks {
            observer.searched(NODES_PER_LOOK);
        }
        nodes <= most && !(looks && observer.is_cancelled())
    };
    let holds = (claims.into_iter())
        .all(|(at, plies, wins)| at.0.wins_within(solver, plies, &mut may_expand) == Some(wins));
    if observer.is_cancelled() { Err(Error::Cancelled) } else { Ok(holds) }
}
