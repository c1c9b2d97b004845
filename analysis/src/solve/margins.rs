//! Puts together what several searches have proved of margins.

use plybound::{Answer, MarginBounds};

use super::subject::Subject;
use crate::{Assessment, Error, Result};

const PAST_THE_LIMIT: &str = "a margin here is 4,000 points or more, which is the limit: \
    the search cannot tell such margins apart, so the game must count in larger units";
const _: () = assert!(MarginBounds::LIMIT == 4000);

impl Assessment {
    /// Refuses a margin that is known only to lie past the limit, where all moves look alike.
    pub(crate) fn check_margin(&self) -> Result<()> {
        let is_past = |margin| least(margin).max(least(-margin)) >= MarginBounds::LIMIT;
        if self.margin.is_some_and(is_past) { Err(Error::Options(PAST_THE_LIMIT)) } else { Ok(()) }
    }
}

/// Adds proved `bounds` to what is `known`. `by` is the move that achieves their lower end.
pub fn tighten(known: &mut Assessment, bounds: MarginBounds, by: Option<String>) {
    let before = known.margin.unwrap_or(MarginBounds::UNKNOWN);
    if by.is_some() && (bounds.lower() > before.lower() || before.lower().is_none()) {
        known.best_move = by;
    }
    let margin =
        MarginBounds::between(least(before).max(least(bounds)), most(before).min(most(bounds)));
    known.margin = Some(margin);
    if let Some(verdict) = margin.verdicts().verdict() {
        (known.answer, known.is_forced) = (Answer::Proved(verdict), true);
    }
}

/// No move does better than the position that it is made in, and its best move does as well.
pub fn inherit(subject: &mut Subject, root: &Assessment) {
    let Some(margin) = root.margin else { return };
    let is_best = subject.mv == root.best_move;
    tighten(
        &mut subject.found,
        if is_best { margin } else { MarginBounds::at_most(most(margin)) },
        None,
    );
}

/// A position is worth its best move.
pub fn learn_from_moves(root: &mut Assessment, moves: &[Subject]) {
    let margin = |subject: &Subject| subject.found.margin.unwrap_or(MarginBounds::UNKNOWN);
    let best = moves.iter().max_by_key(|subject| least(margin(subject)));
    let ceiling = moves.iter().map(|subject| most(margin(subject))).max();
    if let Some((best, ceiling)) = best.zip(ceiling) {
        let by = best.mv.clone().filter(|_| margin(best).lower().is_some());
        tighten(root, MarginBounds::between(least(margin(best)), ceiling), by);
    }
}

fn least(bounds: MarginBounds) -> i32 {
    bounds.lower().unwrap_or(-i32::MAX)
}

fn most(bounds: MarginBounds) -> i32 {
    -least(-bounds)
}
