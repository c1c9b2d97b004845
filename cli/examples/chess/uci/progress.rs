//! Reads the best lines from a search as it pauses.

use cozy_chess::{Move, util::display_uci_move};
use plybound::{Game, RankedMove, Ranking, Score, Status};

use super::{follower::ChessEngine, output::Line};
use crate::Chess;

type Ranked = RankedMove<Move>;

pub struct Progress {
    /// Those last worth reporting, best first.
    pub lines: Vec<Line>,
    /// The deepest iteration that has finished, for all the lines.
    pub depth: u16,
    /// Only for more than one line.
    ranking: Option<Ranking<Move, Vec<Option<Ranked>>>>,
    count: usize,
    /// The ranking's moves when `lines` was read.
    ranked: Vec<Ranked>,
}

impl Progress {
    /// For an engine that has just started.
    pub fn new(engine: &ChessEngine, lines: usize) -> Self {
        let count = lines.min(engine.game().move_count() as usize);
        let ranking = (count > 1).then(|| Ranking::new(vec![None; count]));
        Self { lines: Vec::new(), depth: 0, ranking, count, ranked: Vec::new() }
    }

    pub fn step(&mut self, engine: &mut ChessEngine, visits: u32) -> Status {
        let mut status = plybound_host::step(engine, visits);
        let mut finished = engine.choice().finished_depth;
        if let Some(ranking) = &mut self.ranking {
            status = ranking.follow(engine);
            finished = Some(ranking.finished_depth());
        }
        self.depth = self.depth.max(finished.unwrap_or(0));
        status
    }

    /// Reads the lines if an iteration has changed them, and says whether it has.
    pub fn renew(&mut self, engine: &mut ChessEngine) -> bool {
        let is_due = match &self.ranking {
            Some(ranking) => {
                let depth = ranking.moves().map(|ranked| ranked.depth).max();
                let is_current = |ranked: Ranked| {
                    Some(ranked.depth) == depth || ranked.answer.proved().is_some()
                };
                ranking.moves().filter(|&ranked| is_current(ranked)).count() == self.count
                    && !ranking.moves().eq(self.ranked.iter().copied())
            }
            None => {
                let (choice, shown) = (engine.choice(), self.lines.first());
                let is_new = |score| {
                    shown.is_none_or(|line| (line.depth, line.score) != (self.depth, score))
                };
                choice.score.is_some_and(is_new) && choice.depth == choice.finished_depth
            }
        };
        if is_due {
            self.read(engine);
        }
        is_due
    }

    /// Reads the lines as they stand, even in the middle of an iteration.
    pub fn read(&mut self, engine: &mut ChessEngine) {
        self.ranked = Vec::from_iter(self.ranking.iter().flat_map(Ranking::moves));
        self.lines = Vec::from_iter(self.ranked.iter().map(|ranked| {
            let mut moves = Vec::new();
            engine.variation_of(ranked, |game, mv| moves.push(name(game, mv)));
            Line { depth: ranked.depth, score: ranked.score, is_lower_bound: false, moves }
        }));
        let choice = engine.choice();
        if let Some(score) = choice.score.filter(|_| self.lines.is_empty()) {
            let (depth, moves) = (choice.depth.unwrap_or(0), variation(engine));
            let is_lower_bound = depth > self.depth && self.ranking.is_none();
            self.lines.push(Line { depth, score, is_lower_bound, moves });
        }
        // The line of a proved draw would go round in circles.
        for line in self.lines.iter_mut().filter(|line| line.score == Score::DRAW) {
            line.moves.truncate(line.depth.max(1).into());
        }
    }

    pub fn is_ranked(&self) -> bool {
        self.ranking.is_some()
    }
}

/// It starts with a legal move, even if nothing has been searched.
pub fn variation(engine: &mut ChessEngine) -> Vec<String> {
    let mut moves = Vec::new();
    engine.variation(|game, mv| moves.push(name(game, mv)));
    moves
}

fn name(game: &Chess, mv: Move) -> String {
    display_uci_move(&game.board, mv).to_string()
}
