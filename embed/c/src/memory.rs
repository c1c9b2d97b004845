//! The table, frames and move slots in a search's buffer.

use core::{cell::Cell, marker::PhantomData, slice};

use plybound::{Slices, Slot, Storage};

use crate::values::Move;

const SLOTS_PER_VISIT: usize = 128;

/// The parts that a search borrows.
pub struct Memory {
    pub frames: *mut u8,
    pub frame_count: usize,
    pub moves: *mut Slot<Move>,
    pub move_count: usize,
    /// The slots that hold values. The first visits set them up, to keep starting a search short.
    pub ready_moves: Cell<usize>,
    pub table: *mut u64,
    pub table_words: usize,
}

impl Memory {
    /// The address of the last byte of the buffer that is used, plus one.
    pub fn end(&self) -> usize {
        self.moves.wrapping_add(self.move_count).addr()
    }

    /// # Safety
    /// The parts were planned for this `Frame`, and nothing else uses them.
    pub unsafe fn initialise<Frame: Default>(&self) {
        // SAFETY: by the contract.
        unsafe {
            let frames = self.frames.cast::<Frame>();
            (0..self.frame_count).for_each(|index| frames.add(index).write(Frame::default()));
            give_values(self.table, self.table_words);
        }
    }

    /// Sets up move slots as far as `visits` reach, and says whether all are ready.
    fn set_up_moves(&self, visits: &mut u32) -> bool {
        while self.ready_moves.get() < self.move_count && *visits > 0 {
            let first = self.ready_moves.get();
            let end = self.move_count.min(first + SLOTS_PER_VISIT);
            // SAFETY: these slots are within the buffer, and have not been lent.
            (first..end).for_each(|index| unsafe { self.moves.add(index).write(Slot::default()) });
            self.ready_moves.set(end);
            *visits -= 1;
        }
        self.ready_moves.get() == self.move_count
    }
}

/// Makes words that C may never have written fit for a `&mut [u64]`. Any values will do, since the
/// table clears each word before it reads it.
///
/// Writing them would take time outside any step, and would make the system supply every page of a
/// large buffer. So where there is inline assembly, an empty block stands for code that writes them.
///
/// # Safety
/// There is room for so many words, which nothing else uses.
unsafe fn give_values(start: *mut u64, words: usize) {
    // SAFETY: by the contract.
    unsafe {
        cfg_select! {
            any(
                target_arch = "x86", target_arch = "x86_64", target_arch = "arm",
                target_arch = "aarch64", target_arch = "riscv32", target_arch = "riscv64",
            ) => {
                core::arch::asm!("/* {} {} */", in(reg) start, in(reg) words, options(nostack));
            }
            _ => {
                start.write_bytes(0, words);
            }
        }
    }
}

/// A [`Memory`], lent to the search whose frames it was initialised with.
pub struct Lent<Frame>(&'static Memory, PhantomData<Frame>);

impl<Frame> Lent<Frame> {
    /// # Safety
    /// The memory was laid out for this `Frame`, and nothing uses what was lent before.
    pub unsafe fn new(memory: &'static Memory) -> Self {
        Self(memory, PhantomData)
    }
}

impl<Frame> Storage<Frame, Move> for Lent<Frame> {
    fn slices(&mut self) -> Slices<'_, Frame, Move> {
        self.0.set_up_moves(&mut { u32::MAX });
        self.ready_slices()
    }

    fn get_ready(&mut self, visits: &mut u32) -> Option<Slices<'_, Frame, Move>> {
        self.0.set_up_moves(visits).then(|| self.ready_slices())
    }

    fn ready_slices(&mut self) -> Slices<'_, Frame, Move> {
        let memory = self.0;
        // SAFETY: by the contract of `new`.
        unsafe {
            Slices::new(
                slice::from_raw_parts_mut(memory.table, memory.table_words),
                slice::from_raw_parts_mut(memory.frames.cast(), memory.frame_count),
                slice::from_raw_parts_mut(memory.moves, memory.ready_moves.get()),
            )
        }
    }
}
