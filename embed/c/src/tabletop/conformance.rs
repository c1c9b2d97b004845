//! The conformance check of a C tabletop game. Each position and view has memory of its own.

use std::ffi::c_void;

use plybound_check::check_tabletop;

use super::game::{Dealt, Place};
use crate::{
    conformance::{FirstFault, Room, room, run},
    types::*,
};

const USUAL_POSITIONS: usize = 10_000;

struct Owned<'a> {
    rules: &'a TabletopRules,
    words: Room,
    first_fault: &'a FirstFault,
}

// SAFETY: each has room of the right size, in cells.
unsafe impl Place for Owned<'_> {
    fn rules(&self) -> &TabletopRules {
        self.rules
    }

    fn address(&self) -> *mut c_void {
        self.words.as_ptr().cast_mut().cast()
    }

    fn for_position(&self) -> Self {
        Self { words: room(self.rules.position_bytes as usize), ..*self }
    }

    fn for_view(&self) -> Self {
        Self { words: room(self.rules.seen_bytes()), ..*self }
    }

    fn note_fault(&self, what: &'static str) {
        self.first_fault.note(what);
    }
}

/// # Safety
/// As [`crate::plybound_check_tabletop`].
pub unsafe fn check(
    game: *const TabletopRules,
    position: *const c_void,
    positions: usize,
    message: *mut u8,
    message_bytes: usize,
) -> Result<(), Code> {
    let positions = if positions == 0 { USUAL_POSITIONS } else { positions };
    let test = |rules: &TabletopRules, words, first_fault: &FirstFault| {
        let games = check_tabletop(Dealt(Owned { rules, words, first_fault }), positions, 0)?;
        Ok(format!("no fault in {positions} positions, and {games} games came to an end"))
    };
    // SAFETY: by the contract.
    unsafe { run(game, position, |rules| rules.position_bytes, message, message_bytes, test) }
}
