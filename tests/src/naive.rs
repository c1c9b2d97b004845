//! The searches as their definitions read: recursive, with no pruning and no bounds on a result.
//! Each remembers its own exact answers, or a graph full of transpositions could take hours.

use std::collections::HashMap;

use plybound::{Candidates, Game, Goal, Method, Player, Score, Slot, Verdict};

use crate::{
    after, legal_moves,
    oracle::{final_score, one_ply_earlier},
};

/// Answers by position, whose key must be exact, and depth.
type Memo<G, T> = HashMap<(<G as Game>::Key, Player, u8), T>;

fn remembered<G: Game, T: Copy>(
    memo: &mut Memo<G, T>,
    game: &G,
    depth: u8,
    find: impl FnOnce(&mut Memo<G, T>) -> T,
) -> T {
    let question = (game.key(), game.mover(), depth);
    let answer = memo.get(&question).copied().unwrap_or_else(|| find(memo));
    *memo.entry(question).or_insert(answer)
}

/// The verdict of one search by `method` to `depth`. A bracket or a window gives its guesses to
/// `favoured`.
pub fn verdict<G: Game + Clone>(
    game: &G,
    method: Method<G>,
    depth: u8,
    favoured: Player,
) -> Verdict {
    verdict_with(&mut HashMap::new(), game, method, depth, favoured)
}

fn verdict_with<G: Game + Clone>(
    memo: &mut Memo<G, Verdict>,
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
    remembered(memo, game, depth, |memo| {
        let mut best = Verdict::Loss;
        for child in legal_moves(game).into_iter().map(|mv| after(game, mv)) {
            let found = verdict_with(memo, &child, method, depth - 1, favoured);
            best = best.max(if child.mover() == game.mover() { found } else { -found });
            if best == Verdict::Win {
                break;
            }
        }
        best
    })
}

/// The negamax value at `depth` of a root that is not over, with quiescence and the game's
/// knowledge. The root takes no lower bound from knowledge, since it must show a move.
pub fn negamax<G: Game + Clone>(game: &G, depth: u8) -> Score {
    best_of_moves(&mut HashMap::new(), game, depth)
}

/// What `mv` scores by the rules and the evaluation alone, as the lowest levels see it.
pub fn bare_score_of_move<G: Game + Clone>(game: &G, mv: G::Move, depth: u8) -> Score {
    let child = after(game, mv);
    let value = match child.outcome() {
        Some(verdict) => final_score(verdict),
        None if depth <= 1 => Score::estimate(child.evaluate()),
        None => {
            let replies = legal_moves(&child).into_iter();
            let scores = replies.map(|reply| bare_score_of_move(&child, reply, depth - 1));
            scores.max().expect("a position that is not over has a move")
        }
    };
    one_ply_earlier(value, child.mover() == game.mover())
}

/// What `mv` scores in a search to `depth`.
pub fn score_of_move<G: Game + Clone>(game: &G, mv: G::Move, depth: u8) -> Score {
    move_value(&mut HashMap::new(), game, mv, depth)
}

fn move_value<G: Game + Clone>(
    memo: &mut Memo<G, Score>,
    game: &G,
    mv: G::Move,
    depth: u8,
) -> Score {
    let (child, depth) = (after(game, mv), depth.saturating_sub(1));
    let value = remembered(memo, &child, depth, |memo| match child.outcome() {
        Some(verdict) => final_score(verdict),
        None => best_of_moves(memo, &child, depth).max(*child.score_bounds().start()),
    });
    one_ply_earlier(value, child.mover() == game.mover())
}

fn best_of_moves<G: Game + Clone>(memo: &mut Memo<G, Score>, game: &G, depth: u8) -> Score {
    let mut slots = vec![Slot::default(); game.limits().moves().into()];
    let mut list = Candidates::new(&mut slots, Goal::Distance);
    let stands = depth == 0 && !game.must_respond();
    if stands {
        game.clone().noisy_moves(&mut list);
    } else {
        game.clone().candidates(&mut list);
    }
    let children = list.iter().map(|mv| move_value(memo, game, mv, depth));
    let standing = stands.then(|| Score::estimate(game.evaluate()));
    let best = children.chain(standing).max().expect("a position that is not over has a candidate");
    best.min(*game.score_bounds().end())
}
