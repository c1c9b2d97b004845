//! Brute force: bounds on the score of every position in an atlas.

use std::collections::VecDeque;

use plybound::{Game, Player, Score, Verdict};

use super::atlas::Atlas;

/// A position's or a move's score for the mover is no less than `least` and no more than `most`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub least: Score,
    pub most: Score,
}

impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name =
            |score: Score| if score == Score::DRAW { "draw".into() } else { score.to_string() };
        match (name(self.least), name(self.most)) {
            (least, most) if least == most => write!(f, "a {least}"),
            (least, most) => write!(f, "between a {least} and a {most}"),
        }
    }
}

/// The scores if the first player wins wherever the atlas ends too soon, and if the second does.
/// The truth lies between.
pub(super) struct Truth([Vec<Score>; 2]);

impl Truth {
    pub fn new<G: Game>(atlas: &Atlas<G>) -> Self {
        Self([Player::First, Player::Second].map(|favoured| retrograde(atlas, favoured)))
    }

    pub fn of(&self, node: usize) -> Span {
        let (one, other) = (self.0[0][node], self.0[1][node]);
        Span { least: one.min(other), most: one.max(other) }
    }

    /// The score of the move from `parent` to `child`.
    pub fn of_move<G: Game>(&self, atlas: &Atlas<G>, parent: usize, child: usize) -> Span {
        let [one, other] = [0, 1].map(|side| backed_up(atlas, parent, child, self.0[side][child]));
        Span { least: one.min(other), most: one.max(other) }
    }
}

pub(super) fn verdict(score: Score) -> Verdict {
    score.decision().unwrap_or(Verdict::Draw)
}

/// Spreads results backwards, the shortest first. What they never reach is a draw.
fn retrograde<G: Game>(atlas: &Atlas<G>, favoured: Player) -> Vec<Score> {
    let start = |game: &G| match game.outcome() {
        Some(Verdict::Draw) => Score::DRAW,
        Some(Verdict::Win) => Score::win_in(0),
        None if game.mover() == favoured => Score::win_in(0),
        _ => Score::loss_in(0),
    };
    let nodes = atlas.nodes.iter();
    let mut hopes: Vec<_> = nodes.clone().map(|node| node.children.len()).collect();
    let mut scores: Vec<_> = nodes
        .map(|node| if node.children.is_empty() { start(&node.game) } else { Score::DRAW })
        .collect();
    let mut news: VecDeque<_> = (0..scores.len()).filter(|&n| scores[n] != Score::DRAW).collect();
    while let Some(child) = news.pop_front() {
        for &parent in &atlas.nodes[child].parents {
            let score = backed_up(atlas, parent, child, scores[child]);
            hopes[parent] = hopes[parent].saturating_sub(1);
            if scores[parent] == Score::DRAW && (score > Score::DRAW || hopes[parent] == 0) {
                scores[parent] = score;
                news.push_back(parent);
            }
        }
    }
    scores
}

fn backed_up<G: Game>(atlas: &Atlas<G>, parent: usize, child: usize, score: Score) -> Score {
    let Some(plies) = score.plies().or(score.decision().map(|_| u16::MAX)) else { return score };
    let same_mover = atlas.nodes[parent].game.mover() == atlas.nodes[child].game.mover();
    let win = Score::win_in(plies.saturating_add(1));
    if (score > Score::DRAW) == same_mover { win } else { -win }
}
