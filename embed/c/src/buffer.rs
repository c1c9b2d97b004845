//! How a search lies in the caller's buffer.
//!
//! ```text
//!  | handle | search | position | undo records | played | frames | table: the rest | moves |
//! ```
//!
//! A tabletop game keeps what it needs in the place of the undo records and the moves played.

use core::{cell::Cell, ffi::c_void};

use plybound::{Needs, Slot};

use crate::{
    arguments::{self, addressable, aligned, outside, require, usable},
    description::Description,
    handle::Handle,
    memory::Memory,
    searches::Tenant,
    types::*,
    values::Move,
};

/// The start of each part, in bytes from the start of the buffer.
struct Plan {
    search: usize,
    position: usize,
    scratch: usize,
    frames: usize,
    table: usize,
    /// The size of the whole, but for the table.
    bytes: usize,
}

impl Plan {
    /// Sizes saturate, so a plan that would not fit in the address space fits no buffer.
    fn new<S: Tenant>(game: &S::Description, frames: usize, moves: usize) -> Self {
        const { assert!(align_of::<(Handle, S, S::Frame)>() <= PLYBOUND_ALIGNMENT) };
        let mut end = aligned(size_of::<Handle>());
        let mut take = |count: usize, size: usize| {
            let start = end;
            end = start.saturating_add(aligned(count.saturating_mul(size)));
            start
        };
        let search = take(1, size_of::<S>());
        let position = take(1, game.root_bytes() as usize);
        let scratch = take(1, game.scratch_bytes(frames));
        let frames = take(frames, size_of::<S::Frame>());
        // The table goes in before the moves, once its size is known.
        let table = take(moves, size_of::<Slot<Move>>());
        Self { search, position, scratch, frames, table, bytes: end }
    }
}

/// What there is to divide in a buffer that must fit: the needs, with an undo record for each frame; and
/// the bytes that come off first, with room for padding.
#[inline(always)]
fn demands<S: Tenant>(game: &S::Description) -> (Needs, usize) {
    let record = game.scratch_bytes(1) - game.scratch_bytes(0);
    let fixed = Plan::new::<S>(game, 0, 0).bytes.saturating_add(2 * PLYBOUND_ALIGNMENT);
    (S::needs(game.limits()).beside_each_frame(record), fixed)
}

/// # Safety
/// As [`crate::plybound_solver_size`].
pub unsafe fn size<S: Tenant>(
    game: *const S::Description,
    table_bytes: usize,
    bytes: *mut usize,
) -> Result<(), Code> {
    usable(bytes)?;
    let mut rules = S::Description::default();
    // SAFETY: by the contract.
    unsafe {
        rules.read(game)?;
        let needs = S::needs(rules.limits());
        let beside = if rules.must_fit() {
            let (needs, fixed) = demands::<S>(&rules);
            fixed.saturating_add(needs.least_bytes() - needs.least_table())
        } else {
            Plan::new::<S>(&rules, needs.frames, needs.moves).bytes
        };
        let table_bytes = aligned(table_bytes.max(needs.least_table()));
        bytes.write(addressable(beside.saturating_add(table_bytes))?);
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
        let Handle { board, memory, .. } = &*buffer.cast();
        S::start(place, board, memory, position.cast(), &options)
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
    let (mut needs, fixed) = demands::<S>(&rules);
    if rules.must_fit() {
        let fewer = addressable(bytes)?.checked_sub(fixed).and_then(|left| needs.within(left));
        needs = fewer.ok_or(PLYBOUND_ERROR_SHORT_BUFFER)?;
    }
    let plan = Plan::new::<S>(&rules, needs.frames, needs.moves);
    let table_bytes = addressable(bytes)?.checked_sub(addressable(plan.bytes)?);
    let table_bytes = table_bytes.filter(|&bytes| bytes >= needs.least_table());
    // From fresh needs, of which the optimiser knows whether they are a tree's.
    let table_words =
        S::needs(rules.limits()).words_in_table(table_bytes.ok_or(PLYBOUND_ERROR_SHORT_BUFFER)?);
    let move_count = needs.move_slots(table_words);
    outside(position, rules.root_bytes(), buffer.addr(), buffer.addr().saturating_add(bytes))?;

    let part = |start| buffer.wrapping_add(start);
    let table = part(plan.table).cast::<u64>();
    let memory = Memory {
        frames: part(plan.frames),
        frame_count: needs.frames,
        moves: table.wrapping_add(table_words).cast(),
        move_count,
        ready_moves: Cell::new(0),
        table,
        table_words,
    };
    let search = part(plan.search).cast::<S>();
    // SAFETY: the plan fits in the buffer, and its parts are aligned and apart.
    unsafe {
        memory.initialise::<S::Frame>();
        let board = rules.board(part(plan.position), part(plan.scratch), needs.frames);
        buffer.cast::<Handle>().write(Handle { address: buffer.addr(), search, board, memory });
    }
    Ok(search)
}
