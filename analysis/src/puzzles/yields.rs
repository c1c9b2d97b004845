//! How a search for puzzles went, and why it fell short.

use std::collections::BTreeSet;

use super::{Puzzles, prospector::Prospect};
use crate::Stop;

/// How a search for [`Puzzles`] went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleYield {
    /// The puzzles that were kept.
    pub puzzles: u64,
    /// The games that were looked through.
    pub games: u64,
    /// The positions that were passed over, because the budget did not settle them.
    pub unsettled: u64,
    /// The time or an interruption, if either ended the search.
    pub stopped: Option<Stop>,
    /// The puzzles that were passed over for being too easy.
    pub too_easy: u64,
    wanted: u64,
    depth: u8,
    /// The lengths of the forced wins that were seen.
    lengths: BTreeSet<u8>,
}

impl PuzzleYield {
    pub(super) fn new(question: &Puzzles) -> Self {
        let (wanted, depth, lengths) = (question.count, question.depth, BTreeSet::new());
        Self {
            puzzles: 0,
            games: 0,
            unsettled: 0,
            too_easy: 0,
            stopped: None,
            wanted,
            depth,
            lengths,
        }
    }

    pub(super) fn add(&mut self, prospect: &Prospect) {
        self.games += 1;
        self.unsettled += prospect.unsettled;
        self.lengths.extend(&prospect.lengths);
    }

    /// Why there are fewer puzzles than were asked for, if there are. Options are in backquotes, as in
    /// [`Error::Options`](crate::Error::Options).
    pub fn shortfall(&self) -> Option<String> {
        let Self { puzzles, wanted, games, unsettled, .. } = self;
        let reason = match self.stopped {
            _ if puzzles >= wanted => return None,
            Some(Stop::Time) => "the `time` ran out".into(),
            Some(_) => "the search was interrupted".into(),
            None => self.why_there_are_no_more(),
        };
        let passed_over = match unsettled {
            0 => String::new(),
            _ => format!("; positions that need more `nodes` were passed over: {unsettled}"),
        };
        let [nouns, game] = [(wanted, "puzzle"), (games, "game")]
            .map(|(&count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        Some(format!("found {puzzles} of {nouns} in {game}: {reason}{passed_over}"))
    }

    fn why_there_are_no_more(&self) -> String {
        let depth = self.depth;
        match self.lengths.last() {
            _ if self.too_easy > 0 => {
                format!("the others were too easy, {} in all", self.too_easy)
            }
            Some(&longest) if longest == depth && self.puzzles == 0 => {
                "wins of that length were seen, but none that just one of several moves forces"
                    .into()
            }
            Some(&longest) if longest == depth => {
                "new ones have stopped turning up, though more `patience` may find some".into()
            }
            Some(longest) if self.lengths.iter().all(|length| length % 2 != depth % 2) => format!(
                "every forced win that was seen takes an {} number of plies, so try `depth` {longest}",
                if depth.is_multiple_of(2) { "odd" } else { "even" }
            ),
            Some(longest) => {
                format!("no forced win of that length was seen, so try `depth` {longest}")
            }
            None => "no forced win was seen within the `depth`".into(),
        }
    }
}
