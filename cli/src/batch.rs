//! Answers a file on several threads, in input order and in bounded memory.
//!
//! Each worker takes a line, answers it and hands it in. The main thread only watches, so that it
//! can end the run while a worker waits for input that never comes.

use std::{
    collections::BTreeMap,
    mem, panic,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use plybound_analysis::{Analyst, Rules};
use serde::Serialize;

use crate::{
    console::Console,
    error::{Error, Exit, Result},
    input::{Entries, Entry},
    process,
    prose::json_line,
    spreadsheet,
    task::Task,
};

/// The most answers that wait behind a slow one.
const BACKLOG: u64 = 1024;
/// While more input is at hand, output is held for this long or up to this many bytes.
const TICK: Duration = Duration::from_millis(20);
const HELD_BYTES: usize = 32 << 10;
/// What a job needs beside its table: its stack, and room for frames, lines and answers.
const STACK_BYTES: usize = 2 << 20;
const WORKING_BYTES: usize = 1 << 20;

struct Batch {
    task: Task,
    rules: Rules,
    console: Arc<Console>,
    entries: Mutex<Entries>,
    output: Mutex<Output>,
    /// Signalled when a full backlog shrinks, and when the run is over.
    changed: Condvar,
}

#[derive(Default)]
struct Output {
    taken: u64,
    written: u64,
    waiting: BTreeMap<u64, Reply>,
    held: String,
    exit: Exit,
    /// No more lines will be taken.
    ended: Option<Result<()>>,
    /// Nothing more can be written.
    broken: Option<Error>,
}

struct Reply {
    text: String,
    /// For standard error.
    complaint: Option<String>,
    /// Whoever feeds the input may be waiting for this answer before sending more.
    is_awaited: bool,
    exit: Exit,
}

#[derive(Serialize)]
struct BadLine {
    line: u64,
    error: String,
}

pub fn run(
    task: Task,
    rules: Rules,
    entries: Entries,
    jobs: usize,
    console: &Arc<Console>,
) -> Result<Exit> {
    let (entries, output, changed) = (Mutex::new(entries), Mutex::default(), Condvar::new());
    let console = Arc::clone(console);
    let batch = Arc::new(Batch { task, rules, console, entries, output, changed });
    let mut workers = batch.start(jobs)?;

    let mut output = lock(&batch.output);
    loop {
        output.flush(&batch.console);
        if let Some(error) = output.broken.take() {
            return Err(error);
        }
        if output.written == output.taken {
            if batch.console.is_interrupted() {
                return Ok(output.exit.max(Exit::Unfinished));
            }
            if let Some(ending) = output.ended.take() {
                if ending.is_ok() && output.taken == 0 {
                    batch.console.warn("the input holds no position");
                }
                return ending.map(|()| output.exit);
            }
        }
        // A game that panics must not leave the run waiting for its answer.
        for worker in workers.extract_if(.., |worker| worker.is_finished()) {
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
        batch.console.note(|| format!("{} answered", output.written));
        output = batch.changed.wait_timeout(output, TICK).unwrap_or_else(PoisonError::into_inner).0;
    }
}

impl Batch {
    /// Starts as many of `jobs` as the machine has room for. None takes a line until all have their
    /// memory, so that no line fails for what another job has taken.
    fn start(self: &Arc<Self>, jobs: usize) -> Result<Vec<JoinHandle<()>>> {
        let _gate = lock(&self.entries);
        let (mut workers, mut held) = (Vec::with_capacity(jobs), Vec::with_capacity(jobs));
        while workers.len() < jobs {
            match self.start_one() {
                Ok((worker, room)) => {
                    workers.push(worker);
                    held.push(room);
                }
                Err(cause) if workers.is_empty() => return Err(cause),
                Err(cause) => {
                    let started = workers.len();
                    self.console.warn(&format!("running {started} jobs, not {jobs}: {cause}"));
                    break;
                }
            }
        }
        Ok(workers)
    }

    /// A worker, and the working memory that is kept for it.
    fn start_one(self: &Arc<Self>) -> Result<(JoinHandle<()>, Vec<u8>)> {
        let analyst = self.task.budget().map_or(Ok(Analyst::new()), Analyst::with_memory)?;
        let no_room = || Error::new("this machine has no memory left for a job");
        let room = process::hold(WORKING_BYTES).ok_or_else(no_room)?;
        // A thread that gets its stack but no more aborts as it starts.
        process::hold(STACK_BYTES + WORKING_BYTES).ok_or_else(no_room)?;

        let (batch, (running, has_started)) = (Arc::clone(self), mpsc::channel::<()>());
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            drop(running);
            batch.work(analyst);
        });
        let worker =
            worker.map_err(|cause| Error::new(format_args!("cannot start a job: {cause}")))?;
        let _ = has_started.recv();
        Ok((worker, room))
    }

    fn work(&self, mut analyst: Analyst) {
        while let Some((index, entry)) = self.take() {
            let reply = match self.task.csv {
                true => self.reply_as_row(entry, index == 0, &mut analyst),
                false => self.reply(entry, &mut analyst),
            };
            let mut output = lock(&self.output);
            let was_full = output.is_full();
            output.hand_in(index, reply, &self.console);
            if was_full || output.ended.is_some() {
                self.changed.notify_all();
            }
        }
    }

    /// The next entry and its place in the output.
    fn take(&self) -> Option<(u64, Entry)> {
        let mut entries = lock(&self.entries);
        let next = entries.next();
        let output = self.changed.wait_while(lock(&self.output), |output| output.is_full());
        let mut output = output.unwrap_or_else(PoisonError::into_inner);
        match next {
            Some(Ok(_)) if self.console.is_interrupted() => return None,
            Some(Ok(entry)) => {
                output.taken += 1;
                return Some((output.taken - 1, entry));
            }
            Some(Err(error)) => output.ended = Some(Err(error.into())),
            None => drop(output.ended.get_or_insert(Ok(()))),
        }
        self.changed.notify_all();
        None
    }

    fn reply(&self, entry: Entry, analyst: &mut Analyst) -> Reply {
        let answered = entry.text.map_err(Error::from).and_then(|text| {
            let position = self.rules.parse(&text)?;
            let position = self.task.with_history(&self.rules, position, &text, entry.record)?;
            self.task.answer(position, analyst, &self.console, false)
        });
        let complaint = answered.as_ref().err().filter(|_| self.task.csv || !self.task.json);
        let complaint = complaint.map(|error| format!("line {}: {error}", entry.line));
        let (text, exit) = answered.unwrap_or_else(|error| {
            let text = match self.task.json {
                true => json_line(&BadLine { line: entry.line, error: error.to_string() }),
                false => String::new(),
            };
            (text, Exit::BadInput)
        });
        Reply { text, complaint, is_awaited: entry.is_last_at_hand, exit }
    }

    fn reply_as_row(&self, mut entry: Entry, is_first: bool, analyst: &mut Analyst) -> Reply {
        let question = &self.task.question;
        let header = if is_first { spreadsheet::header(question, &entry) } else { String::new() };
        let (line, row) = (entry.line, entry.row.take());
        let reply = self.reply(entry, analyst);
        Reply {
            text: header + &spreadsheet::rows(question, line, row.as_ref(), &reply.text),
            ..reply
        }
    }
}

impl Output {
    fn is_full(&self) -> bool {
        self.taken - self.written >= BACKLOG
    }

    fn hand_in(&mut self, index: u64, reply: Reply, console: &Console) {
        self.waiting.insert(index, reply);
        while let Some(reply) = self.waiting.remove(&self.written) {
            self.written += 1;
            self.exit = self.exit.max(reply.exit);
            if let Some(complaint) = &reply.complaint {
                self.flush(console);
                console.complain(complaint);
            }
            self.held += &reply.text;
            if reply.is_awaited || self.held.len() > HELD_BYTES {
                self.flush(console);
            }
        }
    }

    fn flush(&mut self, console: &Console) {
        if !self.held.is_empty()
            && let Err(error) = console.print(&mem::take(&mut self.held))
        {
            self.broken = Some(error);
        }
    }
}

/// A panic reaches the main thread by `join`, so a poisoned lock need not raise another.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
