//! Threads that play the games ahead of the one that takes their puzzles.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread::Scope,
    time::Duration,
};

use plybound_host::start_threads;

use super::{
    Puzzles,
    prospector::{Prospect, Prospector},
    taken::Taken,
};
use crate::{Budget, Error, Observer, Position, Result};

/// The games that a thread may be ahead by.
const BACKLOG: usize = 16;
/// How often the observer is asked while a game is awaited.
const TICK: Duration = Duration::from_millis(10);

/// The games are dealt round, so each thread's come in order.
pub struct Crew {
    prospects: Vec<Receiver<Result<Prospect>>>,
    signals: Arc<Signals>,
}

#[derive(Default)]
struct Signals {
    is_dismissed: AtomicBool,
    /// Those that the observer has yet to hear of.
    nodes: AtomicU64,
}

impl Crew {
    pub fn start<'s>(
        scope: &'s Scope<'s, '_>,
        start: &Position,
        question: &'s Puzzles,
        budget: &'s Budget,
        taken: &'s Taken,
    ) -> Self {
        let count = if question.threads > 1 { question.threads.into() } else { 0 };
        let (senders, prospects): (Vec<_>, _) =
            (0..count).map(|_| mpsc::sync_channel(BACKLOG)).unzip();
        let (signals, mut senders) = (Arc::<Signals>::default(), senders.into_iter());
        let sample = (count > 0).then(|| start.0.sample());
        start_threads(count, |thread, first| {
            let (copier, signals, sender) = (start.0.copier(), signals.clone(), senders.next());
            thread.spawn_scoped(scope, move || {
                // A copy with keys of its own could not tell which puzzles are taken.
                let copy = copier().filter(|copy| Some(copy.sample()) == sample)?;
                let mut prospector = Prospector::new(Position(copy, None), question, budget, taken);
                let (sender, mut games) = (sender?, (first as u64..).step_by(count));
                games.try_for_each(|game| {
                    sender.send(prospector.prospect(game, &mut &*signals)).ok()
                })
            })
        });
        Self { prospects, signals }
    }

    /// Waits for this game, which must be the next. `None` if no thread is playing it.
    pub fn prospect(&self, game: u64, observer: &mut dyn Observer) -> Result<Option<Prospect>> {
        let Some(thread) = game.checked_rem(self.prospects.len() as u64) else { return Ok(None) };
        while !observer.is_cancelled() {
            let received = self.prospects[thread as usize].recv_timeout(TICK);
            observer.searched(self.signals.nodes.swap(0, Relaxed));
            if !matches!(received, Err(RecvTimeoutError::Timeout)) {
                return received.ok().transpose();
            }
        }
        Err(Error::Cancelled)
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.signals.is_dismissed.store(true, Relaxed);
    }
}

impl Observer for &Signals {
    fn is_cancelled(&mut self) -> bool {
        self.is_dismissed.load(Relaxed)
    }

    fn searched(&mut self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }
}
