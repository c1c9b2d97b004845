//! Which position of an audit is searched when, and for how long. None of it is compiled for each game.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use plybound_host::Pages;

use super::{Audit, AuditError, AuditReport, Refutation, sample::Step, search::Found};
use crate::crowd;

/// With a total to share, each position gets this many nodes at first, and more in each later round.
const FIRST_SHARE: u64 = 64;
const GROWTH: u64 = 8;
/// Setting a search up takes about as long as this many nodes.
const SET_UP: u64 = 32;

type StepSearch<'s> = dyn Fn(&Step, u64, &mut Pages, &mut dyn FnMut() -> bool) -> Result<Found, AuditError>
    + Sync
    + 's;
type Watcher<'w> = dyn FnMut(&AuditReport) -> bool + 'w;

pub(super) fn run(
    audit: &Audit,
    keep_going: &mut Watcher,
    search: &StepSearch,
) -> Result<AuditReport, AuditError> {
    let (steps, is_exhaustive) = audit.sample.take();
    let sampled = steps.len() as u64;
    let report = AuditReport { sampled, unfinished: sampled, is_exhaustive, ..Default::default() };
    let mut run = Run { report, keep_going, search, pages: Pages::default() };
    match audit.total_nodes {
        Some(total) => run.in_rounds(steps.iter().collect(), audit.nodes, total)?,
        None if audit.threads > 1 => run.side_by_side(&steps, audit.nodes, audit.threads)?,
        None => run.in_turn(&steps, audit.nodes)?,
    }
    run.report.refuted.sort();
    Ok(run.report)
}

struct Run<'r, 'w, 's> {
    report: AuditReport,
    keep_going: &'r mut Watcher<'w>,
    search: &'r StepSearch<'s>,
    pages: Pages,
}

impl Run<'_, '_, '_> {
    fn in_turn(&mut self, steps: &[Step], nodes: u64) -> Result<(), AuditError> {
        for step in steps {
            let found = self.search(step, nodes)?;
            if !self.record(step, &found) {
                break;
            }
        }
        Ok(())
    }

    /// A round spends at most half of what is left, so that easy positions leave some for harder ones.
    fn in_rounds(
        &mut self,
        mut open: Vec<&Step>,
        most: u64,
        mut left: u64,
    ) -> Result<(), AuditError> {
        let mut share = FIRST_SHARE.min(most);
        while !open.is_empty() && left > 0 {
            let (reserve, mut tried, mut unsettled) = (left / 2, 0, Vec::new());
            while let Some(&step) = open.get(tried).filter(|_| left > reserve) {
                let found = match self.search(step, share.min(left)) {
                    Err(AuditError::Notation(_)) => Found::default(),
                    found => found?,
                };
                if !self.record(step, &found) {
                    return Ok(());
                } else if found.is_met.is_none() && found.nodes >= share && share < most {
                    unsettled.push(step);
                }
                (left, tried) = (left.saturating_sub(found.nodes + SET_UP), tried + 1);
            }
            open.splice(..tried, unsettled);
            share = share.saturating_mul(GROWTH).min(most);
        }
        Ok(())
    }

    fn side_by_side(
        &mut self,
        steps: &[Step],
        nodes: u64,
        threads: usize,
    ) -> Result<(), AuditError> {
        let (spare_pages, search) = (Mutex::new(Vec::new()), self.search);
        let spare = || spare_pages.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |step, is_over: &AtomicBool| {
            let mut pages = spare().pop().unwrap_or_default();
            let found = search(step, nodes, &mut pages, &mut || !is_over.load(Relaxed));
            spare().push(pages);
            found.map(|found| (step, found))
        };
        let ending = crowd::work_through(steps.iter().collect(), threads, work, |result| {
            let goes_on = match result.transpose().map_err(Some)? {
                Some((step, found)) => self.record(step, &found),
                None => (self.keep_going)(&self.report),
            };
            if goes_on { Ok(Vec::new()) } else { Err(None) }
        });
        ending.err().flatten().map_or(Ok(()), Err)
    }

    fn search(&mut self, step: &Step, nodes: u64) -> Result<Found, AuditError> {
        (self.search)(step, nodes, &mut self.pages, &mut || (self.keep_going)(&self.report))
    }

    /// Says whether to go on.
    fn record(&mut self, step: &Step, found: &Found) -> bool {
        let report = &mut self.report;
        report.nodes += found.nodes;
        report.unfinished -= u64::from(found.is_met.is_some());
        report.confirmed += u64::from(found.is_met == Some(true));
        if found.is_met == Some(false) {
            let promise = format!("{} for {}", step.aim, step.prover);
            report.refuted.push(Refutation { position: step.position.clone(), promise });
        }
        (self.keep_going)(report)
    }
}
