//! Tells the console how an analysis is going, and tells the analysis of a signal.

use std::time::Duration;

use plybound_analysis::{Analysis, Assessment, Observer, Position, Progress};
use plybound_check::Summary;

use crate::{
    console::Console,
    error::{Error, Result},
    prose::{self, json_line},
};

/// The proof's positions between two updates of the progress line.
const NOTE_EVERY: u64 = 4096;
/// How often a terminal's progress line tells of the search.
const REFRESH: Duration = Duration::from_millis(500);
/// The moves of the line in hand that it shows.
const SHOWN_PLIES: usize = 4;

pub struct Narrator<'n> {
    console: &'n Console,
    /// The position that a person is following, until they have been shown its answer.
    followed: Option<&'n Position>,
    /// The interval of `--progress`.
    log_every: Option<Duration>,
    /// Why the output cannot be written.
    failure: Option<Error>,
}

impl<'n> Narrator<'n> {
    pub fn new(
        console: &'n Console,
        followed: Option<&'n Position>,
        log_every: Option<Duration>,
    ) -> Self {
        Self { console, followed, log_every, failure: None }
    }

    /// Shows the answer to whoever is following, unless they have seen it.
    pub fn conclude(mut self, analysis: &Analysis) -> Result<()> {
        self.show(analysis);
        self.failure.map_or(Ok(()), Err)
    }

    fn show(&mut self, analysis: &Analysis) {
        if let Some(position) = self.followed.take() {
            let drawn = self.console.draw(position, analysis.root.best_move.as_deref());
            let printed = drawn.and_then(|()| self.console.print(&prose::page(position, analysis)));
            self.failure = self.failure.take().or(printed.err());
        }
    }
}

impl Observer for Narrator<'_> {
    fn is_cancelled(&mut self) -> bool {
        // A proof is still wanted when nobody reads the answer.
        self.console.is_interrupted() || (self.failure.is_some() && self.followed.is_some())
    }

    fn searched(&mut self, nodes: u64) {
        self.console.advance(nodes);
    }

    fn progress_interval(&self) -> Option<Duration> {
        self.log_every.or(self.console.shows_progress().then_some(REFRESH))
    }

    fn progress(&mut self, progress: &Progress) {
        if self.log_every.is_some() {
            self.console.log(&json_line(progress));
        }
        self.console.note(|| describe(progress));
    }

    fn checkpoint_failed(&mut self, failure: &plybound_analysis::Error) {
        self.console.warn(&format!("{failure}; the file is as it was"));
    }

    fn iteration(&mut self, found: &Assessment, nodes: u64, line: &[String]) {
        if self.followed.is_some() && self.failure.is_none() {
            self.failure = self.console.print(&prose::iteration(found, nodes, line)).err();
        }
    }

    fn awaiting_proof(&mut self, analysis: &Analysis) {
        self.show(analysis);
    }

    fn proof_written(&mut self, so_far: &Summary) {
        if so_far.parts > 0 || so_far.positions.is_multiple_of(NOTE_EVERY) {
            let size = || prose::counted(so_far.bytes, "byte");
            self.console.note(|| format!("writing the proof: {}", size()));
        }
    }
}

/// As `depth 9, roughly 2m more, d4 (1 of 4), c3 (3 of 7)`.
fn describe(progress: &Progress) -> String {
    let steps = progress.line.iter().take(SHOWN_PLIES).map(|step| {
        let number = step.settled.len() + 1;
        format!("{} ({number} of {})", step.r#move, number + step.waiting.len())
    });
    let time_left = progress.nodes_left.map(|left| {
        let seconds = progress.seconds * left as f64 / progress.nodes.max(1) as f64;
        let time = Duration::from_secs(seconds.min(f64::from(u32::MAX)) as u64);
        format!("roughly {:#} more", indicatif::HumanDuration(time))
    });
    let parts = (progress.after.iter().map(|mv| format!("after {mv}")))
        .chain(progress.margin.map(|margin| format!("margin {margin}")))
        .chain(progress.depth.filter(|_| progress.margin.is_none()).map(|it| format!("depth {it}")))
        .chain(time_left)
        .chain(steps);
    Vec::from_iter(parts).join(", ")
}
