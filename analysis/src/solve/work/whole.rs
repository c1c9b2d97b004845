//! A job as one `solve` from an empty table, which finds the exact value.

use std::time::Duration;

use plybound::Bounds;
use plybound_check::WriteError;
use plybound_host::Pages;

use super::{
    Reply,
    messages::{Finding, Job, Split},
    moves_of, splits_of,
};
use crate::{Budget, Error, Observer, Position, Progress, Result, Step, Stop, solve, solve::Solve};

pub fn answer(
    position: &Position,
    (job, seconds): (&Job, f64),
    (question, budget): (&Solve, &Budget),
    reply: &mut Reply,
    observer: &mut dyn Observer,
    pages: &mut Pages,
) -> Result<()> {
    let question = Solve { proof: job.proof.clone(), ..question.clone() };
    // A game that is over cannot be split.
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|_| position.outcome().is_none());
    let mut last = LastLine { observer, line: Vec::new() };
    let analysis =
        solve::answer(position, &question, &Budget { time, ..*budget }, &mut last, pages)?;
    let lacks_its_proof = match analysis.proof {
        Some(Err(
            failure @ Error::Write {
                cause: WriteError::Io(_) | WriteError::Memory(_) | WriteError::Notation(_),
                ..
            },
        )) => {
            return Err(failure);
        }
        written => job.proof.is_some() && !matches!(written, Some(Ok(_))),
    };
    let found = Finding::of(&analysis.root, Bounds::UNKNOWN, question.margin);
    let is_exact = found.lower.is_some() && found.lower == found.upper;
    let mut finding = if is_exact && !lacks_its_proof { found } else { Finding::default() };
    if finding.lower.is_none() && (is_exact || analysis.stopped == Some(Stop::Time)) {
        // Another job would not finish a position that took most of this one.
        let whole = last.line.first().map_or(0, |step| step.nodes);
        last.line.retain(|step| 2 * step.nodes >= whole);
        // A proof answers every move, those that a search prunes included.
        finding.splits = splits_of(position, &last.line, job.proof.is_none() && !question.margin)?;
        if finding.splits.is_empty() {
            let mut moves = moves_of(position)?;
            moves.sort_by_key(|mv| Some(&mv.r#move) != analysis.root.best_move.as_ref());
            finding.splits.push(Split {
                moves,
                candidates: 0,
                ceiling: None,
                failures: 0,
                nodes: 0,
            });
        }
        finding.is_open = true;
    }
    let (nodes, seconds) = (analysis.cost.nodes, analysis.cost.seconds);
    reply.findings.push(Finding { spelling: analysis.position, nodes, seconds, ..finding });
    Ok(())
}

/// Keeps the line at which the search was stopped.
struct LastLine<'l> {
    observer: &'l mut dyn Observer,
    line: Vec<Step>,
}

impl Observer for LastLine<'_> {
    fn is_cancelled(&mut self) -> bool {
        self.observer.is_cancelled()
    }

    fn progress_interval(&self) -> Option<Duration> {
        Some(Duration::MAX)
    }

    fn progress(&mut self, progress: &Progress) {
        self.line.clone_from(&progress.line);
    }
}
