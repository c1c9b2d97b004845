//! A look for the quickest results, before a search by proof numbers in an endless game.
//!
//! Proof numbers follow forcing lines to any depth, and so can take long over a quiet mate in two.

use plybound_host::Pages;

use super::Solve;
use crate::{Analysis, Assessment, Budget, Position, Result, erased::SearchKind, meter::Meter};

/// Two moves by each player.
const PLIES: u8 = 4;
const MOST_NODES: u64 = 100_000;

/// The answer, if a bracket to that depth proves one with half of the budget.
pub fn answer(
    position: &Position,
    question: &Solve,
    budget: &Budget,
    meter: &mut Meter,
    pages: &mut Pages,
) -> Result<Option<Analysis>> {
    let setup = question.setup(SearchKind::Bracket { keep: true }, budget);
    let mut search = position.0.search(setup, pages)?;
    meter.within(MOST_NODES, 2, |meter| {
        search.start(meter.limit(Some(PLIES)));
        meter.run(&mut *search)
    })?;
    let Assessment { answer, best_move, is_forced, .. } = search.assessment();
    let root = Assessment { answer, best_move, is_forced, ..Assessment::default() };
    Ok(root.is_proved().then(|| Analysis { root, ..meter.analysis(position, None) }))
}
