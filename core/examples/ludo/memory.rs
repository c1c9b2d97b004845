//! The search's memory, which fits a micro:bit.

use plybound::{Limits, Needs, TabletopMemory, TabletopSearch};

use super::rules::Ludo;

/// It learns from the first 64 plies of each playout, and no position has over three moves.
const NEEDS: Needs = TabletopSearch::<Ludo, ()>::needs(Limits::new(64, 3));
const WORDS: usize = NEEDS.words_in_table(8 * 1024);

pub type Memory = TabletopMemory<Ludo, WORDS, { NEEDS.frames }, { NEEDS.move_slots(WORDS) }>;
