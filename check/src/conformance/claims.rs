//! Holds a game's knowledge against brute force.

use hashbrown::HashMap;
use plybound::{Game, Score, Verdict};

use super::{
    Fault, Violation,
    atlas::Atlas,
    truth::{Span, Truth, verdict},
    twins::{Symmetry, classes_of},
    violation::{Finding, require},
};

/// Checks the nodes in `order`, latest first, so that a counter-example is as near the end of the
/// game as can be.
pub(super) fn check<G: Game + Clone>(
    atlas: &Atlas<G>,
    order: &[usize],
) -> Result<Truth, Violation> {
    let truth = Truth::new(atlas);
    let mut classes = HashMap::new();
    for &node in order {
        let (game, span) = (&atlas.nodes[node].game, truth.of(node));
        let mut checked = classes_of(game).try_for_each(|twins @ (symmetry, ..)| {
            // A class keeps the members with its highest floor and its lowest ceiling.
            let class = classes.entry(twins).or_insert([node; 2]);
            class
                .iter()
                .try_for_each(|&other| check_twins(atlas, &truth, symmetry, [node, other]))?;
            if span.least > truth.of(class[0]).least {
                class[0] = node;
            }
            if span.most < truth.of(class[1]).most {
                class[1] = node;
            }
            Ok(())
        });
        if game.outcome().is_none() {
            checked = checked
                .and_then(|()| check_bounds(game, span))
                .and_then(|()| check_offer(atlas, &truth, node));
        }
        checked.map_err(|finding| atlas.violation(node, finding))?;
    }
    Ok(truth)
}

fn check_twins<G: Game + Clone>(
    atlas: &Atlas<G>,
    truth: &Truth,
    symmetry: Symmetry,
    [node, other]: [usize; 2],
) -> Result<(), Finding> {
    let (game, twin) = (&atlas.nodes[node].game, &atlas.nodes[other].game);
    let (mine, theirs) = (truth.of(node), truth.of(other));
    let difference = if mine.least > theirs.most || mine.most < theirs.least {
        format!("this is {mine} and that is {theirs}")
    } else if symmetry == Symmetry::Canonical
        && game.outcome().or(twin.outcome()).is_none()
        && game.evaluate() != twin.evaluate()
    {
        format!("this evaluates to {} and that to {}", game.evaluate(), twin.evaluate())
    } else {
        return Ok(());
    };
    let (other, key) = (atlas.place(other), symmetry.name());
    let detail = format!("the position {other} has the same {key}, but {difference}");
    Err((symmetry.fault(), detail))
}

fn check_bounds(game: &impl Game, truth: Span) -> Result<(), Finding> {
    let bounds = game.bounds();
    let holds = bounds.lower() <= verdict(truth.most) && bounds.upper() >= verdict(truth.least);
    require!(holds, Bounds, "bounds says {bounds:?}, but it is {truth}");
    let (least, most) = game.score_bounds().into_inner();
    let is_result = |end: Score| end == Score::DRAW || end.decision().is_some();
    require!(is_result(least) && is_result(most), ScoreBounds, "score_bounds ends in an estimate");
    let holds = least <= most && least <= truth.most && most >= truth.least;
    require!(holds, ScoreBounds, "score_bounds says {}, but it is {truth}", Span { least, most });
    if let (Verdict::Win, Some(plies)) = (verdict(truth.least), truth.least.plies()) {
        for deadline in (0..=8).chain(plies - 1..=plies + 1) {
            let soonest = game.soonest_win(deadline);
            require!(
                soonest <= plies,
                ScoreBounds,
                "soonest_win({deadline}) is {soonest}, but it is {truth}"
            );
        }
    }
    Ok(())
}

fn check_offer<G: Game>(atlas: &Atlas<G>, truth: &Truth, node: usize) -> Result<(), Finding> {
    let here = &atlas.nodes[node];
    let Some(offer) = &here.offer else { return Ok(()) };
    let spell = |mv| (atlas.spelling.mv)(&here.game, mv);
    let moves = here.children.iter().map(|&(mv, child)| (mv, truth.of_move(atlas, node, child)));
    if let Some((mv, span)) = moves.clone().find(|&(mv, _)| offer.winner == Some(mv)) {
        let may_win = verdict(span.most) == Verdict::Win;
        require!(may_win, Wins, "{} is said to win, but it is {span}", spell(mv));
    }

    let Some((best, span)) = moves.clone().max_by_key(|(_, span)| span.least) else {
        return Ok(());
    };
    let ceiling = |kept: &[G::Move]| {
        let kept = moves.clone().filter(|(mv, _)| kept.contains(mv));
        kept.map(|(_, span)| span.most).max().unwrap_or(Score::loss_in(0))
    };
    let loses_verdict = |kept: &Vec<_>| verdict(ceiling(kept)) < verdict(span.least);
    let goal = if offer.for_verdict.as_ref().is_some_and(loses_verdict) {
        "verdict"
    } else if offer.for_distance.iter().any(|kept| ceiling(kept) < span.least) {
        "distance"
    } else {
        return Ok(());
    };
    let detail =
        format!("no candidate for a {goal} is as good as {}, which is {span}", spell(best));
    Err((Fault::Pruning, detail))
}
