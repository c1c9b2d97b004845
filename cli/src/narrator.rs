//! Tells the console how an analysis is going, and tells the analysis of a signal.

use plybound_analysis::{Analysis, Assessment, Observer, Position};
use plybound_check::Summary;

use crate::{
    console::Console,
    error::{Error, Result},
    prose,
};

/// The proof's positions between two updates of the progress line.
const NOTE_EVERY: u64 = 4096;

pub struct Narrator<'n> {
    console: &'n Console,
    /// The position that a person is following, until they have been shown its answer.
    followed: Option<&'n Position>,
    /// Why the output cannot be written.
    failure: Option<Error>,
}

impl<'n> Narrator<'n> {
    pub fn new(console: &'n Console, followed: Option<&'n Position>) -> Self {
        Self { console, followed, failure: None }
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

    fn iteration(&mut self, found: &Assessment, nodes: u64, line: &[String]) {
        if self.followed.is_some() && self.failure.is_none() {
            self.failure = self.console.print(&prose::iteration(found, nodes, line)).err();
        }
    }

    fn awaiting_proof(&mut self, analysis: &Analysis) {
        self.show(analysis);
    }

    fn proof_written(&mut self, so_far: &Summary) {
        if so_far.positions.is_multiple_of(NOTE_EVERY) {
            let size = || prose::counted(so_far.bytes, "byte");
            self.console.note(|| format!("writing the proof: {}", size()));
        }
    }
}
