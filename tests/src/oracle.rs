//! The truth about a small game, by retrograde analysis of its rules alone.

use std::collections::{HashMap, VecDeque};

use plybound::{Game, Player, Score, Verdict};

use crate::{after, legal_moves};

/// The exact score of every position that can be reached from a root. Endless play is a draw.
pub struct Oracle<G: Game> {
    positions: Vec<G>,
    scores: HashMap<(G::Key, Player), Score>,
}

impl<G: Game + Clone> Oracle<G> {
    /// Enumerates the game from `root`, whose keys must be exact.
    pub fn new(root: &G) -> Self {
        let mut positions = vec![root.clone()];
        let mut numbers = HashMap::from([((root.key(), root.mover()), 0)]);
        let mut parents = vec![Vec::new()];
        let mut unrefuted = Vec::new();
        while let Some(game) = positions.get(unrefuted.len()).cloned() {
            let moves = legal_moves(&game);
            for child in moves.iter().map(|&mv| after(&game, mv)) {
                let number = *numbers.entry((child.key(), child.mover())).or_insert_with(|| {
                    positions.push(child);
                    parents.push(Vec::new());
                    positions.len() - 1
                });
                parents[number].push(unrefuted.len());
            }
            unrefuted.push(moves.len());
        }

        // Results spread backwards in order of distance: a position is won as soon as one move
        // wins, and lost once the last one loses.
        let mut scores = vec![Score::DRAW; positions.len()];
        let mut decided = VecDeque::new();
        for (number, game) in positions.iter().enumerate() {
            if let Some(verdict @ (Verdict::Win | Verdict::Loss)) = game.outcome() {
                scores[number] = final_score(verdict);
                decided.push_back(number);
            }
        }
        while let Some(child) = decided.pop_front() {
            for &parent in &parents[child] {
                let same_mover = positions[parent].mover() == positions[child].mover();
                let score = one_ply_earlier(scores[child], same_mover);
                unrefuted[parent] -= usize::from(score < Score::DRAW);
                if scores[parent] == Score::DRAW && (score > Score::DRAW || unrefuted[parent] == 0)
                {
                    scores[parent] = score;
                    decided.push_back(parent);
                }
            }
        }
        let scores = numbers.into_iter().map(|(id, number)| (id, scores[number])).collect();
        Self { positions, scores }
    }

    /// Every position, the root first.
    pub fn positions(&self) -> impl Iterator<Item = &G> {
        self.positions.iter()
    }

    /// The shortest win, the longest loss, or a draw.
    pub fn score(&self, game: &G) -> Score {
        self.scores[&(game.key(), game.mover())]
    }

    /// The verdict for the mover.
    pub fn verdict(&self, game: &G) -> Verdict {
        verdict_of(self.score(game))
    }

    /// What the mover scores by playing `mv` and then playing best.
    pub fn score_of_move(&self, game: &G, mv: G::Move) -> Score {
        assert!(legal_moves(game).contains(&mv), "the move is illegal");
        let child = after(game, mv);
        one_ply_earlier(self.score(&child), child.mover() == game.mover())
    }

    /// The mover's verdict after `mv`.
    pub fn verdict_of_move(&self, game: &G, mv: G::Move) -> Verdict {
        verdict_of(self.score_of_move(game, mv))
    }
}

/// The exact margin of every position that can be reached from a root. Endless play scores 0.
pub struct MarginOracle<G: Game> {
    positions: Vec<G>,
    margins: HashMap<(G::Key, Player), i32>,
}

impl<G: Game + Clone> MarginOracle<G> {
    /// Finds the margins if play that lasts more than 0, 1, 2 … plies scores 0, until they stand still.
    pub fn new(root: &G) -> Self {
        let positions = Oracle::new(root).positions;
        let margins = positions.iter().map(|game| ((game.key(), game.mover()), 0)).collect();
        let mut oracle = Self { positions, margins };
        loop {
            let deeper = oracle.positions().map(|game| {
                let moves = legal_moves(game).into_iter().map(|mv| oracle.margin_of_move(game, mv));
                ((game.key(), game.mover()), moves.max().or(game.margin()).expect("it has margins"))
            });
            let deeper = deeper.collect();
            if deeper == oracle.margins {
                return oracle;
            }
            oracle.margins = deeper;
        }
    }

    /// Every position, the root first.
    pub fn positions(&self) -> impl Iterator<Item = &G> {
        self.positions.iter()
    }

    /// The mover's final margin under best play.
    pub fn margin(&self, game: &G) -> i32 {
        self.margins[&(game.key(), game.mover())]
    }

    /// What the mover gets by playing `mv` and then playing best.
    pub fn margin_of_move(&self, game: &G, mv: G::Move) -> i32 {
        assert!(legal_moves(game).contains(&mv), "the move is illegal");
        let child = after(game, mv);
        if child.mover() == game.mover() { self.margin(&child) } else { -self.margin(&child) }
    }
}

/// The verdict that an exact score stands for.
pub fn verdict_of(score: Score) -> Verdict {
    score.decision().unwrap_or(Verdict::Draw)
}

/// The score of a game that is over.
pub fn final_score(verdict: Verdict) -> Score {
    match verdict {
        Verdict::Win => Score::win_in(0),
        Verdict::Draw => Score::DRAW,
        Verdict::Loss => Score::loss_in(0),
    }
}

/// A child's score as its parent sees it.
pub fn one_ply_earlier(child: Score, same_mover: bool) -> Score {
    let score = if same_mover { child } else { -child };
    match score.plies() {
        Some(plies) if score > Score::DRAW => Score::win_in(plies + 1),
        Some(plies) => Score::loss_in(plies + 1),
        None => score,
    }
}
