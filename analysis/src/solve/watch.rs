//! Runs a search, and between its slices saves its checkpoint and reports its progress.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use plybound::sharing::Headway;

use crate::{Observer, Progress, Result, Step, Stop, erased::AnySearch, meter::Meter};

/// The slices between two looks at the line in hand, which is too seldom to slow the search.
const SLICES_PER_LOOK: u32 = 4;

/// As [`Meter::run`]. The search's root is the question's, or the position `after` a move.
pub fn run(
    search: &mut dyn AnySearch,
    after: Option<&str>,
    is_for_margin: bool,
    meter: &mut Meter,
) -> Result<Option<Stop>> {
    let Some(interval) = meter.observer.progress_interval() else {
        return meter.watch(search, |search, meter| {
            search.save(false, meter.observer);
            ControlFlow::Continue(())
        });
    };
    let (before, elapsed, started) = (meter.cost(), meter.elapsed(), Instant::now());
    let seconds = || (elapsed + started.elapsed()).as_micros() as f64 / 1e6;
    // Reports keep to one beat however many searches the question takes.
    let beat =
        |seconds: f64| (seconds / interval.max(Duration::from_millis(1)).as_secs_f64()) as u64;
    let (mut estimator, mut reported) = (Estimator::default(), beat(before.seconds));
    let report = |search: &mut dyn AnySearch, estimator: &mut Estimator, to: &mut dyn Observer| {
        let (found, line) = (search.assessment(), estimator.steps(search));
        to.progress(&Progress {
            seconds: seconds(),
            nodes: before.nodes + estimator.nodes,
            nodes_left: estimator.nodes_left(),
            after: after.map(Into::into),
            depth: found.depth,
            margin: found.margin.filter(|_| is_for_margin),
            line,
        });
    };

    let stop = meter.watch(search, |search, meter| {
        search.save(false, meter.observer);
        let now = beat(seconds());
        if std::mem::replace(&mut reported, now) != now {
            report(search, &mut estimator, meter.observer);
        } else {
            estimator.look_now_and_then(search);
        }
        ControlFlow::Continue(())
    })?;
    if matches!(stop, Some(Stop::Time | Stop::Interrupt)) {
        report(search, &mut estimator, meter.observer);
    }
    Ok(stop)
}

/// Guesses the work left from what the open positions have cost so far.
#[derive(Default)]
pub struct Estimator {
    line: Vec<Seen>,
    nodes: u64,
    slices: u32,
}

struct Seen {
    fingerprint: u64,
    nodes_before: u64,
    /// The moves begun since it was first seen, and those yet to begin.
    begun: u16,
    untried: u16,
}

impl Estimator {
    /// Due after each slice.
    pub fn look_now_and_then(&mut self, search: &mut dyn AnySearch) {
        self.slices = (self.slices + 1) % SLICES_PER_LOOK;
        if self.slices == 1 {
            self.look(search);
        }
    }

    /// The line in hand, with what each position has cost.
    pub fn steps(&mut self, search: &mut dyn AnySearch) -> Vec<Step> {
        self.look(search);
        let mut line = search.open_steps();
        for (step, seen) in line.iter_mut().zip(&self.line) {
            step.nodes = self.nodes - seen.nodes_before;
        }
        line
    }

    fn look(&mut self, search: &mut dyn AnySearch) {
        let (nodes, mut ply) = (search.stats().nodes, 0);
        let Some(steering) = search.steering() else { return self.nodes = nodes };
        steering.open_nodes(&mut |node, Headway { untried, .. }| {
            match self.line.get_mut(ply).filter(|seen| seen.fingerprint == node.fingerprint) {
                // More to try than before means a new pass.
                Some(seen) if untried <= seen.untried.saturating_add(1) => {
                    seen.begun = (seen.begun + seen.untried).saturating_sub(untried).max(1);
                    seen.untried = untried;
                }
                _ => {
                    self.line.truncate(ply);
                    let (fingerprint, nodes_before) =
                        (node.fingerprint, self.nodes.midpoint(nodes));
                    self.line.push(Seen { fingerprint, nodes_before, begun: 1, untried });
                }
            }
            ply += 1;
        });
        self.line.truncate(ply);
        self.nodes = nodes;
    }

    /// The player whose moves have been failing will need all of them searched, and the other no
    /// more. Later moves find more in the table, so the n-th is taken to cost 1/n of the first.
    fn nodes_left(&self) -> Option<u64> {
        let failures = |parity| -> u32 {
            self.line.iter().skip(parity).step_by(2).map(|seen| u32::from(seen.begun > 1)).sum()
        };
        let loser = match failures(0).cmp(&failures(1)) {
            std::cmp::Ordering::Equal if failures(0) == 0 => return None,
            order => usize::from(order.is_le()),
        };
        let harmonic = |count: u16| (1..=count).map(|n| 1.0 / f64::from(n)).sum::<f64>();
        let losing = self.line.iter().skip(loser).step_by(2);
        let left = losing.rev().fold(0.0, |left, seen| {
            let so_far = (self.nodes - seen.nodes_before) as f64 + left;
            left + so_far * (harmonic(seen.begun + seen.untried) / harmonic(seen.begun) - 1.0)
        });
        Some(left as u64)
    }
}
