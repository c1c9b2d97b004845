//! The terminal: results, errors, the progress line and signals.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use plybound_analysis::Position;

use crate::{
    error::{Error, Result},
    printable::{is_active, printable},
    process,
};

/// Work shorter than this shows no progress.
const QUIET_START: Duration = Duration::from_millis(500);

pub struct Console {
    interrupted: Arc<AtomicBool>,
    progress: Option<Progress>,
}

struct Progress {
    started: Instant,
    bar: ProgressBar,
    visible: OnceLock<()>,
}

impl Console {
    /// Shows no progress, and leaves a signal to end the process.
    pub fn plain() -> Self {
        Self { interrupted: Arc::default(), progress: None }
    }

    pub fn for_long_work() -> Self {
        let interrupted = Arc::<AtomicBool>::default();
        process::catch_signals(&interrupted);
        let progress = io::stderr().is_terminal().then(|| {
            let template = "{spinner} {elapsed_precise}  {human_pos} positions  {wide_msg}";
            let bar = ProgressBar::hidden();
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            Progress { started: Instant::now(), bar, visible: OnceLock::new() }
        });
        Self { interrupted, progress }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    pub fn shows_progress(&self) -> bool {
        self.progress.is_some()
    }

    /// Adds to the positions on the progress line.
    pub fn advance(&self, nodes: u64) {
        let Some(Progress { started, bar, visible }) = &self.progress else { return };
        if started.elapsed() > QUIET_START {
            visible.get_or_init(|| bar.set_draw_target(indicatif::ProgressDrawTarget::stderr()));
        }
        bar.inc(nodes);
    }

    /// Makes the progress line a bar, for work whose `total` is known.
    pub fn measure(&self, task: &'static str, done: u64, total: u64) {
        let Some(Progress { bar, .. }) = &self.progress else { return };
        if bar.message() != task {
            let template = "{msg} {wide_bar} {percent:>3}%  {elapsed_precise}, {eta} left";
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.set_message(task);
            bar.set_length(total);
            bar.set_position(done);
            bar.reset_eta();
        }
        bar.set_position(done);
        self.advance(0);
    }

    /// Says on the progress line what is being done.
    pub fn note(&self, note: impl FnOnce() -> String) {
        if let Some(progress) = &self.progress {
            progress.bar.set_message(printable(&note()).into_owned());
        }
    }

    pub fn print(&self, text: &str) -> Result<()> {
        self.write(&printable(text))
    }

    /// Prints the board. A game may colour it, unless the codes could come from the position's text.
    pub fn draw(&self, position: &Position, marked: Option<&str>) -> Result<()> {
        let picture = position.picture(marked);
        if position.to_string().contains(is_active) {
            self.print(&picture)
        } else {
            self.write(&picture)
        }
    }

    fn write(&self, text: &str) -> Result<()> {
        self.without_progress(|| {
            let mut out = io::stdout().lock();
            out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Error::of_output)
        })
    }

    pub fn complain(&self, message: &str) {
        self.remark("error", message);
    }

    pub fn warn(&self, message: &str) {
        self.remark("warning", message);
    }

    fn remark(&self, kind: &str, message: &str) {
        self.log(&format!("{kind}: {message}\n"));
    }

    /// Writes to standard error.
    pub fn log(&self, text: &str) {
        // There is nowhere left to report a failure of standard error.
        let _ = self.without_progress(|| io::stderr().write_all(printable(text).as_bytes()));
    }

    /// Takes the progress line away for good.
    pub fn finish(&self) {
        if let Some(progress) = &self.progress {
            progress.bar.finish_and_clear();
        }
    }

    fn without_progress<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.progress {
            Some(progress) => progress.bar.suspend(write),
            None => write(),
        }
    }
}
