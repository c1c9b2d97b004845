//! The conformance check of a C game. It keeps many positions, so each has memory of its own.

use std::{cell::Cell, ffi::c_void, mem::MaybeUninit, ptr};

use plybound_check::{Conformance, Violation};

use crate::{
    arguments::{require, usable},
    callbacks::{Callbacks, Position},
    description::Description,
    types::*,
};

/// Aligned as a buffer's positions and records are. A struct's padding may have no value.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Word(#[allow(dead_code, reason = "only C reads it")] MaybeUninit<u64>);

pub type Room = Box<[Cell<Word>]>;

pub fn room(bytes: usize) -> Room {
    vec![Cell::new(Word(MaybeUninit::zeroed())); bytes.div_ceil(size_of::<Word>())].into()
}

/// The first impossible answer from a callback.
#[derive(Default)]
pub struct FirstFault(Cell<Option<&'static str>>);

impl FirstFault {
    pub fn note(&self, what: &'static str) {
        self.0.update(|first| first.or(Some(what)));
    }
}

#[derive(Clone)]
struct Owned<'a> {
    rules: &'a Rules,
    words: Room,
    first_fault: &'a FirstFault,
}

// SAFETY: `check` copies a position in, and only the game's callbacks change it.
unsafe impl Position for Owned<'_> {
    type Undo = Room;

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
        self.first_fault.note(what);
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
    let test = |rules: &Rules, words, first_fault: &FirstFault| {
        let test = Conformance::new(Callbacks(Owned { rules, words, first_fault }));
        let coverage = if positions == 0 { test.run() } else { test.positions(positions).run() }?;
        let part = if coverage.is_exhaustive { "all" } else { "a sample of" };
        Ok(format!("no fault in {part} {} positions", coverage.positions))
    };
    // SAFETY: by the contract.
    unsafe { run(game, position, |rules| rules.position_bytes, message, message_bytes, test) }
}

/// Hands `test` copies of the game and the position, and writes what it says or what went wrong.
///
/// # Safety
/// As [`crate::plybound_check`].
pub unsafe fn run<D: Description>(
    game: *const D,
    position: *const c_void,
    position_bytes: fn(&D) -> u32,
    message: *mut u8,
    message_bytes: usize,
    test: impl FnOnce(&D, Room, &FirstFault) -> Result<String, Violation>,
) -> Result<(), Code> {
    usable(position.cast::<u8>())?;
    require(message_bytes == 0 || !message.is_null(), PLYBOUND_ERROR_NULL)?;
    let (mut rules, first_fault) = (D::default(), FirstFault::default());
    // SAFETY: by the contract.
    let words = unsafe {
        rules.read(game)?;
        let bytes = position_bytes(&rules) as usize;
        let mut words = room(bytes);
        ptr::copy_nonoverlapping(position.cast::<u8>(), words.as_mut_ptr().cast(), bytes);
        words
    };

    let (passed, text) = match (test(&rules, words, &first_fault), first_fault.0.get()) {
        (Ok(coverage), None) => (true, coverage),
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
