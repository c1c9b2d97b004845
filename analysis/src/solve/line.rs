//! The line of best play.

use plybound::{Limits, Verdict};

use super::plan::Plan;
use crate::{Assessment, Result, Stop, erased::AnySearch, meter::Meter};

/// Whether best play is known to end. A draw that can go on for ever need not.
pub fn exists(root: &Assessment, plan: &Plan) -> bool {
    root.plies.is_some() || (root.forced() == Some(Verdict::Draw) && !plan.is_endless)
}

/// Best play to the end of the game, or until something stops it: read from the table, and searched
/// for again wherever the table has lost it. `is_current` if `search` has just found `root`.
pub fn follow(
    root: &Assessment,
    plan: &Plan,
    search: &mut dyn AnySearch,
    is_current: bool,
    meter: &mut Meter,
) -> Result<(Vec<String>, Option<Stop>)> {
    // Static knowledge can give a length beyond the cap, and the line is as long as that.
    let depth =
        plan.depth.zip(root.plies).and_then(|(cap, plies)| plies.max(cap.into()).try_into().ok());
    let mut line = Vec::new();
    let mut next = known_moves(root, search, is_current);
    while !next.is_empty() {
        next.iter().try_for_each(|mv| search.play(mv))?;
        line.append(&mut next);
        if search.root().outcome.is_some() {
            break;
        } else if line.len() >= Limits::MAX_PLIES.into() {
            return Ok((line, Some(Stop::Plies)));
        }
        search.start(meter.limit(depth));
        if let Some(stop) = meter.run(search)? {
            return Ok((line, Some(stop)));
        }
        next = known_moves(&search.assessment(), search, true);
    }
    Ok((line, None))
}

/// Without a proof, the table's line may hold moves that are only likely.
fn known_moves(found: &Assessment, search: &mut dyn AnySearch, is_current: bool) -> Vec<String> {
    let line = if is_current && found.is_proved() { search.variation() } else { Vec::new() };
    if line.first() == found.best_move.as_ref() {
        line
    } else {
        Vec::from_iter(found.best_move.clone())
    }
}
