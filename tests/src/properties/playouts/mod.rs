//! The properties of the Monte Carlo searches.

mod game;
mod tabletop;

use arbitrary::{Result, Unstructured};
use plybound::{Level, MonteCarloOptions, Needs, Search, Stats, Status};

use super::Trial;
use crate::{
    graph::{TabletopGraph, UnrulyGraph},
    scratch::Scratch,
};

/// Room for the whole tree of a small game.
const AMPLE_WORDS: usize = 20_000;
/// Twice the pauses that it can take to go back along the longest playout.
const MOST_IDLE_PAUSES: u32 = 20_000;

/// In any memory, a Monte Carlo search's proofs are true and its moves legal, budgets are kept, pauses
/// change nothing, and nothing secret reaches it.
#[inline]
pub fn playouts(bytes: &[u8]) {
    decode(&mut Unstructured::new(bytes)).expect("any bytes are a case");
}

#[inline]
fn decode(bytes: &mut Unstructured<'_>) -> Result<()> {
    let setup = Setup::arbitrary(bytes)?;
    if bytes.ratio(4, 5)? {
        game::check(&UnrulyGraph::arbitrary(bytes)?, &setup);
    } else {
        tabletop::check(&TabletopGraph::arbitrary(bytes)?, &setup);
    }
    Ok(())
}

/// A [`Trial`], and what only a search by playouts has.
struct Setup {
    trial: Trial,
    options: MonteCarloOptions,
    /// Those of a restart.
    other_options: MonteCarloOptions,
    /// For where to interrupt a search, and for the moves of its opponents.
    choices: [u8; 8],
}

impl Setup {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let mut trial = Trial::arbitrary(bytes)?;
        // A search that finds no proof spends all of its budget.
        trial.budget = trial.budget.min(*bytes.choose(&[300, 300, 1_500])?);
        if trial.table_words > 300 {
            trial.table_words = AMPLE_WORDS;
        }
        let mut options = || {
            let options = MonteCarloOptions::new().nodes(trial.budget);
            let level = Level::new(bytes.int_in_range(0..=24)?).unwrap_or(Level::FULL);
            let options = options.level(level).seed(bytes.arbitrary::<u8>()?.into());
            let plies = Some(bytes.int_in_range(0..=20)?).filter(|&plies| plies <= 3);
            Ok(plies.map_or(options, |plies| options.playout_plies(plies)))
        };
        let (options, other_options) = (options()?, options()?);
        Ok(Self { trial, options, other_options, choices: bytes.arbitrary()? })
    }

    fn memory<F: Default>(&self, mut needs: Needs) -> Scratch<F, u16> {
        let words = self.trial.table_words;
        needs.moves = needs.move_slots(words);
        if let Some((frames, slots)) = self.trial.cramped {
            (needs.frames, needs.moves) = (frames.into(), usize::from(slots * slots));
        }
        Scratch::new(needs, words)
    }

    fn is_ample(&self) -> bool {
        self.trial.table_words == AMPLE_WORDS && self.trial.cramped.is_none()
    }

    /// Steps a search to its end, calling `inspect` at every pause for the cost so far.
    fn run<S: Search>(&self, search: &mut S, mut inspect: impl FnMut(&mut S) -> Stats) -> Status {
        let (mut nodes, mut idle) = (0, 0);
        let status = self.trial.run_sliced(search, |search| {
            let stats = inspect(search);
            (nodes, idle) = (stats.nodes, if stats.nodes == nodes { idle + 1 } else { 0 });
            assert!(idle < MOST_IDLE_PAUSES, "it runs on without playing a move");
            stats
        });
        let lacks_room = matches!(status, Status::OutOfMemory | Status::OutOfPlies);
        let has_room = self.trial.table_words >= 40 && self.trial.cramped.is_none();
        assert!(!(lacks_room && has_room), "{status} in the memory that it asked for");
        status
    }
}
