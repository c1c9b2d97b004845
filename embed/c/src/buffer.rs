//! How a search lies in the caller's buffer.
//!
//! ```text
//!  | handle | search | rules | position | undo records | played | frames | moves | table: the rest |
//! ```
//!
//! Programs keep buffers of a fixed size, so for a game that uses nothing new, no version may need
//! more before the table than the first did. That is why the handle holds so little.

use core::{ffi::c_void, marker::PhantomData, ptr, slice};

use plybound::{Needs, Slices, Slot, Storage};

use crate::{
    arguments::{self, outside, require, usable},
    board::Board,
    callbacks::Move,
    handle::Handle,
    rules::Stored,
    searches::{self, AnySearch, Kind},
    types::*,
};

/// The start of each part, in bytes from the start of the buffer.
struct Plan {
    needs: Needs,
    record_count: usize,
    rules: usize,
    position: usize,
    records: usize,
    frames: usize,
    table: usize,
}

impl Plan {
    /// Fails if the parts would not fit in the address space.
    fn new<S: Kind>(rules: &Rules) -> Result<Self, Code> {
        const { assert!(align_of::<(Handle, S, S::Frame)>() <= PLYBOUND_ALIGNMENT) };
        let stored = Stored(rules);
        let needs = S::needs_for(stored.limits(), &Default::default());
        // A record for each open frame, and one for a look at the moves beyond the last.
        let record_count = needs.frames + 1 + rules.take_backs;

        let mut end = Handle::BYTES;
        let mut take = |count: usize, size: usize| {
            let start = end;
            end = start.saturating_add(aligned(count.saturating_mul(size)));
            start
        };
        take(1, size_of::<S>());
        let rules_at = take(1, rules.size as usize);
        let position = take(1, rules.position_bytes as usize);
        let records = take(record_count, aligned(stored.record_bytes()));
        take(rules.take_backs, size_of::<u32>());
        let frames = take(1, needs.bytes);
        let table = addressable(end)?;
        Ok(Self { needs, record_count, rules: rules_at, position, records, frames, table })
    }
}

pub const fn aligned(bytes: usize) -> usize {
    bytes.saturating_add(PLYBOUND_ALIGNMENT - 1) & !(PLYBOUND_ALIGNMENT - 1)
}

fn addressable(bytes: usize) -> Result<usize, Code> {
    require(isize::try_from(bytes).is_ok(), PLYBOUND_ERROR_RANGE).map(|()| bytes)
}

/// # Safety
/// As [`crate::plybound_solver_size`].
pub unsafe fn size<S: Kind>(
    game: *const Rules,
    table_bytes: usize,
    bytes: *mut usize,
) -> Result<(), Code> {
    usable(bytes)?;
    let mut rules = Rules::default();
    // SAFETY: by the contract.
    unsafe {
        rules.read(game)?;
        let table = Plan::new::<S>(&rules)?.table;
        bytes.write(addressable(table.saturating_add(aligned(table_bytes)))?);
    }
    Ok(())
}

/// # Safety
/// As [`crate::plybound_solver_init`].
pub unsafe fn init<S: Kind>(
    buffer: *mut c_void,
    bytes: usize,
    game: *const Rules,
    position: *const c_void,
    options: *const Options,
    search: *mut *mut Handle,
) -> Result<(), Code> {
    usable(search)?;
    usable(buffer.cast::<u8>())?;
    require(buffer.addr().is_multiple_of(PLYBOUND_ALIGNMENT), PLYBOUND_ERROR_MISALIGNED)?;
    // SAFETY: by the contract.
    unsafe {
        let options = arguments::options(options)?;
        let place = lay_out::<S>(buffer.cast(), bytes, game, position.cast(), &options)?;
        search.write(buffer.cast());
        searches::start(place, &*buffer.cast(), position.cast(), &options)
    }
}

/// Writes all but the position and the search, unless an argument is wrong, and says where the search
/// goes. It is out of line to keep the plan off the stack while the search is built.
///
/// # Safety
/// The buffer is aligned, and has so many bytes.
#[inline(never)]
unsafe fn lay_out<S: Kind>(
    buffer: *mut u8,
    bytes: usize,
    game: *const Rules,
    position: *const u8,
    options: &Options,
) -> Result<*mut S, Code> {
    let mut rules = Rules::default();
    // SAFETY: the caller passes on what C promised.
    unsafe { rules.read(game) }?;
    S::options(Stored(&rules), options)?;
    let plan = Plan::new::<S>(&rules)?;
    let table_bytes = addressable(bytes)?.checked_sub(plan.table);
    let table_words = table_bytes.ok_or(PLYBOUND_ERROR_SHORT_BUFFER)? / size_of::<u64>();
    outside(position, rules.position_bytes, buffer.addr(), buffer.addr().saturating_add(bytes))?;

    let part = |start| buffer.wrapping_add(start);
    let memory = Memory {
        frames: part(plan.frames),
        frame_count: plan.needs.frames as u32,
        move_count: plan.needs.moves as u32,
        end: part(plan.table + table_words * size_of::<u64>()).cast(),
    };
    // SAFETY: the plan fits in the buffer, and its parts are aligned and apart.
    unsafe {
        memory.initialise::<S::Frame>();
        ptr::copy_nonoverlapping((&raw const rules).cast(), part(plan.rules), rules.size as usize);
        let (stored, records) = (Stored(part(plan.rules).cast()), plan.record_count as u32);
        let board = Board::new(stored, part(plan.position), part(plan.records), records);
        let erase = |search: *mut u8| search.cast::<S>() as *mut dyn AnySearch;
        buffer.cast::<Handle>().write(Handle { address: buffer, erase, board, memory });
        Ok(part(Handle::BYTES).cast())
    }
}

/// The parts that a search borrows. The moves come right after the frames, and then the table.
pub struct Memory {
    frames: *mut u8,
    frame_count: u32,
    move_count: u32,
    end: *mut u64,
}

impl Memory {
    /// The address of the last byte of the buffer that is used, plus one.
    pub fn end(&self) -> usize {
        self.end.addr()
    }

    fn moves<Frame>(&self) -> *mut Slot<Move> {
        const { assert!(align_of::<Slot<Move>>() <= align_of::<Frame>()) };
        self.frames.cast::<Frame>().wrapping_add(self.frame_count as usize).cast()
    }

    /// Its start, and its length in words.
    fn table<Frame>(&self) -> (*mut u64, usize) {
        let after_moves = self.moves::<Frame>().wrapping_add(self.move_count as usize);
        let words = self.end().saturating_sub(after_moves.addr()) / size_of::<u64>();
        (self.end.wrapping_sub(words), words)
    }

    /// # Safety
    /// The parts were planned for this `Frame`, and nothing else uses them.
    unsafe fn initialise<Frame: Default>(&self) {
        unsafe fn fill<T: Default>(start: *mut T, count: u32) {
            (0..count as usize).for_each(|index| unsafe { start.add(index).write(T::default()) });
        }
        let (table, words) = self.table::<Frame>();
        // SAFETY: by the contract.
        unsafe {
            fill(self.frames.cast::<Frame>(), self.frame_count);
            fill(self.moves::<Frame>(), self.move_count);
            give_values(table, words);
        }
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
        let (memory, (table, words)) = (self.0, self.0.table::<Frame>());
        // SAFETY: by the contract of `new`.
        unsafe {
            Slices::new(
                slice::from_raw_parts_mut(table, words),
                slice::from_raw_parts_mut(memory.frames.cast(), memory.frame_count as usize),
                slice::from_raw_parts_mut(memory.moves::<Frame>(), memory.move_count as usize),
            )
        }
    }
}
