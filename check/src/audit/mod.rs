//! Tests what the checker takes on trust: the positions that a game's bounds settle.

mod sample;
mod schedule;
mod search;

use std::sync::Arc;

use plybound::Notation;
use plybound_host::{MemoryError, Size};

use crate::Proof;
use sample::Sample;

/// Proves a sample of a proof's [knowledge steps](crate::Summary::knowledge_steps) again, by the
/// rules alone. The sample is drawn while the proof is verified, and searched afterwards.
///
/// ```
/// use plybound::{Notation, Verdict, games::domineering::Domineering};
/// use plybound_check::{Audit, Proof, ProofWriter};
/// use plybound_host::Size;
///
/// let mut file = std::io::Cursor::new(Vec::new());
/// let board = <Domineering>::parse("5x5")?;
/// ProofWriter::new(Size::Memory(1 << 20)).write(&board, Verdict::Loss, &mut file)?;
///
/// let audit = Audit::new(10, 0);
/// Proof::read(file.get_ref().as_slice())?.audited_by(&audit).verify::<Domineering>()?;
/// let report = audit.run::<Domineering>(&mut |_| true)?;
/// assert_eq!((report.sampled, report.confirmed), (10, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Audit {
    sample: Arc<Sample>,
    nodes: u64,
    total_nodes: Option<u64>,
    size: Size,
    threads: usize,
}

/// What an [`Audit`] found. Each sampled position is confirmed, unfinished or refuted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditReport {
    /// The positions drawn: fewer than were asked for if the proof has no more.
    pub sampled: u64,
    /// Those where the search proved what the proof relies on.
    pub confirmed: u64,
    /// Those that it did not settle either way.
    pub unfinished: u64,
    /// Those where it proved the opposite. If there is one, the game's bounds are wrong and the
    /// proof shows nothing.
    pub refuted: Vec<Refutation>,
    /// The positions that the searches expanded between them.
    pub nodes: u64,
    /// Whether the sample holds every position that the proof takes the game's word for.
    pub is_exhaustive: bool,
}

impl AuditReport {
    /// Whether every position was confirmed, so that the game's bounds need not be trusted.
    pub fn confirms_all(&self) -> bool {
        self.is_exhaustive && self.confirmed == self.sampled
    }
}

/// A position where a game's bounds promise more than best play gives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("the game's bounds promise {promise} at {position}, but the rules do not give it")]
#[non_exhaustive]
pub struct Refutation {
    /// The position, in the game's notation.
    pub position: String,
    /// What the proof relies on there, in words such as "a win for Left".
    pub promise: String,
}

/// Why an audit could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    /// The game's [`Notation`] does not read this text back as the position that wrote it.
    #[error("cannot audit {0:?}: the game's notation does not read it back as the same position")]
    Notation(String),
    /// A search could not have its memory.
    #[error(transparent)]
    Memory(#[from] MemoryError),
}

impl Audit {
    /// An audit of up to this many different `positions`, each as likely as another. The same
    /// `seed` draws the same ones from a proof, and a larger sample includes a smaller one.
    pub fn new(positions: usize, seed: u64) -> Self {
        let sample = Arc::new(Sample::new(positions, seed));
        Self {
            sample,
            nodes: 1_000_000,
            total_nodes: None,
            size: Size::Memory(64 << 20),
            threads: 1,
        }
    }

    /// Lets the search of each sampled position expand this many. The default is a million.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Shares about this many among the whole sample, the easiest positions first, on the caller's
    /// thread. Those that it does not reach, or cannot make again, are unfinished.
    #[must_use]
    pub fn total_nodes(self, nodes: u64) -> Self {
        Self { total_nodes: Some(nodes), ..self }
    }

    /// Gives each search memory of this `size`. The default is 64 MiB.
    #[must_use]
    pub fn memory(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Searches this many positions at once, which changes nothing in the report. The default is 1,
    /// which is the caller's thread.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Searches the positions drawn from the proofs [`audited_by`](crate::Proof::audited_by) this
    /// since its last run. `keep_going` is shown the report so far; if it returns false, the rest
    /// stay unfinished.
    ///
    /// With [`Hashed`](plybound::Hashed) keys a collision could mislead a search, so a refutation
    /// counts only if a search with no table finds it too.
    ///
    /// # Errors
    /// If a position does not read back from its text, or a search cannot have its memory.
    pub fn run<G: Notation>(
        &self,
        keep_going: &mut dyn FnMut(&AuditReport) -> bool,
    ) -> Result<AuditReport, AuditError> {
        schedule::run(self, keep_going, &|step, nodes, pages, keep_going| {
            let position = || {
                let game = self.sample.position::<G>(step);
                game.ok_or_else(|| AuditError::Notation(step.position.clone()))
            };
            let (game, aim) = (position()?, step.aim);
            let is_hashed = !game.key_is_exact();
            let found = search::by_the_rules(game, aim, nodes, self.size, pages, keep_going)?;
            if !is_hashed || found.is_met != Some(false) {
                return Ok(found);
            }
            let (left, no_table) = (nodes - found.nodes, Size::Table(0));
            let again = search::by_the_rules(position()?, aim, left, no_table, pages, keep_going)?;
            Ok(search::Found { nodes: found.nodes + again.nodes, ..again })
        })
    }
}

impl<R> Proof<R> {
    /// Has `audit` draw its sample while this is verified. The parts of a proof share one audit.
    #[must_use]
    pub fn audited_by(mut self, audit: &Audit) -> Self {
        self.auditors.push(audit.sample.clone());
        self
    }
}
