//! A worker of a cluster: one process that takes job after job about the positions below one root.
//!
//! A job is usually worked on in slices, by a search that is `kept` from one job to the next. Where the
//! verdict takes several searches in turn, or a proof is to be written, each job is run `whole`.

mod kept;
mod messages;
mod whole;

use plybound_host::Pages;

use super::{Solve, sums};
use crate::{Budget, Observer, Position, Result, Step, error::refuse_if};
use kept::Kept;
use messages::{Move, Split};
pub use messages::{Reply, Request};

/// The worker's line to its manager. Entries of the table go with each message, as their words.
pub trait Link: Observer {
    /// `None` when there is no more work.
    fn receive(&mut self) -> Option<(Request, Vec<u64>)>;
    /// Returns whether the manager is still there.
    fn send(&mut self, reply: Reply, entries: Vec<u64>) -> bool;
}

/// Answers requests until there are no more. Of the `question` it takes `margin`, `plain` and `threads`.
///
/// # Errors
/// If the question makes no sense for the game, a line of moves is illegal, or a search fails.
pub fn work(root: &Position, question: &Solve, budget: &Budget, link: &mut dyn Link) -> Result<()> {
    let facts = root.0.facts();
    refuse_if(!facts.has_exact_key, "this game's keys are hashed, so its verdicts are not proofs")?;
    question.check(root)?;
    let mut next = link.receive();
    let is_one_search = !facts.limits.is_endless() && sums::search_for(question, root)?.is_none();
    if is_one_search && next.as_ref().is_some_and(|(request, _)| request.keeps_table) {
        let mut pages = Pages::default();
        let mut kept = Kept::open(root, question, budget, &mut pages)?;
        while let Some((request, entries)) = next {
            let mut reply = Reply::to(&request, root)?;
            let entries = kept.answer(&request, &entries, &mut reply, link)?;
            let goes_on = reply.keeps_table;
            next = link.send(reply, entries).then(|| link.receive()).flatten();
            if !goes_on {
                break;
            }
        }
    }
    let mut pages = Pages::default();
    while let Some((request, _)) = next {
        let mut reply = Reply::to(&request, root)?;
        if let Some(job) = request.jobs.first() {
            let position = &after(root, &job.line)?;
            let seconds = request.job_seconds;
            whole::answer(
                position,
                (job, seconds),
                (question, budget),
                &mut reply,
                link,
                &mut pages,
            )?;
        }
        next = link.send(reply, Vec::new()).then(|| link.receive()).flatten();
    }
    Ok(())
}

impl Reply {
    /// With all that takes no search.
    fn to(request: &Request, root: &Position) -> Result<Self> {
        let lists = request.lists.iter().map(|line| moves_of(&after(root, line)?));
        Ok(Self {
            spelling: root.to_string(),
            lists: lists.collect::<Result<_>>()?,
            ..Self::default()
        })
    }
}

fn after(position: &Position, line: &[String]) -> Result<Position> {
    line.iter().try_fold(position.clone(), |position, mv| position.reached_by(mv))
}

fn moves_of(position: &Position) -> Result<Vec<Move>> {
    let describe = |name: String| {
        let next = position.reached_by(&name)?;
        Ok(Move {
            r#move: name,
            position: next.to_string(),
            moves_again: next.mover() == position.mover(),
            twin: next.0.identity().hash,
        })
    };
    position.moves().into_iter().map(describe).collect()
}

/// The positions of a search's line, each with every legal move. The pruned ones get a ceiling only if it
/// `trusts_pruning`.
fn splits_of(position: &Position, line: &[Step], trusts_pruning: bool) -> Result<Vec<Split>> {
    let mut position = position.clone();
    let split = |step: &Step| {
        let order =
            Vec::from_iter([&step.r#move].into_iter().chain(&step.waiting).chain(&step.settled));
        let mut moves = moves_of(&position)?;
        moves.sort_by_key(|mv| order.iter().position(|&it| *it == mv.r#move).unwrap_or(usize::MAX));
        position = position.reached_by(&step.r#move)?;
        Ok(Split {
            moves,
            candidates: 1 + step.waiting.len(),
            ceiling: step.others_at_most.filter(|_| trusts_pruning).map(|verdict| verdict as i32),
            failures: step.settled.len(),
            nodes: step.nodes,
        })
    };
    line.iter().map(split).collect()
}
