//! Numbered lines, from a source that may stop to wait for an answer.

use std::{
    io::{self, Read},
    path::Path,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::{
    decode,
    lines::{Line, Lines},
};

/// A pipe or a terminal that is silent for this long is taken to be waiting.
const PAUSE: Duration = Duration::from_millis(250);

type Next = io::Result<Option<(u64, Line)>>;

pub struct Feed {
    lines: Arc<Mutex<Lines>>,
    may_pause: bool,
    ahead: Option<Ahead>,
}

/// The next line, asked for to see whether it would come.
enum Ahead {
    Awaited(Receiver<Next>),
    Arrived(Next),
}

impl Feed {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self::new(decode::open(path)?, path == Path::new("-") || !path.is_file()))
    }

    /// Of a source that never waits for an answer.
    pub fn of(source: impl Read + Send + 'static) -> Self {
        Self::new(decode::text_of(Box::new(source)), false)
    }

    fn new(text: decode::Reader, may_pause: bool) -> Self {
        Self { lines: Arc::new(Mutex::new(Lines::new(text))), may_pause, ahead: None }
    }

    pub fn next(&mut self) -> Next {
        match self.ahead.take() {
            Some(Ahead::Arrived(next)) => next,
            Some(Ahead::Awaited(receiver)) => receiver.recv().map_err(io::Error::other)?,
            None => read(&self.lines),
        }
    }

    /// Whether the next line would have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.ahead.is_some() || lock(&self.lines).is_drained()
    }

    /// Waits a moment for the next line, and says whether it failed to come.
    pub fn has_paused(&mut self) -> bool {
        if self.ahead.is_none() && self.may_pause && !lock(&self.lines).has_whole_line() {
            let ((sender, receiver), lines) = (mpsc::channel(), Arc::clone(&self.lines));
            // A read cannot time out, so a thread makes it. With no thread, `next` just waits.
            let thread = thread::Builder::new().spawn(move || drop(sender.send(read(&lines))));
            self.ahead = thread.ok().map(|_| Ahead::Awaited(receiver));
        }
        let Some(Ahead::Awaited(receiver)) = &self.ahead else { return false };
        match receiver.recv_timeout(PAUSE) {
            Ok(next) => {
                self.ahead = Some(Ahead::Arrived(next));
                false
            }
            Err(cause) => cause == RecvTimeoutError::Timeout,
        }
    }
}

fn read(lines: &Mutex<Lines>) -> Next {
    let mut lines = lock(lines);
    Ok(lines.next()?.map(|line| (lines.number, line)))
}

fn lock(lines: &Mutex<Lines>) -> MutexGuard<'_, Lines> {
    lines.lock().unwrap_or_else(PoisonError::into_inner)
}
