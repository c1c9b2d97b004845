//! The answer to a question.

use plybound::{Answer, Certificate, MarginBounds, Score, Verdict};
use plybound_check::Summary;
use serde::Serialize;

use crate::Error;

/// What was found out about one position. The parts that were not asked for are `None`.
///
/// It serialises to the object that the command prints with `--json`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The position, in its canonical spelling.
    pub position: String,
    /// What is known of it.
    pub root: Assessment,
    /// Each legal move, and what is known of it for the player who makes it.
    pub moves: Option<Vec<(String, Assessment)>>,
    /// What all the searches cost together.
    pub cost: Cost,
    /// What ended the work before it was done.
    pub stopped: Option<Stop>,
    /// The plies that [`Assessment::win_within`] is about.
    pub deadline: Option<u8>,
    /// The line that [`Best`](crate::Best) expects.
    pub variation: Option<Vec<String>>,
    /// The [`top`](crate::Best::top) moves, best first.
    pub ranking: Option<Vec<RankedLine>>,
    /// Best play to the end of the game. Empty where the length of the game is not known.
    pub solution: Option<Vec<String>>,
    /// The lines that perft has counted: all of them, unless it was stopped.
    pub leaves: Option<u64>,
    /// The size of the proof file, or why it was not written.
    pub proof: Option<Result<Summary, Error>>,
    /// What chose the move of a [`Best`](crate::Best).
    pub chooser: Option<Chooser>,
    pub(crate) asks_nimber: bool,
    /// Whether retrograde analysis gave the answer.
    pub(crate) by_retrograde: bool,
    /// Whether the proof-number search did, unasked.
    pub(crate) by_proof_numbers: bool,
}

/// What chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Chooser {
    /// Alpha-beta.
    Engine,
    /// Random playouts.
    MonteCarlo,
    /// An opening book.
    Book,
    /// The solver, where a book has left the position to it.
    Solver,
}

/// One of the best moves of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedLine {
    /// The move, as its `best_move`, and what is known of it for the player who makes it.
    pub found: Assessment,
    /// The expected line, from that move on.
    pub variation: Vec<String>,
}

/// What is known of a position, or of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// The verdict: a proof, a guess or nothing.
    pub answer: Answer,
    /// A move that achieves it, else the most promising. For a move, the next one.
    pub best_move: Option<String>,
    /// The length of a won or lost game under best play.
    pub plies: Option<u16>,
    /// Whether there is a win within the [deadline](Analysis::deadline), once that is known.
    pub win_within: Option<bool>,
    /// What is proved of the final margin, if [`Solve`](crate::Solve) is asked for it, or
    /// [`Best`](crate::Best) plays a game that has one.
    pub margin: Option<MarginBounds>,
    /// The size of the Nim heap that it equals, if that is asked for. For a move, that of the position after it.
    pub nimber: Option<u16>,
    /// The depth of the last finished iteration.
    pub depth: Option<u16>,
    /// The score that [`Best`](crate::Best) gives.
    pub score: Option<Score>,
    /// The playouts behind that score. It is `Some` only where Monte Carlo has played.
    pub playouts: Option<u32>,
    /// The iterations of a cut, a bracket or a window that bound the verdict.
    pub certificate: Certificate,
    /// Whether the verdict is proved, or would be but for hashed keys.
    pub(crate) is_forced: bool,
    /// Whether the search by parts found it.
    pub(crate) by_parts: bool,
}

impl Assessment {
    /// Whether the verdict is proved.
    pub fn is_proved(&self) -> bool {
        self.answer.proved().is_some()
    }

    /// The verdict, unless it rests on a guess at a horizon.
    pub(crate) fn forced(&self) -> Option<Verdict> {
        self.answer.verdict().filter(|_| self.is_forced)
    }
}

impl Default for Assessment {
    fn default() -> Self {
        Self {
            answer: Answer::Unknown,
            best_move: None,
            plies: None,
            win_within: None,
            margin: None,
            nimber: None,
            depth: None,
            score: None,
            playouts: None,
            certificate: Certificate::default(),
            is_forced: false,
            by_parts: false,
        }
    }
}

/// What ended the work before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// The budget's nodes are spent.
    Nodes,
    /// Its time is.
    Time,
    /// The answer lies deeper than the game's [`limits`](plybound::Game::limits) let a search go.
    Plies,
    /// The positions of a [retrograde analysis](crate::SolveMethod::Retrograde) do not fit, or Monte
    /// Carlo has no room for a tree.
    Memory,
    /// The [`Observer`](crate::Observer) cancelled it.
    Interrupt,
}

/// What an answer cost. Writing a proof is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// Positions expanded.
    pub nodes: u64,
    /// The memory of the largest search.
    pub memory_bytes: usize,
    /// Wall-clock time.
    pub seconds: f64,
    /// Positions that the table answered.
    pub table_hits: u64,
    /// As [`Stats::evictions`](plybound::Stats::evictions).
    pub evictions: u64,
}

impl Cost {
    /// Adds a later search in the same memory, but not its time.
    pub(crate) fn add(&mut self, other: &Self) {
        self.nodes += other.nodes;
        self.table_hits += other.table_hits;
        self.evictions += other.evictions;
        self.memory_bytes = self.memory_bytes.max(other.memory_bytes);
    }
}
