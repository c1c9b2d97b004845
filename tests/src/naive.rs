//! The searches as their definitions read: recursive, with no table and no pruning.

use plybound::{Candidates, Game, Goal, Method, Player, Score, Slot, Verdict};

use crate::{
    after, legal_moves,
    oracle::{final_score, one_ply_earlier},
};

/// The verdict of one search by `method` to `depth`. A bracket or a window gives its guesses to
/// `favoured`.
pub fn verdict<G: Game + Clone>(
    game: &G,
    method: Method<G>,
    depth: u8,
    favoured: Player,
) -> Verdict {
    if let Some(verdict) = game.outcome() {
        return verdict;
    }
    let depth = match (method, depth) {
        (Method::Exact, _) => 1,
        (Method::Cut { guess, .. }, 0) => return guess(game),
        (Method::Window { declines }, 0) if declines(game) => 2,
        (_, 0) if game.mover() == favoured => return Verdict::Win,
        (_, 0) => return Verdict::Loss,
        _ => depth,
    };
    let mut best = Verdict::Loss;
    for child in legal_moves(game).into_iter().map(|mv| after(game, mv)) {
        let found = verdict(&child, method, depth - 1, favoured);
        best = best.max(if child.mover() == game.mover() { found } else { -found });
        if best == Verdict::Win {
            break;
        }
    }
    best
}

/// The negamax value at `depth` of a root that is not over, with quiescence and the game's
/// knowledge. The root takes no lower bound from knowledge, since it must show a move.
pub fn negamax<G: Game + Clone>(game: &G, depth: u8) -> Score {
    best_of_moves(game, depth).min(*game.score_bounds().end())
}

/// What `mv` scores in a search to `depth`.
pub fn score_of_move<G: Game + Clone>(game: &G, mv: G::Move, depth: u8) -> Score {
    let child = after(game, mv);
    one_ply_earlier(value(&child, depth.saturating_sub(1)), child.mover() == game.mover())
}

fn value<G: Game + Clone>(game: &G, depth: u8) -> Score {
    game.outcome()
        .map_or_else(|| negamax(game, depth).max(*game.score_bounds().start()), final_score)
}

fn best_of_moves<G: Game + Clone>(game: &G, depth: u8) -> Score {
    let mut slots = vec![Slot::default(); game.limits().moves().into()];
    let mut list = Candidates::new(&mut slots, Goal::Distance);
    let stands = depth == 0 && !game.must_respond();
    if stands {
        game.clone().noisy_moves(&mut list);
    } else {
        game.clone().candidates(&mut list);
    }
    let children = list.iter().map(|mv| score_of_move(game, mv, depth));
    let standing = stands.then(|| Score::estimate(game.evaluate()));
    children.chain(standing).max().expect("a position that is not over has a candidate")
}
