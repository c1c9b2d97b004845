//! Tests whether stored entries are still what the game's rules make them.
//!
//! Each entry must be the best of its position's moves, distance included, and only the true tables
//! pass that everywhere. So the test needs no fingerprint, and minds no change that leaves them true.

use std::collections::HashSet;

use plybound::{
    Score,
    endgame::{Numbered, Place, format},
};

use super::{TablesError, draft::Stored};
use crate::{legal_moves, retrograde::Value};

/// How much is tested. A step is an index or a move.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Tables of up to this many indices are tested in full.
    all_up_to: u64,
    steps: u64,
}

impl Effort {
    pub const OPENING: Self = Self { all_up_to: 1 << 18, steps: 1 << 17 };
    /// It tests all that an opening does, so the builder never keeps tables that will be refused.
    pub const BUILDING: Self = Self { all_up_to: 1 << 20, steps: 1 << 21 };
}

/// The entries that [`Files::test_from`] tests.
const NEARBY: usize = 256;
/// A prime above any count of indices, so that its multiples meet each index once.
const STRIDE: u128 = 0x9E37_79B9_7F4A_7C55;

/// A game's tables, by their pieces. The last may be a draft.
pub(super) struct Files<'f>(pub &'f [Option<Stored>]);

impl Files<'_> {
    /// The tables take turns, and each scatters its own over its indices. Returns whether every
    /// entry was tested.
    pub fn test<G: Numbered>(&self, effort: Effort) -> Result<bool, TablesError> {
        let tables = Vec::from_iter(self.0.iter().flatten().map(|table| (table, table.indices())));
        let is_in_full =
            tables.iter().map(|&(_, indices)| indices).sum::<u64>() <= effort.all_up_to;
        let (mut steps, mut next) = (0, Vec::new());
        for turn in 0..tables.iter().map(|&(_, indices)| indices).max().unwrap_or(0) {
            if steps > effort.steps && !is_in_full {
                return Ok(false);
            }
            for &(table, indices) in tables.iter().filter(|&&(_, indices)| turn < indices) {
                let number = u128::from(turn) * STRIDE % u128::from(indices);
                self.test_entry::<G>(table.place(number as u64), &mut next)?;
                steps += 1 + next.drain(..).count() as u64;
            }
        }
        Ok(true)
    }

    /// Tests the entries that play from `first` meets soonest.
    pub fn test_from<G: Numbered>(&self, first: Place) -> Result<(), TablesError> {
        let (mut queue, mut seen, mut next) = (vec![first], HashSet::from([first]), Vec::new());
        for turn in 0..NEARBY {
            let Some(&place) = queue.get(turn) else { break };
            self.test_entry::<G>(place, &mut next)?;
            queue.extend(next.drain(..).filter(|&place| seen.insert(place)));
        }
        Ok(())
    }

    /// Adds to `next` the places that its moves lead to.
    fn test_entry<G: Numbered>(&self, at: Place, next: &mut Vec<Place>) -> Result<(), TablesError> {
        let Some(Some(table)) = self.0.get(usize::from(at.pieces)) else { return Ok(()) };
        let (Some(stored), Some(game)) = (table.entry(at), G::at(at)) else { return Ok(()) };
        if self.follows(game, stored, next) == Some(true) {
            return Ok(());
        }
        self.0.iter().flatten().try_for_each(|table| table.bytes.check_whole())?;
        Err(TablesError::Stale { path: table.bytes.path().into() })
    }

    /// Whether `stored` is the value of `game`. `None` if a move leads out of the tables.
    fn follows<G: Numbered>(
        &self,
        mut game: G,
        stored: Score,
        next: &mut Vec<Place>,
    ) -> Option<bool> {
        let (mover, mut best) = (game.mover(), game.outcome().map_or(Value::NONE, Value::ended));
        let mut turns_alternate = true;
        for mv in legal_moves(&game) {
            let undo = game.play(mv);
            let (place, kept_turn) = (game.place(), game.mover() == mover);
            let value = match game.outcome() {
                Some(verdict) => Value::ended(verdict),
                None => Value::of(match self.entry(place?)? {
                    // Finding a win's distance is costly, and it seldom bears on this entry's.
                    Score::SLOW_WIN if kept_turn || stored < Score::DRAW => {
                        format::shortest_win::<G>(place?, |next| self.entry(next))?
                    }
                    score => score,
                }),
            };
            game.undo(mv, undo);
            best = best.max(value.before(kept_turn));
            turns_alternate &= !kept_turn;
            next.extend(place);
        }
        Some(match stored {
            Score::SLOW_WIN => best.is_win() && turns_alternate,
            _ => best == Value::of(stored),
        })
    }

    fn entry(&self, place: Place) -> Option<Score> {
        self.0.get(usize::from(place.pieces))?.as_ref()?.entry(place)
    }
}
