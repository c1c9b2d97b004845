//! Puts together what several searches have proved of margins.

use plybound::{Answer, MarginBounds};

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
pub fn inherit(mv: Option<&str>, found: &mut Assessment, root: &Assessment) {
    let Some(margin) = root.margin else { return };
    let is_best = mv == root.best_move.as_deref();
    tighten(found, if is_best { margin } else { MarginBounds::at_most(most(margin)) }, None);
}

/// A position is worth the best of its `moves`.
pub fn learn_from_moves<'m>(
    root: &mut Assessment,
    moves: impl Iterator<Item = (&'m Option<String>, &'m Assessment)> + Clone,
) {
    let margins = moves.map(|(mv, found)| (mv, found.margin.unwrap_or(MarginBounds::UNKNOWN)));
    let ceiling = margins.clone().map(|(_, margin)| most(margin)).max();
    if let Some(((mv, best), ceiling)) = margins.max_by_key(|it| least(it.1)).zip(ceiling) {
        let by = mv.clone().filter(|_| best.lower().is_some());
        tighten(root, MarginBounds::between(least(best), ceiling), by);
    }
}

fn least(bounds: MarginBounds) -> i32 {
    bounds.lower().unwrap_or(-i32::MAX)
}

fn most(bounds: MarginBounds) -> i32 {
    -least(-bounds)
}
