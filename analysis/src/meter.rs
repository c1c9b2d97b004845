//! The one loop that steps every search, enforces the budget and lets the caller cancel.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use plybound::Status;

use crate::{
    Analysis, Budget, Cost, Error, Observer, Position, Result, Stop,
    erased::{Limit, Stepper},
};

/// The visits between two looks at the clock. They double from one, as long as a slice is quick: a game
/// in a slow language may take a millisecond for each.
const LONGEST_SLICE: u32 = 1024;
const QUICK_SLICE: Duration = Duration::from_millis(2);

/// Runs searches, and charges them to a budget.
pub(crate) struct Meter<'o> {
    budget: Budget,
    started: Instant,
    uncounted: Duration,
    spent: Cost,
    /// A search pauses at exactly so many nodes, however the clock has cut its slices.
    pub pause_at: u64,
    pub observer: &'o mut dyn Observer,
}

impl<'o> Meter<'o> {
    pub fn new(budget: &Budget, observer: &'o mut dyn Observer) -> Self {
        let (started, uncounted) = (Instant::now(), Duration::ZERO);
        Self { budget: *budget, started, uncounted, spent: Cost::default(), pause_at: 0, observer }
    }

    pub fn nodes_left(&self) -> u64 {
        self.budget.nodes.unwrap_or(u64::MAX).saturating_sub(self.spent.nodes)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time that counts towards the limit.
    pub fn counted(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.uncounted)
    }

    pub fn memory_bytes(&self) -> usize {
        self.budget.bytes()
    }

    /// Does `work` with no more than `nodes`, and one of so many `parts` of the nodes and time left.
    pub fn within<T>(&mut self, nodes: u64, parts: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let (whole, elapsed) = (self.budget, self.counted());
        self.budget.nodes =
            Some(self.spent.nodes + nodes.min(self.nodes_left() / u64::from(parts)));
        self.budget.time = whole.time.map(|time| elapsed + time.saturating_sub(elapsed) / parts);
        let result = work(self);
        self.budget = whole;
        result
    }

    /// Does `work` without counting it towards the time limit.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (started, result) = (Instant::now(), work());
        self.uncounted += started.elapsed();
        result
    }

    /// The limit that gives a search all the nodes that are left.
    pub fn limit(&self, depth: Option<u8>) -> Limit {
        Limit { nodes: self.nodes_left(), depth, top: None }
    }

    /// An analysis that holds nothing yet but the cost so far.
    pub fn analysis(&self, position: &Position, stopped: Option<Stop>) -> Analysis {
        Analysis {
            position: position.to_string(),
            cost: self.cost(),
            stopped,
            ..Analysis::default()
        }
    }

    /// The time until now, and the work of the searches that have stopped.
    pub fn cost(&self) -> Cost {
        Cost { seconds: self.started.elapsed().as_micros() as f64 / 1e6, ..self.spent }
    }

    /// Charges for a search, whose time is on the clock already.
    pub fn add(&mut self, cost: &Cost) {
        self.spent.add(cost);
    }

    /// Why no more work may be done, nodes aside.
    pub fn halt(&mut self) -> Option<Stop> {
        if self.observer.is_cancelled() {
            return Some(Stop::Interrupt);
        }
        self.budget.time.is_some_and(|time| self.counted() >= time).then_some(Stop::Time)
    }

    /// Steps a newly started search until it stops, and charges for it.
    pub fn run<S: Stepper + ?Sized>(&mut self, search: &mut S) -> Result<Option<Stop>> {
        self.watch(search, |_, _| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), calling `paused` after each slice, and so after each iteration. It
    /// breaks if the search has done enough.
    pub fn watch<S: Stepper + ?Sized>(
        &mut self,
        search: &mut S,
        mut paused: impl FnMut(&mut S, &mut Self) -> ControlFlow<()>,
    ) -> Result<Option<Stop>> {
        let (mut shown, mut slice) = (0, 1);
        // With no time to keep to, a busy machine must not change the counts.
        let ignores_the_clock = self.budget.time.is_none() && search.minds_its_pauses();
        let stop = loop {
            if let Some(stop) = self.halt() {
                break Some(stop);
            }
            let to_the_pause = u32::try_from(self.pause_at.saturating_sub(shown)).ok();
            let visits =
                to_the_pause.filter(|&left| left > 0).map_or(slice, |left| left.min(slice));
            let started = Instant::now();
            let status = search.step(visits);
            let is_quick = ignores_the_clock || started.elapsed() < QUICK_SLICE;
            slice = (if is_quick { 2 * slice } else { slice / 2 }).clamp(1, LONGEST_SLICE);
            search.check_files()?;
            let nodes = search.stats().nodes;
            self.observer.searched(nodes - std::mem::replace(&mut shown, nodes));
            let is_enough = paused(search, self).is_break();
            match status {
                Status::Running if is_enough => break None,
                Status::Running => {}
                Status::Finished => break None,
                Status::OutOfNodes => break Some(Stop::Nodes),
                Status::OutOfPlies => break Some(Stop::Plies),
                Status::OutOfMemory => break Some(Stop::Memory),
                fault => return Err(Error::FaultyGame(fault)),
            }
        };
        search.rest();
        let stats = search.stats();
        let (nodes, table_hits, evictions) = (stats.nodes, stats.table_hits, stats.evictions);
        self.add(&Cost {
            nodes,
            table_hits,
            evictions,
            memory_bytes: search.bytes(),
            seconds: 0.0,
        });
        Ok(stop)
    }
}
