//! Jobs for one search, whose table and learned order last from each to the next.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use plybound::{Bounds, MarginBounds, Score};
use plybound_host::Pages;

use super::{
    Reply, Request, after,
    messages::{Finding, Job},
    splits_of,
};
use crate::{
    Budget, Observer, Position, Result, Stop,
    erased::{AnySearch, Limit, SearchKind, Stepper},
    meter::Meter,
    solve::{
        MARGINS, Solve,
        checkpoint::Hold,
        crew::{Crew, follow},
        watch::Estimator,
    },
};

/// The search for a margin has its first guess by then.
const NODES_FOR_A_GUESS: u64 = 8_000;
const SCORE_PER_POINT: f64 = 100.0;

pub struct Kept<'k> {
    root: &'k Position,
    question: &'k Solve,
    crew: Crew<'k>,
    keys: Option<u64>,
    /// The moves that the search has played from the root.
    played: Vec<String>,
    /// The target of the job that it is in the middle of.
    open: Option<i32>,
    estimator: Estimator,
}

impl<'k> Kept<'k> {
    pub fn open(
        root: &'k Position,
        question: &'k Solve,
        budget: &Budget,
        pages: &'k mut Pages,
    ) -> Result<Self> {
        let setup =
            question.setup(if question.margin { MARGINS } else { SearchKind::Usual }, budget);
        let crew = Crew::open(root, question, &Hold::default(), setup, pages)?;
        let (played, open, estimator) = Default::default();
        Ok(Self {
            root,
            question,
            keys: crew.has_steady_keys(root, setup).then_some(crew.keys),
            crew,
            played,
            open,
            estimator,
        })
    }

    /// Takes in the other workers' `entries`, and returns its own.
    pub fn answer(
        &mut self,
        request: &Request,
        entries: &[u64],
        reply: &mut Reply,
        observer: &mut dyn Observer,
    ) -> Result<Vec<u64>> {
        let started = Instant::now();
        self.crew.team().take_in(entries);
        self.crew.team().give_out_from(request.shared_nodes);
        (reply.keeps_table, reply.keys) = (true, self.keys);
        if request.wants_a_guess {
            reply.guess = self.guess(observer)?;
        }
        let slice = Duration::try_from_secs_f64(request.seconds).unwrap_or_default();
        for job in &request.jobs {
            // Taking in entries must not leave the first job with no time.
            let left = if reply.findings.is_empty() {
                slice
            } else {
                slice.saturating_sub(started.elapsed())
            };
            let finding = self.work_on(job, left, request.split_nodes, observer)?;
            let answer = finding.answer(job.least);
            if answer.is_none() && !finding.is_open {
                // It has run out of plies, which a whole `solve` may not.
                reply.keeps_table = false;
                reply.findings.push(Finding { is_open: true, ..finding });
                break;
            }
            reply.findings.push(finding);
            if answer != Some(job.expects) || started.elapsed() >= slice {
                break;
            }
        }
        Ok(self.crew.team().given_out())
    }

    fn guess(&mut self, observer: &mut dyn Observer) -> Result<Option<i32>> {
        self.go_to(&[])?;
        self.crew.start(Limit { nodes: NODES_FOR_A_GUESS, ..Limit::NONE });
        Meter::new(&Budget::default(), observer).run(&mut self.crew)?;
        let found = self.crew.assessment();
        let estimate = found.score.filter(|score| score.decision().is_none()).map(Score::value);
        let points = estimate.map(|score| (f64::from(score) / SCORE_PER_POINT).round() as i32);
        Ok(points.or(found.margin.and_then(MarginBounds::lower)))
    }

    fn work_on(
        &mut self,
        job: &Job,
        time: Duration,
        split_nodes: u64,
        observer: &mut dyn Observer,
    ) -> Result<Finding> {
        let position = &after(self.root, &job.line)?;
        if self.played != job.line || self.open != Some(job.least) {
            self.go_to(&job.line)?;
            self.crew.start(Limit::NONE);
            self.crew.ask_at_least(position.mover(), job.least);
            self.estimator = Estimator::default();
        }
        let proved = |crew: &mut Crew| {
            let verdicts = crew.steering().map_or(Bounds::UNKNOWN, |it| it.verdicts());
            Finding::of(&crew.assessment(), verdicts, self.question.margin)
        };

        let mut meter = Meter::new(&Budget { time: Some(time), ..Budget::default() }, observer);
        let (before, estimator) = (self.crew.stats().nodes, &mut self.estimator);
        let pass_of = |crew: &mut Crew| crew.steering().map(|it| it.pass());
        let mut pass = pass_of(&mut self.crew);
        let stop = meter.watch(&mut self.crew, |crew, _| {
            estimator.look_now_and_then(crew);
            let has_moved_on = std::mem::replace(&mut pass, pass_of(crew)) != pass;
            match has_moved_on && proved(crew).answer(job.least).is_some() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        self.crew.assessment().check_margin()?;

        let mut finding = proved(&mut self.crew);
        finding.is_open = stop == Some(Stop::Time) && finding.answer(job.least).is_none();
        self.open = finding.is_open.then_some(job.least);
        if finding.is_open {
            let mut line = self.estimator.steps(&mut self.crew);
            let large = line.iter().take_while(|step| step.nodes >= split_nodes).count();
            line.truncate(large.max(1));
            finding.splits = splits_of(position, &line, !self.question.margin)?;
        }
        let (nodes, seconds) = (self.crew.stats().nodes - before, meter.cost().seconds);
        Ok(Finding { spelling: position.to_string(), nodes, seconds, ..finding })
    }

    fn go_to(&mut self, line: &[String]) -> Result<()> {
        self.open = None;
        follow(&mut self.crew, &mut self.played, line)
    }
}
