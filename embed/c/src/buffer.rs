//! How a search lies in the caller's buffer.
//!
//! ```text
//!  | handle | search | position | undo records | played | frames | moves | table: the rest |
//! ```

use core::{ffi::c_void, marker::PhantomData, slice};

use plybound::{Needs, Slices, Slot, Storage};

use crate::{
    arguments::{self, outside, require, usable},
    board::Board,
    callbacks::Move,
    handle::Handle,
    searches::{self, Kind},
    types::*,
};

/// The start of each part, in bytes from the start of the buffer.
struct Plan {
    needs: Needs,
    record_count: usize,
    search: usize,
    position: usize,
    records: usize,
    frames: usize,
    moves: usize,
    table: usize,
}

impl Plan {
    /// Fails if the parts would not fit in the address space.
    fn new<S: Kind>(rules: &Rules) -> Result<Self, Code> {
        const { assert!(align_of::<(Handle, S, S::Frame)>() <= PLYBOUND_ALIGNMENT) };
        let needs = S::needs_for(rules.limits(), &Default::default());
        // A record for each open frame, and one for a look at the moves beyond the last.
        let record_count = needs.frames + 1 + rules.take_backs;

        let mut end = aligned(size_of::<Handle>());
        let mut take = |count: usize, size: usize| {
            let start = end;
            end = start.saturating_add(aligned(count.saturating_mul(size)));
            start
        };
        let search = take(1, size_of::<S>());
        let position = take(1, rules.position_bytes as usize);
        let records = take(record_count, aligned(rules.record_bytes()));
        take(rules.take_backs, size_of::<u32>());
        let frames = take(needs.frames, size_of::<S::Frame>());
        let moves = take(needs.moves, size_of::<Slot<Move>>());
        let table = addressable(end)?;
        Ok(Self { needs, record_count, search, position, records, frames, moves, table })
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
    S::options(&rules, options)?;
    let plan = Plan::new::<S>(&rules)?;
    let table_bytes = addressable(bytes)?.checked_sub(plan.table);
    let table_words = table_bytes.ok_or(PLYBOUND_ERROR_SHORT_BUFFER)? / size_of::<u64>();
    outside(position, rules.position_bytes, buffer.addr(), buffer.addr().saturating_add(bytes))?;

    let part = |start| buffer.wrapping_add(start);
    let memory = Memory {
        frames: part(plan.frames),
        frame_count: plan.needs.frames,
        moves: part(plan.moves).cast(),
        move_count: plan.needs.moves,
        table: part(plan.table).cast(),
        table_words,
    };
    let search = part(plan.search).cast::<S>();
    // SAFETY: the plan fits in the buffer, and its parts are aligned and apart.
    unsafe {
        memory.initialise::<S::Frame>();
        let records = plan.record_count as u32;
        let board = Board::new(rules, part(plan.position), part(plan.records), records);
        buffer.cast::<Handle>().write(Handle { address: buffer.addr(), search, board, memory });
    }
    Ok(search)
}

/// The parts that a search borrows.
pub struct Memory {
    frames: *mut u8,
    frame_count: usize,
    moves: *mut Slot<Move>,
    move_count: usize,
    table: *mut u64,
    table_words: usize,
}

impl Memory {
    /// The address of the last byte of the buffer that is used, plus one.
    pub fn end(&self) -> usize {
        self.table.wrapping_add(self.table_words).addr()
    }

    /// # Safety
    /// The parts were planned for this `Frame`, and nothing else uses them.
    unsafe fn initialise<Frame: Default>(&self) {
        unsafe fn fill<T: Default>(start: *mut T, count: usize) {
            (0..count).for_each(|index| unsafe { start.add(index).write(T::default()) });
        }
        // SAFETY: by the contract.
        unsafe {
            fill(self.frames.cast::<Frame>(), self.frame_count);
            fill(self.moves, self.move_count);
            give_values(self.table, self.table_words);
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
        let memory = self.0;
        // SAFETY: by the contract of `new`.
        unsafe {
            Slices::new(
                slice::from_raw_parts_mut(memory.table, memory.table_words),
                slice::from_raw_parts_mut(memory.frames.cast(), memory.frame_count),
                slice::from_raw_parts_mut(memory.moves, memory.move_count),
            )
        }
    }
}
