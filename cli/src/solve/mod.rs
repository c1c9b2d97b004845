//! `solve`.

mod plan;
mod survey;

use plybound::{Answer, Limits, Verdict};
use plybound_host::Pages;

use crate::{
    args::Solve,
    budget::Budget,
    erased::{Findings, Kind, Position, Searcher, Setup},
    error::{Exit, Result},
    proof,
    report::Report,
    task::{Desk, Task},
};
use survey::{Question, Survey};

impl Task for Solve {
    fn vet(&self, position: &dyn Position) -> Result<()> {
        plan::searches(self, position)?;
        self.proof.as_deref().map_or(Ok(()), proof::vet_path)
    }

    fn answer(&self, position: &dyn Position, desk: &mut Desk) -> Result<Report> {
        let (first, second) = plan::searches(self, position)?;
        let setup = |kind| Setup { kind, plain: self.plain, size: self.resources.size() };
        if let Some(kind) = second {
            // It has the larger frames: refuse too little memory now, not after the first search.
            position.searcher(setup(kind), &mut desk.pages)?;
        }
        let mut budget = Budget::new(self.resources.nodes, self.resources.time, desk.console);
        let mut survey = Survey::new(if self.all_moves { position.moves() } else { Vec::new() });
        let mut report = Report::default();

        for kind in [Some(first), second].into_iter().flatten() {
            let by_distance = matches!(kind, Kind::Scored(_));
            let mut search = position.searcher(setup(kind), &mut desk.pages)?;
            survey.run(&mut *search, self.depth, by_distance, &mut budget)?;
            report.cost = budget.cost(search.bytes().max(report.cost.memory_bytes));
            if by_distance && has_line(&survey.root.findings) {
                let root = &survey.root.findings;
                report.solution = Some(self.line(&mut *search, root, &mut budget)?);
                report.cost.seconds = budget.cost(0).seconds;
            }
            if !survey.root.findings.is_proved() {
                break;
            }
        }

        if self.method.is_none() && matches!(first, Kind::Bracket { .. }) {
            survey.questions().for_each(|question| self.withhold_guess(question, position));
        }
        report.stopped = survey.questions().find_map(|question| question.stop);
        report.exit = if report.stopped.is_some() { Exit::Unfinished } else { Exit::Answered };
        report.findings = survey.root.findings;
        let named = survey.moves.into_iter().filter_map(|asked| Some((asked.mv?, asked.findings)));
        report.moves = self.all_moves.then(|| named.collect());
        if self.distance {
            report.solution.get_or_insert_default();
        }
        if let Some(path) = &self.proof {
            // The writer brings its own table, and the two must not add up.
            desk.pages = Pages::default();
            proof::write(position, setup(first), path, self.depth, &budget, &mut report);
        }
        Ok(report)
    }
}

impl Solve {
    /// A bracket's guesses flip with every iteration, and are of no use to someone who did not ask
    /// for one. A verdict that lacks only exact keys is another matter.
    fn withhold_guess(&self, question: &mut Question, position: &dyn Position) {
        let findings = &mut question.findings;
        let reached = findings.depth.map(|depth| depth + u16::from(question.mv.is_some()));
        let below_cap = self.depth.is_none_or(|cap| reached < Some(cap.into()));
        let is_forced = !position.has_exact_key() && question.stop.is_none() && below_cap;
        if !findings.is_proved() && !is_forced {
            findings.answer = Answer::Unknown;
        }
    }

    /// Best play to the end of the game: read from the table, and searched for again wherever the
    /// table has lost it. Cut short only by the budget.
    fn line(
        &self,
        search: &mut dyn Searcher,
        root: &Findings,
        budget: &mut Budget,
    ) -> Result<Vec<String>> {
        let mut line = Vec::new();
        let mut next = if self.all_moves { Vec::new() } else { search.variation() };
        if next.first() != root.best_move.as_ref() {
            next = Vec::from_iter(root.best_move.clone());
        }
        while !next.is_empty() && line.len() < Limits::MAX_PLIES.into() {
            next.iter().try_for_each(|mv| search.play(mv))?;
            line.append(&mut next);
            search.start(budget.limit(self.depth));
            if budget.run(search)?.is_none() && has_line(&search.findings()) {
                next = search.variation();
            }
        }
        Ok(line)
    }
}

fn has_line(findings: &Findings) -> bool {
    findings.plies.is_some() || findings.answer == Answer::Proved(Verdict::Draw)
}
