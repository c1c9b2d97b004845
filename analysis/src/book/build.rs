//! Growing a book, a ply at a time, until it is deep enough or full.

use std::{fs::File, io::Read, time::Instant};

use plybound::{
    Answer,
    book::format::{MAGIC, MAX_ROWS, Value, fingerprint},
    endgame::format::checksum,
};
use plybound_host::files::{self, Draft};

use super::{
    BookFault, BookPlan, BookSummary,
    backup::back_up,
    crew::Crew,
    encoding::{Cover, Entry, encode},
    finding::{Finding, Job, Worth},
    journal::Journal,
    tree::Tree,
};
use crate::{Budget, Error, Observer, Position, Result, Stop, erased::Facts, error::refuse_if};

/// A book of this size is full, whatever its plan. A row takes more than a byte.
const MOST_BYTES: usize = MAX_ROWS as usize;
/// Before it looks at its size again, a book searches one position for each so many bytes that are left.
const BYTES_PER_SEARCH: usize = 16;
const LEAST_SEARCHES: usize = 16;

struct Growth<'g> {
    plan: &'g BookPlan,
    facts: Facts,
    cover: Cover,
    tree: Tree,
    /// The nodes that have been searched, in that order. A book that must be smaller keeps the first.
    searched: Vec<usize>,
}

impl BookPlan {
    fn check(&self, facts: &Facts, budget: &Budget) -> Result<()> {
        refuse_if(self.plies == 0, "`plies` must be at least 1")?;
        refuse_if(facts.outcome.is_some(), "the game is over, so there is no move for a book")?;
        refuse_if(budget.nodes == Some(0), "`nodes` must be at least 1")?;
        refuse_if(self.solver_nodes == Some(0), "`solver-nodes` must be at least 1")?;
        refuse_if(
            self.solver_nodes.is_some() && facts.limits.is_endless(),
            "`solver-nodes` is only for a game that always ends: where positions repeat, a solver's \
             winning moves need not lead to the end",
        )?;
        self.check_out().map_err(Error::of_book(&self.out))
    }

    fn check_out(&self) -> Result<(), BookFault> {
        Draft::create(&self.out, ".draft-")?;
        let mut first_bytes = Vec::new();
        if self.out.exists() {
            File::open(&self.out)?.take(MAGIC.len() as u64).read_to_end(&mut first_bytes)?;
        }
        MAGIC.starts_with(&first_bytes).then_some(()).ok_or(BookFault::InTheWay)
    }

    /// A hash of all that a position's finding depends on.
    fn settings(&self, start: &Position, cover: &Cover, budget: &Budget) -> u64 {
        let numbers = [
            Some(cover.fingerprint),
            self.solver_nodes,
            // The side decides which images of a position the solver has to try.
            self.solver_nodes.and(self.side).map(|side| 1 + side as u64),
            budget.nodes,
            budget.time.map(|time| time.as_micros() as u64),
            self.weights.as_ref().map(|weights| checksum(weights.bytes())),
            start.0.tables_directory().map(|_| 1),
            start.0.facts().limits.is_endless().then_some(1),
        ];
        let bytes = numbers.into_iter().flat_map(|number| number.unwrap_or(0).to_le_bytes());
        checksum(&Vec::from_iter(bytes.chain(cover.note.bytes())))
    }

    pub(crate) fn build(
        &self,
        position: &Position,
        budget: &Budget,
        observer: &mut dyn Observer,
    ) -> Result<BookSummary> {
        let (started, text) = (Instant::now(), position.to_string());
        // A reader has only the text, and so neither the history nor what the text leaves out.
        let start = position.0.book_start(&text).map(|start| Position(start, position.1));
        let start = &start.ok_or(Error::Options("the game cannot read its own position"))?;
        let facts = start.0.facts();
        self.check(&facts, budget)?;
        let cover = Cover {
            fingerprint: fingerprint(start),
            solver_nodes: self.solver_nodes.unwrap_or(0),
            note: format!("{}\n{text}", facts.game_name),
        };
        let tree = Tree::new(start, self);
        let mut growth = Growth { plan: self, facts, cover, tree, searched: Vec::new() };
        growth.require(growth.bytes_with(0))?;
        let mut journal = Journal::open(&self.out, self.settings(start, &growth.cover, budget))?;

        let (mut crew, mut resumed) = (Crew::new(start, self, budget), 0);
        let grown = growth.grow(start, &mut crew, (&mut journal, &mut resumed), observer)?;
        let kept = growth.most_that_fit();
        let (entries, start_is) = growth.entries(kept);
        let file = encode(&growth.tree.nodes, &entries, &growth.cover);
        let proved = entries.iter().filter(|entry| entry.value.verdict.is_some()).count();
        if proved > 0 {
            observer.awaiting_book(crew.nodes);
        }
        let is_finished = grown.is_some() && !observer.is_cancelled();
        if is_finished {
            growth.require(growth.bytes_with(growth.searched.len().min(1)))?;
            files::replace(&self.out, &file).map_err(Error::of_book(&self.out))?;
            journal.remove();
        }

        let nodes = &growth.tree.nodes;
        let first_lost = growth.searched.get(kept).map(|&node| nodes[node].line.len() as u8);
        let plies = first_lost.or(grown).unwrap_or(0);
        let kept = growth.searched[..kept].iter().map(|&node| &nodes[node]);
        Ok(BookSummary {
            position: text,
            answer: start_is.map_or(Answer::Unknown, Value::answer),
            positions: entries.len() as u64,
            proved_positions: proved as u64,
            left_to_solver: kept.filter(|node| node.is_left_to_the_solver()).count() as u64,
            plies,
            complete: is_finished && first_lost.is_none() && !growth.tree.goes_on(),
            bytes: file.len(),
            resumed,
            nodes: crew.nodes,
            seconds: started.elapsed().as_micros() as f64 / 1e6,
            stopped: (!is_finished).then_some(Stop::Interrupt),
        })
    }
}

