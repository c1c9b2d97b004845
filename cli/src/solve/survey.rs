//! The verdict of a position and, if asked, of each of its moves, all on one table.

use plybound::{Answer, Verdict};

use crate::{
    budget::{Budget, Stop},
    erased::{Findings, Limit, Searcher},
    error::Result,
};

/// The nodes that each move gets in the first round. Every round gives more, so that one hard or
/// endless move cannot take the whole budget from the rest.
const FIRST_SHARE: u64 = 4096;
const GROWTH: u64 = 4;

/// The root, or one of its moves, as the root's mover sees it.
pub struct Question {
    pub mv: Option<String>,
    pub findings: Findings,
    pub stop: Option<Stop>,
}

impl Question {
    fn is_open(&self) -> bool {
        self.stop == Some(Stop::Nodes)
    }
}

pub struct Survey {
    pub root: Question,
    pub moves: Vec<Question>,
}

impl Survey {
    pub fn new(moves: Vec<String>) -> Self {
        let open = |mv| Question { mv, findings: Findings::of(Answer::Unknown), stop: None };
        Self { root: open(None), moves: moves.into_iter().map(Some).map(open).collect() }
    }

    pub fn questions(&mut self) -> impl Iterator<Item = &mut Question> {
        [&mut self.root].into_iter().chain(&mut self.moves)
    }

    /// Asks every question, and keeps what was known where `search` finds less. With `by_distance`,
    /// the moves of a lost position still differ.
    pub fn run(
        &mut self,
        search: &mut dyn Searcher,
        depth: Option<u8>,
        by_distance: bool,
        budget: &mut Budget,
    ) -> Result<()> {
        self.questions().for_each(|question| question.stop = Some(Stop::Nodes));
        let mut share = FIRST_SHARE;
        loop {
            let open = self.questions().filter(|question| question.is_open()).count() as u64;
            let root_share = share.saturating_mul(self.moves.len() as u64);
            let mut all_lose = false;
            for question in self.questions() {
                if all_lose {
                    question.findings = Findings::of(Answer::Proved(Verdict::Loss));
                    question.stop = None;
                } else if question.is_open() {
                    let share = if question.mv.is_some() { share } else { root_share };
                    let mut limit = budget.limit(depth);
                    limit.nodes = limit.nodes.min(if open > 1 { share } else { u64::MAX });
                    ask(question, search, limit, budget)?;
                }
                let is_lost = question.findings.answer == Answer::Proved(Verdict::Loss);
                all_lose |= question.mv.is_none() && is_lost && !by_distance;
            }
            if budget.limit(depth).nodes == 0 || !self.questions().any(|asked| asked.is_open()) {
                self.learn_from_moves(by_distance);
                return Ok(());
            }
            share = share.saturating_mul(GROWTH);
        }
    }

    /// The moves may have proved what the root's own search had no budget left for.
    fn learn_from_moves(&mut self, by_distance: bool) {
        let proved = |question: &Question| question.findings.answer.proved();
        let Some(best) = self.moves.iter().max_by_key(|question| proved(question)) else { return };
        let decided = proved(best) == Some(Verdict::Win)
            || self.moves.iter().all(|question| question.findings.is_proved());
        if decided && !self.root.findings.is_proved() {
            self.root.findings.answer = best.findings.answer;
            self.root.findings.best_move = best.mv.clone();
            self.root.stop = self.root.stop.filter(|_| by_distance);
        }
    }
}

fn ask(
    question: &mut Question,
    search: &mut dyn Searcher,
    mut limit: Limit,
    budget: &mut Budget,
) -> Result<()> {
    let asker = search.root().mover();
    if let Some(mv) = &question.mv {
        search.play(mv)?;
        limit.depth = limit.depth.map(|depth| depth.saturating_sub(1));
    }
    search.start(limit);
    question.stop = budget.run(search)?;
    let mut found = search.findings();
    if question.mv.is_some() {
        found.plies = found.plies.map(|plies| plies + 1);
        found.answer = match found.answer {
            same_player if search.root().mover() == asker => same_player,
            Answer::Proved(verdict) => Answer::Proved(-verdict),
            Answer::Guess(verdict) => Answer::Guess(-verdict),
            Answer::Unknown => Answer::Unknown,
        };
        search.undo();
    }

    let known = &question.findings;
    if found.is_proved() || (!known.is_proved() && found.depth >= known.depth) {
        if known.is_proved() && found.depth.is_none() {
            (found.depth, found.certificate) = (known.depth, known.certificate);
        }
        question.findings = found;
    }
    Ok(())
}
