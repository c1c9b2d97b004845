//! What a game can get wrong.

use std::fmt;

/// A kind of breach of the [`Game`](plybound::Game) or the [`Tabletop`](plybound::Tabletop) contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// Two positions with one key and one mover do not play alike.
    Key,
    /// A key of any kind is wider than `key_bits`, or `key_bits` changes.
    KeyBits,
    /// `undo`, of a move or of the null move, `candidates` or `noisy_moves` does not put the position
    /// back.
    Undo,
    /// A canonical key joins positions of different value or evaluation.
    CanonicalKey,
    /// A book key joins positions of different value, or comes and goes.
    BookKey,
    /// Brute force contradicts `bounds`.
    Bounds,
    /// Brute force contradicts `score_bounds` or `soonest_win`, or a bound is an estimate.
    ScoreBounds,
    /// The move given to `wins` does not win.
    Wins,
    /// The candidates leave out every move that is best by their goal, or `wants_pruning` changes.
    Pruning,
    /// There are no candidates, or too many; or a candidate or a noisy move is illegal.
    Candidates,
    /// A position that is not over has no legal move.
    NoMoves,
    /// `move_count` is not the number of legal moves.
    MoveCount,
    /// A position can come round again, though `may_repeat` or `limits` denies it; or
    /// `is_repetition` denies that a key repeats itself.
    Repetition,
    /// There are more moves, stacked moves or plies than `limits` declares.
    Limits,
    /// A position does not read back, or a move is not one word of its own.
    Notation,
    /// `margin` is `Some` in only some positions, or at the end its sign disagrees with `outcome`.
    Margin,
    /// Brute force contradicts `margin_bounds` or `margin_bounds_for`.
    MarginBounds,
    /// `wants_learning` changes during the game.
    Learning,
    /// A search contradicts brute force, though no fault was found in the game. Only
    /// [`fuzz`](crate::fuzz) runs searches.
    Search,
    /// The null move is a legal move, or does not hand the turn to the other player.
    NullMove,
    /// A deal of a position's view has another view, mover, number of players or set of moves, or is
    /// over. Or play changes a view that was taken earlier.
    View,
    /// Equal views have different hashes.
    Hash,
    /// `deal`, `moves` or `play` depends on something other than its arguments.
    Chance,
    /// There are not 1 to 8 players, their number changes, or the mover is none of them.
    Players,
    /// A move of a `Tabletop` is listed twice.
    DuplicateMove,
    /// A reward is beyond ±2²⁸.
    Reward,
    /// No random game of a `Tabletop` is over within 2,000 plies.
    Endless,
    /// A feature is beyond the count of `feature_layout`, or that layout changes or is too large.
    Features,
    /// A verdict key joins positions of different verdict, is `Some` in only some positions, or is given
    /// in an endless game.
    VerdictKey,
    /// A scoreless key joins positions where a different margin is still to be won, is `Some` in only some
    /// positions, or is given in a game that is endless or has no margin.
    ScorelessKey,
}

/// A counter-example: a fault, the moves from the root that lead to it, and what happens there.
#[derive(Clone, PartialEq, Eq)]
pub struct Violation {
    pub(super) fault: Fault,
    pub(super) line: Vec<String>,
    pub(super) position: Option<String>,
    pub(super) detail: String,
}

impl Violation {
    /// What kind of thing is wrong.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// The moves from the root to the position at fault.
    pub fn line(&self) -> &[String] {
        &self.line
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&place(&self.line))?;
        if let Some(position) = &self.position {
            write!(f, " ({position})")?;
        }
        write!(f, ": {}", self.detail)
    }
}

// So that `unwrap` in a test prints a sentence.
impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {self}", self.fault)
    }
}

impl std::error::Error for Violation {}

/// Names the position at the end of a line.
pub(super) fn place(line: &[String]) -> String {
    if line.is_empty() { "at the root".into() } else { format!("after {}", line.join(" ")) }
}

/// A violation that has yet to be given its place.
pub(super) type Finding = (Fault, String);

/// Fails with a finding unless the condition holds.
macro_rules! require {
    ($holds:expr, $fault:ident, $($detail:tt)+) => {
        if !$holds {
            return Err(($crate::Fault::$fault, format!($($detail)+)));
        }
    };
}
pub(super) use require;
