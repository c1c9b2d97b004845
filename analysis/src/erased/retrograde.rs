//! Retrograde analysis of any game.

use plybound::{Answer, Limits, Notation, Score, Stats, Status, Verdict, endgame::Probe};
use plybound_host::Retrograde;

use super::{AnyRetrograde, Stepper, history::name_of};
use crate::Assessment;

pub struct Listing<G: Notation> {
    pub analysis: Retrograde<G>,
    pub root: G,
}

impl<G: Notation> Listing<G> {
    /// The first of the best.
    fn best_move(&self, game: &mut G) -> Option<G::Move> {
        let moves = self.analysis.moves(game).into_iter();
        moves.min_by_key(|&(_, score)| -score).map(|(mv, _)| mv)
    }

    fn assess(&self, score: Score, next: &mut G) -> Assessment {
        let verdict = score.decision().unwrap_or(Verdict::Draw);
        let answer = if self.root.key_is_exact() { Answer::Proved } else { Answer::Guess };
        Assessment {
            answer: answer(verdict),
            best_move: self.best_move(next).map(|mv| name_of(next, mv)),
            plies: score.plies(),
            is_forced: true,
            ..Assessment::default()
        }
    }
}

impl<G: Notation> Stepper for Listing<G> {
    fn step(&mut self, visits: u32) -> Status {
        self.analysis.step(visits)
    }

    fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        stats.nodes = self.analysis.nodes();
        stats
    }

    fn bytes(&self) -> usize {
        self.analysis.bytes()
    }
}

impl<G: Notation + Clone> AnyRetrograde for Listing<G> {
    fn positions(&self) -> u64 {
        self.analysis.positions()
    }

    fn assessment(&self) -> Assessment {
        let score = self.analysis.probe(&self.root);
        score.map_or_else(Assessment::default, |score| self.assess(score, &mut self.root.clone()))
    }

    fn moves(&self) -> Vec<(String, Assessment)> {
        let assess = |(mv, score)| {
            let mut next = self.root.clone();
            next.play(mv);
            (name_of(&self.root, mv), self.assess(score, &mut next))
        };
        self.analysis.moves(&mut self.root.clone()).into_iter().map(assess).collect()
    }

    fn line(&self) -> (Vec<String>, bool) {
        let (mut game, mut line) = (self.root.clone(), Vec::new());
        while line.len() < Limits::MAX_PLIES.into()
            && let Some(mv) = self.best_move(&mut game)
        {
            line.push(name_of(&game, mv));
            game.play(mv);
        }
        (line, game.outcome().is_some())
    }
}
