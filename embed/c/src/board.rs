//! The part of a buffer that belongs to the game: its position, and the way back from it.

use core::{cell::Cell, ffi::c_void, ptr};

use crate::{arguments::aligned, callbacks::Position, types::Rules};

pub struct Board {
    pub rules: Rules,
    pub position: *mut u8,
    /// A ring of `record_count` undo records, where a move played for good leaves its record behind
    /// to be overwritten. Right after it comes a ring of the last `take_backs` such moves.
    pub records: *mut u8,
    record_count: u32,
    next_record: Cell<u32>,
    next_played: Cell<u32>,
    /// How many of those moves can still be taken back.
    undoable: Cell<u32>,
    pub is_faulty: Cell<bool>,
    /// Whether a call is under way, so that another can only come from a callback.
    pub is_busy: Cell<bool>,
}

impl Board {
    /// # Safety
    /// The pointers are to as many bytes as the rules ask for, which nothing else uses.
    /// [`set_up`](Self::set_up) comes next.
    pub unsafe fn new(
        rules: Rules,
        position: *mut u8,
        records: *mut u8,
        record_count: u32,
    ) -> Self {
        let (next_record, next_played, undoable, is_faulty, is_busy) = Default::default();
        Self {
            rules,
            position,
            records,
            record_count,
            next_record,
            next_played,
            undoable,
            is_faulty,
            is_busy,
        }
    }

    /// Starts afresh.
    ///
    /// # Safety
    /// `position` is one of the game's, and is either the board's own or apart from it.
    pub unsafe fn set_up(&self, position: *const u8) {
        if position != self.position {
            let bytes = self.rules.position_bytes as usize;
            // SAFETY: by the contract.
            unsafe { ptr::copy_nonoverlapping(position, self.position, bytes) };
        }
        self.undoable.set(0);
        self.is_faulty.set(false);
    }

    /// Runs `action`, whose callbacks are refused if they call the search.
    #[inline(always)]
    pub fn while_busy<T>(&self, action: impl FnOnce() -> T) -> T {
        self.is_busy.set(true);
        let result = action();
        self.is_busy.set(false);
        result
    }

    /// Notes a move that was played for good.
    pub fn push_played(&self, mv: u32) {
        let (room, next) = (self.rules.take_backs as u32, self.next_played.get());
        if room > 0 {
            // SAFETY: the ring has `room` places.
            unsafe { self.played(next).write(mv) };
            self.next_played.set(after(next, room));
            self.undoable.update(|count| room.min(count + 1));
        }
    }

    /// The last such move, if it can be taken back.
    pub fn pop_played(&self) -> Option<u32> {
        self.undoable.set(self.undoable.get().checked_sub(1)?);
        let last = before(self.next_played.get(), self.rules.take_backs as u32);
        self.next_played.set(last);
        // SAFETY: `push_played` wrote it.
        Some(unsafe { self.played(last).read() })
    }

    fn record(&self, index: u32) -> *mut u8 {
        self.records.wrapping_add(index as usize * aligned(self.rules.record_bytes()))
    }

    fn played(&self, index: u32) -> *mut u32 {
        self.record(self.record_count).cast::<u32>().wrapping_add(index as usize)
    }
}

fn after(index: u32, ring: u32) -> u32 {
    if index + 1 < ring { index + 1 } else { 0 }
}

fn before(index: u32, ring: u32) -> u32 {
    index.checked_sub(1).unwrap_or(ring - 1)
}

// SAFETY: `set_up` copies a position in, and only the game's callbacks change it.
unsafe impl Position for &Board {
    type Undo = ();

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn address(&self) -> *const c_void {
        self.position.cast()
    }

    fn play(&mut self, mv: u32) {
        let index = self.next_record.get();
        self.next_record.set(after(index, self.record_count));
        // SAFETY: the index is within the ring.
        unsafe { self.rules.play(self.position, mv, self.record(index)) }
    }

    fn undo(&mut self, mv: u32, (): ()) {
        let index = before(self.next_record.get(), self.record_count);
        self.next_record.set(index);
        // SAFETY: the ring is longer than any line that is taken back.
        unsafe { self.rules.undo(self.position, mv, self.record(index)) }
    }

    #[inline(always)]
    fn note_fault(&self, _: &'static str) {
        self.is_faulty.set(true);
    }
}