impl Growth<'_> {
    /// The plies that have been searched, unless it is cancelled.
    fn grow(
        &mut self,
        start: &Position,
        crew: &mut Crew,
        (journal, resumed): (&mut Journal, &mut u64),
        observer: &mut dyn Observer,
    ) -> Result<Option<u8>> {
        for ply in 0..self.plan.plies {
            let wants_equals = ply + 1 == self.plan.plies && self.plan.side.is_none();
            let wanted = self.tree.wanted();
            observer.book_grows(ply, wanted.len());
            let mut left = &wanted[..];
            while !left.is_empty() {
                let Some(room) = self.most_bytes().checked_sub(self.bytes_with(usize::MAX)) else {
                    return Ok(Some(ply));
                };
                let count = (room / BYTES_PER_SEARCH).max(LEAST_SEARCHES).min(left.len());
                let batch = left.split_off(..count).unwrap_or_default();
                let (mut jobs, mut waiting) = (Vec::new(), Vec::new());
                for &index in batch {
                    let node = &mut self.tree.nodes[index];
                    let images = node.images.iter().map(|(_, line)| line.clone()).collect();
                    let job = Job { line: node.line.clone(), images, wants_equals };
                    node.finding = journal.recall(&job);
                    if node.finding.is_none() {
                        jobs.push(job);
                        waiting.push(index);
                    }
                }
                *resumed += (batch.len() - jobs.len()) as u64;
                let Some(findings) = crew.study(&jobs, journal, observer)? else { return Ok(None) };
                for (index, finding) in waiting.into_iter().zip(findings) {
                    self.tree.nodes[index].finding = Some(finding);
                }
                self.searched.extend(batch);
            }
            if !self.tree.goes_on() {
                return Ok(Some(ply + 1));
            } else if ply + 1 < self.plan.plies {
                self.tree.grow(start)?;
            }
        }
        Ok(Some(self.plan.plies))
    }

    fn most_bytes(&self) -> usize {
        self.plan.bytes.map_or(MOST_BYTES, |bytes| bytes.min(MOST_BYTES))
    }

    fn require(&self, bytes: usize) -> Result<()> {
        let too_small = || Error::of_book(&self.plan.out)(BookFault::TooSmall(bytes));
        (bytes <= self.most_bytes()).then_some(()).ok_or_else(too_small)
    }

    /// How many of the searched nodes the book can keep.
    fn most_that_fit(&self) -> usize {
        let (mut fits, mut too_many) = (0, self.searched.len() + 1);
        let mut tried = self.searched.len();
        while tried > fits {
            *(if self.bytes_with(tried) <= self.most_bytes() {
                &mut fits
            } else {
                &mut too_many
            }) = tried;
            tried = fits.midpoint(too_many);
        }
        fits
    }

    fn bytes_with(&self, count: usize) -> usize {
        encode(&self.tree.nodes, &self.entries(count).0, &self.cover).len()
    }

    /// The book of the first `count` nodes that were searched, and what it makes of the start.
    fn entries(&self, count: usize) -> (Vec<Entry>, Option<Value>) {
        let nodes = &self.tree.nodes;
        let mut own = vec![None; nodes.len()];
        for &node in self.searched.iter().take(count) {
            own[node].clone_from(&nodes[node].finding);
        }
        let has_moves = |own: &Option<Finding>| own.as_ref().is_some_and(|it| !it.moves.is_empty());
        let kept = Vec::from_iter((0..nodes.len()).filter(|&node| has_moves(&own[node])));
        let mut findings = back_up(nodes, own, &self.facts);
        let value = |Worth { verdict, score, .. }| Value {
            verdict: verdict.filter(|_| self.facts.has_exact_key),
            score,
        };
        let start_is = findings[0].as_ref().map(|finding| value(finding.worth));
        let entry = |node: usize| {
            let Finding { worth, moves } = findings[node].take()?;
            Some(Entry { node, value: value(worth), moves })
        };
        (kept.into_iter().filter_map(entry).collect(), start_is)
    }
}
