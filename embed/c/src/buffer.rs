//! How a search lies in the caller's buffer.
//!
//! ```text
//!  | handle | search | position | undo records | played | frames | table: the rest | moves |
//! ```
//!
//! A tabletop game keeps what it needs in the place of the undo records and the moves played.

use core::{ffi::c_void, marker::PhantomData, slice};

use plybound::{Limits, Needs, Slices, Slot, Storage};

use crate::{
    arguments::{self, Versioned, outside, require, usable},
    board::Board,
    callbacks::Move,
    handle::Handle,
    searches::AnySearch,
    types::*,
};

/// A game as C describes it.
pub trait Description: Versioned {
    fn check(&self) -> Result<(), Code>;
    fn limits(&self) -> Limits;
    /// The size of what C hands over to be searched.
    fn root_bytes(&self) -> u32;
    /// What it keeps beside that, for a search with so many frames.
    fn scratch_bytes(&self, frames: usize) -> usize;
    /// # Safety
    /// The pointers are aligned, and to as many bytes as it has asked for, which nothing else uses.
    unsafe fn board(&self, root: *mut u8, scratch: *mut u8, frames: usize) -> Board;

    /// Becomes a copy of the caller's game, if that makes sense.
    ///
    /// # Safety
    /// As [`arguments::input`].
    unsafe fn read(&mut self, game: *const Self) -> Result<(), Code> {
        // SAFETY: by the contract.
        unsafe { arguments::input(game, self) }?;
        self.check()
    }
}

/// A search that can lie in a buffer.
pub trait Tenant: AnySearch + Sized + 'static {
    type Description: Description;
    type Frame: Default;
    /// If its table is a tree, the bytes without which it cannot work; else 0.
    const LEAST_TABLE: usize;

    fn needs(limits: Limits) -> Needs;
    fn check_options(game: &Self::Description, options: &Options) -> Result<(), Code>;
    /// Writes a new search over whatever is at `place`, unless the options are wrong.
    ///
    /// # Safety
    /// The handle was laid out for this search at `place`, and `root` is as [`Board::set_up`] asks.
    unsafe fn start(
        place: *mut Self,
        handle: &'static Handle,
        root: *const u8,
        options: &Options,
    ) -> Result<(), Code>;
}

/// The start of each part, in bytes from the start of the buffer.
struct Plan {
    needs: Needs,
    search: usize,
    position: usize,
    scratch: usize,
    frames: usize,
    table: usize,
    /// The size of the whole, but for the table.
    bytes: usize,
}

impl Plan {
    /// Fails if the parts would not fit in the address space.
    fn new<S: Tenant>(game: &S::Description) -> Result<Self, Code> {
        const { assert!(align_of::<(Handle, S, S::Frame)>() <= PLYBOUND_ALIGNMENT) };
        let needs = S::needs(game.limits());

        let mut end = aligned(size_of::<Handle>());
        let mut take = |count: usize, size: usize| {
            let start = end;
            end = start.saturating_add(aligned(count.saturating_mul(size)));
            start
        };
        let search = take(1, size_of::<S>());
        let position = take(1, game.root_bytes() as usize);
        let scratch = take(1, game.scratch_bytes(needs.frames));
        let frames = take(needs.frames, size_of::<S::Frame>());
        // The table goes in before the moves, once its size is known.
        let table = take(needs.moves, size_of::<Slot<Move>>());
        let bytes = addressable(end)?;
        Ok(Self { needs, search, position, scratch, frames, table, bytes })
    }
}

pub const fn aligned(bytes: usize) -> usize {
    bytes.saturating_add(PLYBOUND_ALIGNMENT - 1) & !(PLYBOUND_ALIGNMENT - 1)
}

pub fn addressable(bytes: usize) -> Result<usize, Code> {
    require(isize::try_from(bytes).is_ok(), PLYBOUND_ERROR_RANGE).map(|()| bytes)
}

/// # Safety
/// As [`crate::plybound_solver_size`].
pub unsafe fn size<S: Tenant>(
    game: *const S::Description,
    table_bytes: usize,
    bytes: *mut usize,
) -> Result<(), Code> {
    usable(bytes)?;
    let (mut rules, table_bytes) = (S::Description::default(), table_bytes.max(S::LEAST_TABLE));
    // SAFETY: by the contract.
    unsafe {
        rules.read(game)?;
        let beside = Plan::new::<S>(&rules)?.bytes;
        bytes.write(addressable(beside.saturating_add(aligned(table_bytes)))?);
    }
    Ok(())
}

/// # Safety
/// As [`crate::plybound_solver_init`].
pub unsafe fn init<S: Tenant>(
    buffer: *mut c_void,
    bytes: usize,
    game: *const S::Description,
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
        S::start(place, &*buffer.cast(), position.cast(), &options)
    }
}

/// Writes all but the position and the search, unless an argument is wrong, and says where the search
/// goes. It is out of line to keep the plan off the stack while the search is built.
///
/// # Safety
/// The buffer is aligned, and has so many bytes.
#[inline(never)]
unsafe fn lay_out<S: Tenant>(
    buffer: *mut u8,
    bytes: usize,
    game: *const S::Description,
    position: *const u8,
    options: &Options,
) -> Result<*mut S, Code> {
    let mut rules = S::Description::default();
    // SAFETY: the caller passes on what C promised.
    unsafe { rules.read(game) }?;
    S::check_options(&rules, options)?;
    let plan = Plan::new::<S>(&rules)?;
    let table_bytes = addressable(bytes)?.checked_sub(plan.bytes);
    let table_bytes = table_bytes.ok_or(PLYBOUND_ERROR_SHORT_BUFFER)?;
    require(table_bytes >= S::LEAST_TABLE, PLYBOUND_ERROR_SHORT_BUFFER)?;
    // Only a tree shares its bytes with move slots, and the others are spared the code for that.
    let (table_words, move_count) = if S::LEAST_TABLE > 0 {
        let needs = S::needs(rules.limits());
        let words = needs.words_in_table(table_bytes);
        (words, needs.move_slots(words))
    } else {
        (table_bytes / size_of::<u64>(), plan.needs.moves)
    };
    outside(position, rules.root_bytes(), buffer.addr(), buffer.addr().saturating_add(bytes))?;

    let part = |start| buffer.wrapping_add(start);
    let table = part(plan.table).cast::<u64>();
    let memory = Memory {
        frames: part(plan.frames),
        frame_count: plan.needs.frames,
        moves: table.wrapping_add(table_words).cast(),
        move_count,
        table,
        table_words,
    };
    let search = part(plan.search).cast::<S>();
    // SAFETY: the plan fits in the buffer, and its parts are aligned and apart.
    unsafe {
        memory.initialise::<S::Frame>();
        let board = rules.board(part(plan.position), part(plan.scratch), plan.needs.frames);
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
        self.moves.wrapping_add(self.move_count).addr()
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
