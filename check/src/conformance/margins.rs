//! Holds what a game says of its margins against brute force.

use hashbrown::HashMap;
use plybound::{Game, MarginBounds, Player};

use super::{
    Violation,
    atlas::Atlas,
    twins::classes_of,
    violation::{Finding, require},
};

/// Each node's margin for the first player if they win by all there is wherever the atlas ends too
/// soon, and if the second does. The truth lies between.
pub(super) struct Truth([Vec<i32>; 2]);

impl Truth {
    /// A node's margin as `player` sees it.
    pub fn of(&self, node: usize, player: Player) -> MarginBounds {
        let [least, most] = self.ends(node, player);
        MarginBounds::between(least, most)
    }

    /// The same, however large.
    pub fn ends(&self, node: usize, player: Player) -> [i32; 2] {
        let (least, most) = (self.0[1][node], self.0[0][node]);
        if player == Player::First { [least, most] } else { [-most, -least] }
    }
}

/// Checks the nodes in `order`, latest first, if the game has margins.
pub(super) fn check<G: Game + Clone>(
    atlas: &Atlas<G>,
    order: &[usize],
) -> Result<Option<Truth>, Violation> {
    if atlas.nodes[0].game.margin().is_none() {
        return Ok(None);
    }
    let truth = Truth([Player::First, Player::Second].map(|favoured| {
        let [first, second] =
            [Player::First, Player::Second].map(|player| forced_leads(atlas, player, favoured));
        first.iter().zip(second).map(|(first, second)| first - second).collect()
    }));
    let mut classes = HashMap::new();
    for &node in order {
        let game = &atlas.nodes[node].game;
        let margin = truth.of(node, game.mover());
        let of = |other| truth.of(other, game.mover());
        for twins @ (symmetry, ..) in classes_of(game) {
            // A class keeps the members with its highest lower bound and its lowest upper bound.
            let class = classes.entry(twins).or_insert([node; 2]);
            if let Some(&other) = class.iter().find(|&&other| !overlap(margin, of(other))) {
                let (place, theirs, key) = (atlas.place(other), of(other), symmetry.name());
                let detail = format!(
                    "the position {place} has the same {key}, but the margin there is {theirs} and here {margin}"
                );
                return Err(atlas.violation(node, (symmetry.fault(), detail)));
            }
            if margin.lower() > of(class[0]).lower() {
                class[0] = node;
            }
            if (-margin).lower() > (-of(class[1])).lower() {
                class[1] = node;
            }
        }
        if game.outcome().is_none() {
            check_bounds(game, margin)
                .and_then(|()| check_offer(atlas, &truth, node))
                .map_err(|finding| atlas.violation(node, finding))?;
        }
    }
    Ok(Some(truth))
}

/// The lead that `player` can force from each node, or 0 if none: endless play gives no lead, so
/// leads grow from 0 until nothing changes.
fn forced_leads<G: Game>(atlas: &Atlas<G>, player: Player, favoured: Player) -> Vec<i32> {
    let mut leads = vec![0; atlas.nodes.len()];
    let mut stale: Vec<_> = (0..leads.len()).collect();
    while let Some(number) = stale.pop() {
        let node = &atlas.nodes[number];
        let children = node.children.iter().map(|&(_, child)| leads[child]);
        let is_mover = node.game.mover() == player;
        let lead = if node.game.outcome().is_some() {
            node.game.margin().unwrap_or(0).saturating_mul(if is_mover { 1 } else { -1 })
        } else {
            let unexplored = if player == favoured { i32::MAX } else { 0 };
            (if is_mover { children.max() } else { children.min() }).unwrap_or(unexplored)
        };
        if lead > leads[number] {
            leads[number] = lead;
            stale.extend(&node.parents);
        }
    }
    leads
}

/// Whether all of `some` is less than all of `others`.
fn is_below(some: MarginBounds, others: MarginBounds) -> bool {
    some.upper().is_some() && some.upper() < others.lower()
}

pub(super) fn overlap(one: MarginBounds, other: MarginBounds) -> bool {
    !is_below(one, other) && !is_below(other, one)
}

fn check_bounds(game: &impl Game, truth: MarginBounds) -> Result<(), Finding> {
    let bounds = game.margin_bounds();
    require!(
        overlap(bounds, truth),
        MarginBounds,
        "margin_bounds says {bounds}, but it is {truth}"
    );
    // A bound that is wrong shows most readily when the question is a close one.
    let ends = truth.lower().into_iter().chain(truth.upper().filter(|_| truth.exact().is_none()));
    for target in ends.flat_map(|end| [end - 4, end - 1, end, end + 1, end + 2, end + 5]) {
        let bounds = game.margin_bounds_for(target);
        require!(
            overlap(bounds, truth),
            MarginBounds,
            "margin_bounds_for({target}) says {bounds}, but it is {truth}"
        );
    }
    Ok(())
}

fn check_offer<G: Game>(atlas: &Atlas<G>, truth: &Truth, node: usize) -> Result<(), Finding> {
    let here = &atlas.nodes[node];
    let moves = here.children.iter().map(|&(mv, child)| (mv, truth.of(child, here.game.mover())));
    let Some((best, margin)) = moves.clone().max_by_key(|(_, margin)| margin.lower()) else {
        return Ok(());
    };
    for kept in here.offer.iter().flat_map(|offer| &offer.for_margin) {
        require!(
            moves.clone().any(|(mv, its)| kept.contains(&mv) && !is_below(its, margin)),
            Pruning,
            "no candidate for a margin is as good as {}, which gets {margin}",
            (atlas.spelling.mv)(&here.game, best)
        );
    }
    Ok(())
}
