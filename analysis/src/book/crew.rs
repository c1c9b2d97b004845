//! Searching a book's positions on several threads.

use std::{
    sync::{
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use plybound_host::{cores, start_threads};

use super::{
    BookPlan,
    finding::{Finding, Job, Scholar},
    journal::Journal,
};
use crate::{Budget, Observer, Position, Result};

/// How often the leader looks up while it waits for the last of the helpers.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Crew<'c> {
    start: &'c Position,
    plan: &'c BookPlan,
    budget: &'c Budget,
    /// The positions that have been expanded.
    pub nodes: u64,
}

struct Work<'w> {
    jobs: &'w [Job],
    journal: &'w Journal,
    next_job: AtomicUsize,
    is_over: AtomicBool,
    /// The nodes that the caller's observer has yet to hear of.
    untold: AtomicU64,
}

/// A thread's observer. The leader's has the caller's.
struct Link<'l> {
    work: &'l Work<'l>,
    caller: Option<&'l mut dyn Observer>,
    told: u64,
}

impl<'c> Crew<'c> {
    pub fn new(start: &'c Position, plan: &'c BookPlan, budget: &'c Budget) -> Self {
        Self { start, plan, budget, nodes: 0 }
    }

    /// A finding for each job, in their order, unless the `observer` cancels. All go to the `journal`.
    pub fn study(
        &mut self,
        jobs: &[Job],
        journal: &Journal,
        observer: &mut dyn Observer,
    ) -> Result<Option<Vec<Finding>>> {
        let Self { start, plan, budget, .. } = *self;
        let (next_job, is_over, untold) = Default::default();
        let work = Work { jobs, journal, next_job, is_over, untold };
        let threads = plan.threads.map_or_else(cores, usize::from).min(jobs.len());
        let (copy, splits) = (start.0.copier(), start.1);
        let (sender, results) = mpsc::channel();
        let mut findings = vec![None; jobs.len()];
        thread::scope(|scope| {
            start_threads(threads.saturating_sub(1), |builder, _| {
                let (sender, work, copy) = (sender.clone(), &work, &copy);
                let help = move || {
                    // A game that cannot read its own text is missed only for its speed.
                    let Some(start) = copy().map(|start| Position(start, splits)) else { return };
                    let mut link = Link { work, caller: None, told: 0 };
                    let _ = sender.send(link.work_through(&start, Scholar::new(plan, budget)));
                };
                builder.spawn_scoped(scope, help).map(drop)
            });
            drop(sender);
            let mut link = Link { work: &work, caller: Some(observer), told: 0 };
            let mut shares = vec![link.work_through(start, Scholar::new(plan, budget))];
            loop {
                link.is_cancelled();
                match results.recv_timeout(PATIENCE) {
                    Ok(share) => shares.push(share),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            link.searched(0);
            self.nodes += link.told;
            for share in shares {
                share?.into_iter().for_each(|(job, finding)| findings[job] = Some(finding));
            }
            Ok(findings.into_iter().collect())
        })
    }
}

impl Link<'_> {
    fn work_through(
        &mut self,
        start: &Position,
        mut scholar: Scholar,
    ) -> Result<Vec<(usize, Finding)>> {
        let (work, mut share) = (self.work, Vec::new());
        let mut take_jobs = || loop {
            let index = work.next_job.fetch_add(1, Relaxed);
            let Some(job) = work.jobs.get(index) else { return Ok(()) };
            let Some(finding) = scholar.study(start, job, self)? else {
                return Ok(());
            };
            work.journal.record(job, &finding)?;
            share.push((index, finding));
        };
        take_jobs().inspect_err(|_| work.is_over.store(true, Relaxed)).map(|()| share)
    }
}

impl Observer for Link<'_> {
    fn is_cancelled(&mut self) -> bool {
        self.searched(0);
        if self.caller.as_mut().is_some_and(|caller| caller.is_cancelled()) {
            self.work.is_over.store(true, Relaxed);
        }
        self.work.is_over.load(Relaxed)
    }

    fn searched(&mut self, nodes: u64) {
        self.work.untold.fetch_add(nodes, Relaxed);
        if let Some(caller) = &mut self.caller {
            let untold = self.work.untold.swap(0, Relaxed);
            caller.searched(untold);
            self.told += untold;
        }
    }
}
