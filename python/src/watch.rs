//! Lets Python in on long work: its signal handlers and a progress callback.

use std::time::{Duration, Instant};

use plybound_analysis::Observer;
use pyo3::prelude::*;

/// How long Python waits for its turn.
pub const PERIOD: Duration = Duration::from_millis(20);

pub struct Watch {
    progress: Option<Py<PyAny>>,
    last_turn: Instant,
}

impl Watch {
    pub fn new(progress: Option<Py<PyAny>>) -> Self {
        Self { progress, last_turn: Instant::now() }
    }

    /// Gives Python its turn if that is due. An error, such as Ctrl-C, should end the work.
    pub fn poll(&mut self, nodes: u64, answered: usize) -> PyResult<()> {
        if self.last_turn.elapsed() < PERIOD {
            return Ok(());
        }
        self.last_turn = Instant::now();
        self.report(nodes, answered)
    }

    pub fn report(&self, nodes: u64, answered: usize) -> PyResult<()> {
        Python::attach(|py| {
            py.check_signals()?;
            self.progress.iter().try_for_each(|show| show.call1(py, (nodes, answered)).map(drop))
        })
    }
}

/// The observer of work that is done on the calling thread.
pub struct Interruptible {
    watch: Watch,
    nodes: u64,
    interruption: Option<PyErr>,
}

impl Interruptible {
    /// Does `work`, and returns its result unless Python has raised an exception meanwhile.
    pub fn run<T>(progress: Option<Py<PyAny>>, work: impl FnOnce(&mut Self) -> T) -> PyResult<T> {
        let mut observer = Self { watch: Watch::new(progress), nodes: 0, interruption: None };
        let result = work(&mut observer);
        observer.interruption.map_or(Ok(()), Err)?;
        observer.watch.report(observer.nodes, 1).map(|()| result)
    }
}

impl Observer for Interruptible {
    fn is_cancelled(&mut self) -> bool {
        if self.interruption.is_none() {
            self.interruption = self.watch.poll(self.nodes, 0).err();
        }
        self.interruption.is_some()
    }

    fn searched(&mut self, nodes: u64) {
        self.nodes += nodes;
    }
}
