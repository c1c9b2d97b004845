//! One position's nodes and time, across all the searches that it takes.

use std::time::{Duration, Instant};

use plybound::Status;
use serde::Serialize;

use crate::{
    console::Console,
    erased::{Limit, Stepper},
    error::{Error, Result},
};

/// The visits between two looks at the clock: well under a millisecond.
const SLICE: u32 = 1024;

/// What ended a search before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    Nodes,
    Time,
    Plies,
    Interrupt,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Cost {
    pub nodes: u64,
    pub memory_bytes: usize,
    pub seconds: f64,
    pub table_hits: u64,
    pub evictions: u64,
}

pub struct Budget<'c> {
    nodes: u64,
    time: Option<Duration>,
    started: Instant,
    spent: Cost,
    pub console: &'c Console,
}

impl<'c> Budget<'c> {
    pub fn new(nodes: Option<u64>, time: Option<Duration>, console: &'c Console) -> Self {
        let nodes = nodes.unwrap_or(u64::MAX);
        Self { nodes, time, started: Instant::now(), spent: Cost::default(), console }
    }

    /// The limit that gives a search all the nodes that are left.
    pub fn limit(&self, depth: Option<u8>) -> Limit {
        Limit { nodes: self.nodes.saturating_sub(self.spent.nodes), depth }
    }

    pub fn cost(&self, memory_bytes: usize) -> Cost {
        let seconds = self.started.elapsed().as_micros() as f64 / 1e6;
        Cost { memory_bytes, seconds, ..self.spent }
    }

    /// Why no more work may be done, nodes aside.
    pub fn halt(&self) -> Option<Stop> {
        if self.console.is_interrupted() {
            Some(Stop::Interrupt)
        } else {
            self.time.is_some_and(|time| self.started.elapsed() >= time).then_some(Stop::Time)
        }
    }

    /// Steps a newly started search until it stops, and charges for it.
    pub fn run<S: Stepper + ?Sized>(&mut self, search: &mut S) -> Result<Option<Stop>> {
        self.watch(search, |_| Ok(()))
    }

    /// As [`run`](Self::run), calling `paused` after each slice, and so after each iteration.
    pub fn watch<S: Stepper + ?Sized>(
        &mut self,
        search: &mut S,
        mut paused: impl FnMut(&mut S) -> Result<()>,
    ) -> Result<Option<Stop>> {
        let mut shown = 0;
        let stop = loop {
            if let Some(stop) = self.halt() {
                break Some(stop);
            }
            let status = search.step(SLICE);
            let nodes = search.stats().nodes;
            self.console.advance(nodes - std::mem::replace(&mut shown, nodes));
            paused(search)?;
            match status {
                Status::Running => {}
                Status::Finished => break None,
                Status::OutOfNodes => break Some(Stop::Nodes),
                Status::OutOfPlies => break Some(Stop::Plies),
                fault => return Err(Error::new(fault)),
            }
        };
        let stats = search.stats();
        self.spent.nodes += stats.nodes;
        self.spent.table_hits += stats.table_hits;
        self.spent.evictions += stats.evictions;
        Ok(stop)
    }
}
