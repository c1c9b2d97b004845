//! The conformance check of a C game. It keeps many positions, so each has memory of its own.

use std::{cell::Cell, ffi::c_void, mem::MaybeUninit, ptr};

use plybound_check::Conformance;

use crate::{
    arguments::{require, usable},
    callbacks::{Callbacks, Position},
    types::*,
};

/// Aligned as a buffer's positions and records are. A struct's padding may have no value.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Word(#[allow(dead_code, reason = "only C reads it")] MaybeUninit<u64>);

fn room(bytes: usize) -> Box<[Word]> {
    vec![Word(MaybeUninit::zeroed()); bytes.div_ceil(size_of::<Word>())].into()
}

#[derive(Clone)]
struct Owned<'a> {
    rules: &'a Rules,
    words: Box<[Word]>,
    first_fault: &'a Cell<Option<&'static str>>,
}

// SAFETY: `check` copies a position in, and only the game's callbacks change it.
unsafe impl Position for Owned<'_> {
    type Undo = Box<[Word]>;

    fn rules(&self) -> &Rules {
        self.rules
    }

    fn address(&self) -> *const c_void {
        self.words.as_ptr().cast()
    }

    fn play(&mut self, mv: u32) -> Self::Undo {
        let mut record = room(self.rules.record_bytes());
        // SAFETY: the record has the size that the rules ask for.
        unsafe { self.rules.play(self.words.as_mut_ptr().cast(), mv, record.as_mut_ptr().cast()) };
        record
    }

    fn undo(&mut self, mv: u32, record: Self::Undo) {
        // SAFETY: `play` wrote the record.
        unsafe { self.rules.undo(self.words.as_mut_ptr().cast(), mv, record.as_ptr().cast()) }
    }

    fn note_fault(&self, what: &'static str) {
        self.first_fault.update(|first| first.or(Some(what)));
    }
}

/// # Safety
/// As [`crate::plybound_check`].
pub unsafe fn check(
    game: *const Rules,
    position: *const c_void,
    positions: usize,
    message: *mut u8,
    message_bytes: usize,
) -> Result<(), Code> {
    usable(position.cast::<u8>())?;
    require(message_bytes == 0 || !message.is_null(), PLYBOUND_ERROR_NULL)?;
    let (mut rules, first_fault) = (Rules::default(), Cell::new(None));
    // SAFETY: by the contract.
    let words = unsafe {
        rules.read(game)?;
        let mut words = room(rules.position_bytes as usize);
        let bytes = rules.position_bytes as usize;
        ptr::copy_nonoverlapping(position.cast::<u8>(), words.as_mut_ptr().cast(), bytes);
        words
    };

    let root = Owned { rules: &rules, words, first_fault: &first_fault };
    let test = Conformance::new(Callbacks(root));
    let outcome = if positions == 0 { test.run() } else { test.positions(positions).run() };
    let (passed, text) = match (outcome, first_fault.get()) {
        (Ok(coverage), None) => {
            let part = if coverage.is_exhaustive { "all" } else { "a sample of" };
            (true, format!("no fault in {part} {} positions", coverage.positions))
        }
        (Ok(_), Some(fault)) => (false, fault.into()),
        (Err(violation), None) => (false, format!("{violation:?}")),
        (Err(violation), Some(fault)) => (false, format!("{fault}; {violation:?}")),
    };
    if let Some(room) = message_bytes.checked_sub(1) {
        let length = text.floor_char_boundary(room);
        // SAFETY: by the contract.
        unsafe {
            ptr::copy_nonoverlapping(text.as_ptr(), message, length);
            message.add(length).write(0);
        }
    }
    require(passed, PLYBOUND_ERROR_FAULTY_GAME)
}
