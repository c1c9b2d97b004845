//! Answers positions of a bundled game on threads of its own, which never hold the GIL.

use std::{
    panic::resume_unwind,
    path::PathBuf,
    sync::{
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
};

use plybound_analysis::{Analyst, Error, Observer, OpeningBook, Rules};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    bundled::{self, Place},
    error::{exception, exception_with},
    question::{Question, Reply, reply},
    watch::{PERIOD, Watch},
};

struct Batch {
    rules: Rules,
    question: Question,
    places: Vec<Place>,
    taken: AtomicUsize,
    answered: AtomicUsize,
    nodes: AtomicU64,
    is_cancelled: AtomicBool,
}

#[pyfunction]
pub fn ask(
    question: &str,
    game: &str,
    places: Vec<Place>,
    options: &Bound<PyDict>,
    files: [Option<PathBuf>; 3],
    jobs: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<Reply>> {
    let [tables, weights, book] = files;
    let (rules, mut question) =
        (bundled::find(game, tables.as_deref())?, Question::read(question, options)?);
    question.weigh(weights.map(|path| rules.read_weights(&path)).transpose().map_err(exception)?);
    question.open_with(book.as_deref().map(OpeningBook::read).transpose().map_err(exception)?);
    let batch = Batch {
        rules,
        question,
        places,
        taken: 0.into(),
        answered: 0.into(),
        nodes: 0.into(),
        is_cancelled: false.into(),
    };
    options.py().detach(|| {
        let mut watch = Watch::new(progress);
        batch.check(&mut watch)?;
        let replies = batch.run(jobs, &watch)?;
        watch.report(batch.nodes.load(Relaxed), replies.len()).map(|()| replies)
    })
}

impl Batch {
    /// Refuses a bad position before any work is done that it would waste.
    fn check(&self, watch: &mut Watch) -> PyResult<()> {
        for (index, place) in self.places.iter().enumerate() {
            bundled::reach(&self.rules, place).map_err(|error| self.failure(index, &error))?;
            watch.poll(0, 0)?;
        }
        Ok(())
    }

    /// The calling thread only waits, since signal handlers run on no other.
    fn run(&self, jobs: usize, watch: &Watch) -> PyResult<Vec<Reply>> {
        let mut replies = thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last worker ends.
            let (alive, ended) = mpsc::channel::<()>();
            let start = |_| {
                let alive = alive.clone();
                thread::Builder::new().spawn_scoped(scope, move || (self.work(), alive).0)
            };
            let workers: Result<Vec<_>, _> = (0..jobs.min(self.places.len())).map(start).collect();
            let workers = workers.inspect_err(|_| self.cancel())?;
            drop(alive);
            while ended.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                let (nodes, answered) = (self.nodes.load(Relaxed), self.answered.load(Relaxed));
                watch.report(nodes, answered).inspect_err(|_| self.cancel())?;
            }
            let mut replies = Vec::new();
            for worker in workers {
                replies.extend(worker.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            PyResult::Ok(replies)
        })?;
        replies.sort_unstable_by_key(|&(index, _)| index);
        Ok(replies.into_iter().map(|(_, reply)| reply).collect())
    }

    fn work(&self) -> PyResult<Vec<(usize, Reply)>> {
        let (mut analyst, mut replies) = (Analyst::new(), Vec::new());
        while !self.is_cancelled.load(Relaxed) {
            let index = self.taken.fetch_add(1, Relaxed);
            let Some(place) = self.places.get(index) else { break };
            let mut job = Job { batch: self, failure: None };
            let analysis = bundled::reach(&self.rules, place)
                .and_then(|position| self.question.answer(&mut analyst, &position, &mut job))
                .inspect_err(|_| self.cancel())
                .map_err(|error| self.failure(index, &error))?;
            let (json, failure) = reply(&analysis);
            replies.push((index, (json, failure.or(job.failure))));
            self.answered.fetch_add(1, Relaxed);
        }
        Ok(replies)
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    fn failure(&self, index: usize, error: &Error) -> PyErr {
        match self.places.len() {
            1 => exception_with(error, error.to_string()),
            _ => exception_with(error, format!("positions[{index}]: {error}")),
        }
    }
}

/// The work on one position.
struct Job<'b> {
    batch: &'b Batch,
    failure: Option<String>,
}

impl Observer for Job<'_> {
    fn is_cancelled(&mut self) -> bool {
        self.batch.is_cancelled.load(Relaxed)
    }

    fn searched(&mut self, nodes: u64) {
        self.batch.nodes.fetch_add(nodes, Relaxed);
    }

    fn checkpoint_failed(&mut self, failure: &Error) {
        self.failure = Some(failure.to_string());
    }
}
