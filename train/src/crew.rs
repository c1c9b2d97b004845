//! Shares tasks among threads. What they return does not depend on which thread did which.

use std::{
    io,
    num::NonZeroUsize,
    panic,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use plybound_host::{Pages, start_threads};

use crate::{TrainError, games::Start};

/// Makes the start on any thread, since a game need not be `Send`.
pub type Factory<'g> = dyn Fn() -> Option<Box<dyn Start + 'g>> + Send + Sync + 'g;
pub type Task<'t> =
    Box<dyn FnOnce(&dyn Start, &mut [Pages; 2]) -> Result<(), TrainError> + Send + 't>;

pub struct Crew<'c, 'g> {
    factory: &'c Factory<'g>,
    pub start: Box<dyn Start + 'g>,
    /// For each thread, the calling one first.
    pages: Vec<[Pages; 2]>,
}

impl<'c, 'g> Crew<'c, 'g> {
    pub fn new(
        factory: &'c Factory<'g>,
        threads: Option<NonZeroUsize>,
    ) -> Result<Self, TrainError> {
        let pages = (0..threads.map_or_else(plybound_host::cores, NonZeroUsize::get))
            .map(|_| Default::default())
            .collect();
        Ok(Self { factory, start: factory().ok_or(TrainError::NoStart)?, pages })
    }

    /// Does the tasks, starting them in order, and returns whether that was all of them. The calling
    /// thread asks `keep_going` before each of its own.
    pub fn work(
        &mut self,
        tasks: Vec<Task>,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<bool, TrainError> {
        let (helpers, factory) = (tasks.len().saturating_sub(1), self.factory);
        let (tasks, is_stopped) = (Mutex::new(tasks.into_iter()), AtomicBool::new(false));
        let next = || tasks.lock().ok().filter(|_| !is_stopped.load(Relaxed))?.next();
        let take_part = |start: &dyn Start, pages: &mut _, keep_going: &mut dyn FnMut() -> bool| {
            while let Some(task) = next() {
                if !keep_going() {
                    is_stopped.store(true, Relaxed);
                    break;
                }
                task(start, pages).inspect_err(|_| is_stopped.store(true, Relaxed))?;
            }
            Ok::<_, TrainError>(())
        };
        let [own, others @ ..] = &mut self.pages[..] else { return Ok(false) };
        thread::scope(|scope| {
            let mut others = others.iter_mut();
            let helpers = start_threads(helpers.min(others.len()), |builder, _| {
                let pages = others.next().ok_or(io::ErrorKind::NotFound)?;
                let help =
                    move || factory().map_or(Ok(()), |it| take_part(&*it, pages, &mut || true));
                builder.spawn_scoped(scope, help)
            });
            take_part(&*self.start, own, keep_going)?;
            helpers
                .into_iter()
                .try_for_each(|it| it.join().unwrap_or_else(|it| panic::resume_unwind(it)))
        })?;
        Ok(!is_stopped.into_inner())
    }
}
