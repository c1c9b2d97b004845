//! Works through a list of jobs that grows as they are done, on several threads.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use plybound_host::room_for_threads;

/// How often the caller is asked whether to go on.
const PATIENCE: Duration = Duration::from_millis(50);

/// Does the `first` jobs, and each job that `absorb` names on being given a result, or `None` after a wait.
/// It runs on this thread, and its error ends the work: `work` is then told to hurry. If the machine
/// cannot supply all the threads, fewer do the work.
pub(crate) fn work_through<J: Send, R: Send, E>(
    first: Vec<J>,
    mut threads: usize,
    work: impl Fn(J, &AtomicBool) -> R + Sync,
    mut absorb: impl FnMut(Option<R>) -> Result<Vec<J>, E>,
) -> Result<(), E> {
    let ((post, jobs), (deliver, results)) = (mpsc::channel(), mpsc::channel());
    let (jobs, is_over, work) = (&Mutex::new(jobs), &AtomicBool::new(false), &work);
    let next = move || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    thread::scope(move |scope| {
        let (mut waiting, mut running, mut started) = (first, 0, 0);
        threads = threads.max(1);
        let ending = loop {
            // Last in, first out, so that the list stays short and the next job is near the last.
            while running < threads.max(1)
                && let Some(job) = waiting.pop()
            {
                if running == started && threads > 0 {
                    let deliver = deliver.clone();
                    let serve = move || {
                        while let Some(job) = next() {
                            let attempt = std::panic::AssertUnwindSafe(|| work(job, is_over));
                            let _ = deliver.send(std::panic::catch_unwind(attempt));
                        }
                    };
                    // Those that have started need room to work in, too.
                    if room_for_threads(1 + started).is_ok()
                        && thread::Builder::new().spawn_scoped(scope, serve).is_ok()
                    {
                        started += 1;
                    } else {
                        threads = started;
                    }
                }
                // The receivers outlive this scope.
                if started == 0 {
                    let _ = deliver.send(Ok(work(job, is_over)));
                } else {
                    let _ = post.send(job);
                }
                running += 1;
            }
            if running == 0 {
                break Ok(Ok(()));
            }
            let result = match results.recv_timeout(PATIENCE) {
                Ok(Ok(result)) => Some(result),
                Ok(Err(panic)) => break Err(panic),
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => None,
            };
            running -= usize::from(result.is_some());
            match absorb(result) {
                Ok(more) => waiting.extend(more),
                Err(error) => break Ok(Err(error)),
            }
        };
        is_over.store(true, Relaxed);
        drop(post);
        ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
