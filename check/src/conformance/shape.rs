//! Holds a game's cycles, length and width against what it declares.

use plybound::{Game, Limits};

use super::{
    Violation,
    atlas::Atlas,
    violation::{Finding, require},
};

/// The most that has been seen to follow a position.
#[derive(Clone, Copy, Default)]
struct Extent {
    plies: usize,
    moves: usize,
    stacked_moves: usize,
    has_cycle: bool,
}

/// The groups of nodes that lead to one another, each after all that follow it (Kosaraju's method).
pub(super) fn components<G: Game>(atlas: &Atlas<G>) -> Vec<Vec<usize>> {
    let nodes = &atlas.nodes;
    let (mut finished, mut unplaced) = (Vec::new(), vec![false; nodes.len()]);
    let mut path = vec![(0, nodes[0].children.iter())];
    unplaced[0] = true;
    while let Some((node, children)) = path.last_mut() {
        if let Some(&(_, child)) = children.find(|&&(_, child)| !unplaced[child]) {
            unplaced[child] = true;
            path.push((child, nodes[child].children.iter()));
        } else {
            finished.push(*node);
            path.pop();
        }
    }

    let mut components = Vec::new();
    for &first in finished.iter().rev() {
        let (mut members, mut waiting) = (Vec::new(), vec![first]);
        while let Some(node) = waiting.pop() {
            if std::mem::take(&mut unplaced[node]) {
                members.push(node);
                waiting.extend(&nodes[node].parents);
            }
        }
        components.extend((!members.is_empty()).then_some(members));
    }
    components.reverse();
    components
}

pub(super) fn check<G: Game + Clone>(
    atlas: &Atlas<G>,
    components: &[Vec<usize>],
) -> Result<(), Violation> {
    let mut extents = vec![Extent::default(); atlas.nodes.len()];
    for members in components {
        let repeats = members.len() > 1 || atlas.nodes[members[0]].parents.contains(&members[0]);
        let mut extent = Extent { has_cycle: repeats, ..Extent::default() };
        for children in members.iter().map(|&node| &atlas.nodes[node].children) {
            for later in children.iter().map(|&(_, child)| extents[child]) {
                extent = Extent {
                    plies: extent.plies.max(later.plies + 1),
                    moves: extent.moves.max(later.moves).max(children.len()),
                    stacked_moves: extent.stacked_moves.max(later.stacked_moves + children.len()),
                    has_cycle: extent.has_cycle || later.has_cycle,
                };
            }
        }
        for &node in members {
            extents[node] = extent;
            check_node(&atlas.nodes[node].game, extent, repeats)
                .map_err(|finding| atlas.violation(node, finding))?;
        }
    }
    Ok(())
}

fn check_node(game: &impl Game, seen: Extent, repeats: bool) -> Result<(), Finding> {
    let limits = game.limits();
    require!(!repeats || game.may_repeat(), Repetition, "it can recur, but may_repeat is false");
    let admits_cycles = limits.is_endless() || !seen.has_cycle;
    require!(admits_cycles, Repetition, "play can go on for ever, but limits is not endless");
    // Past these, the length of a line only says how deep searches go.
    let is_open_ended = limits.is_endless() || limits.plies() == Limits::MAX_PLIES;
    let figures = [
        ("moves in one position", seen.moves, limits.moves().into()),
        ("plies", seen.plies, limits.plies().into()),
        ("stacked moves", seen.stacked_moves, limits.stacked_moves() as usize),
    ];
    for (name, seen, declared) in figures.into_iter().take(if is_open_ended { 1 } else { 3 }) {
        require!(
            seen <= declared,
            Limits,
            "limits allows {declared} {name}, but {seen} can follow"
        );
    }
    Ok(())
}
