//! How a search lies in the caller's buffer.
//!
//! ```text
//!  | handle | board | search | position | undo records | frames | moves | table: all the rest |
//! ```

use core::{cell::Cell, ffi::c_void, ptr, slice};

use plybound::{Needs, Slices, Slot};

use crate::{
    arguments::{input, require, usable},
    callbacks::{Board, Callbacks, Move},
    searches::{self, Lent, Search, Start},
    types::*,
};

/// A search. It lives in your buffer, which must not move or be written to while you use it.
pub struct Handle {
    /// Its own address, which tells a search from stray or moved bytes.
    address: usize,
    search: *mut dyn Search,
    board: *const Board,
    table_words: usize,
    restart: unsafe fn(*mut Handle, *const c_void, &Options) -> Result<(), Code>,
}

/// The start of each part, in bytes from the start of the buffer.
struct Plan {
    needs: Needs,
    record_bytes: usize,
    record_count: usize,
    board: usize,
    search: usize,
    position: usize,
    records: usize,
    frames: usize,
    moves: usize,
    table: usize,
}

impl Plan {
    /// Fails if the parts would not fit in the address space.
    fn new<S: Start>(rules: &Rules) -> Result<Self, Code> {
        const { assert!(align_of::<(Handle, Board, S, S::Frame)>() <= PLYBOUND_ALIGNMENT) };
        let needs = S::needs(rules.limits());
        let record = if rules.undo.is_some() { rules.undo_bytes } else { rules.position_bytes };
        let record_bytes = aligned(record as usize);
        // A record for each open frame, and one for a move at the root.
        let record_count = needs.frames + 1;

        let mut end = aligned(size_of::<Handle>());
        let mut take = |count: usize, size: usize| {
            let start = end;
            end = start.saturating_add(aligned(count.saturating_mul(size)));
            start
        };
        let plan = Self {
            needs,
            record_bytes,
            record_count,
            board: take(1, size_of::<Board>()),
            search: take(1, size_of::<S>()),
            position: take(1, rules.position_bytes as usize),
            records: take(record_count, record_bytes),
            frames: take(needs.frames, size_of::<S::Frame>()),
            moves: take(needs.moves, size_of::<Slot<Move>>()),
            table: take(0, 0),
        };
        addressable(plan.table).map(|_| plan)
    }
}

fn aligned(bytes: usize) -> usize {
    bytes.saturating_add(PLYBOUND_ALIGNMENT - 1) & !(PLYBOUND_ALIGNMENT - 1)
}

fn addressable(bytes: usize) -> Result<usize, Code> {
    require(isize::try_from(bytes).is_ok(), PLYBOUND_ERROR_RANGE).map(|()| bytes)
}

/// # Safety
/// As [`crate::plybound_solver_size`].
pub unsafe fn size<S: Start>(
    game: *const Rules,
    table_bytes: usize,
    bytes: *mut usize,
) -> Result<(), Code> {
    usable(bytes)?;
    // SAFETY: by the contract.
    unsafe {
        let rules = input(game)?;
        rules.check()?;
        bytes
            .write(addressable(Plan::new::<S>(rules)?.table.saturating_add(aligned(table_bytes)))?);
    }
    Ok(())
}

/// # Safety
/// As [`crate::plybound_solver_init`].
pub unsafe fn init<S: Start>(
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
        let options = start_arguments(position, options)?;
        lay_out::<S>(buffer, bytes, input(game)?, options)?;
        search.write(buffer.cast());
        restart::<S>(buffer.cast(), position, options)
    }
}

/// Writes the handle and the board, unless an argument is wrong. Like `lend`, it is out of line to
/// keep the plan off the stack while the search is built.
///
/// # Safety
/// The buffer is aligned, and has so many bytes.
#[inline(never)]
unsafe fn lay_out<S: Start>(
    buffer: *mut c_void,
    bytes: usize,
    rules: &Rules,
    options: &Options,
) -> Result<(), Code> {
    rules.check()?;
    S::options(options)?;
    let plan = Plan::new::<S>(rules)?;
    let table_bytes = addressable(bytes)?.checked_sub(plan.table);
    let table_words = table_bytes.ok_or(PLYBOUND_ERROR_SHORT_BUFFER)? / size_of::<u64>();

    let (handle, part) = (buffer.cast::<Handle>(), |start| buffer.wrapping_byte_add(start));
    let board = part(plan.board).cast::<Board>();
    // SAFETY: the plan fits in the buffer, and its parts are aligned and apart.
    unsafe {
        board.write(Board {
            rules: *rules,
            position: part(plan.position).cast(),
            records: part(plan.records).cast(),
            record_bytes: plan.record_bytes,
            record_count: plan.record_count,
            is_faulty: Cell::new(false),
        });
        handle.write(Handle {
            address: handle.addr(),
            search: part(plan.search).cast::<S>(),
            board,
            table_words,
            restart: restart::<S>,
        });
    }
    Ok(())
}

/// Checks the position, and gives the options or the defaults.
unsafe fn start_arguments<'a>(
    position: *const c_void,
    options: *const Options,
) -> Result<&'a Options, Code> {
    const DEFAULTS: Options = Options { size: 0, level: 0, max_depth: 0, nodes: 0, seed: 0 };
    usable(position.cast::<u8>())?;
    // SAFETY: the caller passes on what C promised.
    if options.is_null() { Ok(&DEFAULTS) } else { unsafe { input(options) } }
}

/// # Safety
/// `lay_out::<S>` wrote the handle, and `position` points to one of its game's.
#[inline(never)]
unsafe fn restart<S: Start>(
    handle: *mut Handle,
    position: *const c_void,
    options: &Options,
) -> Result<(), Code> {
    let options = S::options(options)?;
    // SAFETY: by the contract. The old search, the only other borrower of these parts, is
    // overwritten without being read.
    unsafe {
        let (board, memory) = (&*(*handle).board, lend::<S>(handle)?);
        let position_bytes = board.rules.position_bytes as usize;
        ptr::copy_nonoverlapping(position.cast(), board.position, position_bytes);
        board.is_faulty.set(false);
        (*handle).search.cast::<S>().write(S::start(Callbacks::new(board), memory, options));
    }
    Ok(())
}

/// # Safety
/// `lay_out::<S>` wrote the handle, and nothing uses what was lent before.
#[inline(never)]
unsafe fn lend<S: Start>(handle: *mut Handle) -> Result<Lent<S::Frame>, Code> {
    let part = |start| handle.wrapping_byte_add(start);
    // SAFETY: the plan is the one that `lay_out` checked.
    unsafe {
        let plan = Plan::new::<S>(&(*(*handle).board).rules)?;
        Ok(Slices::new(
            // Clearing it here would take time outside any step. The table clears what it uses.
            slice::from_raw_parts_mut(part(plan.table).cast(), (*handle).table_words),
            defaults(part(plan.frames).cast(), plan.needs.frames),
            defaults(part(plan.moves).cast(), plan.needs.moves),
        ))
    }
}

/// # Safety
/// There is room for `count` values, which nothing else uses.
unsafe fn defaults<T: Default>(start: *mut T, count: usize) -> &'static mut [T] {
    // SAFETY: by the contract.
    unsafe {
        (0..count).for_each(|index| start.add(index).write(T::default()));
        slice::from_raw_parts_mut(start, count)
    }
}

impl Handle {
    /// # Safety
    /// A pointer that is aligned and not null is into a buffer that nothing else is using.
    unsafe fn check(handle: *const Self) -> Result<(), Code> {
        usable(handle)?;
        // SAFETY: by the contract.
        require(unsafe { (*handle).address } == handle.addr(), PLYBOUND_ERROR_NOT_A_SEARCH)
    }

    /// Runs `action` on the search, unless its game has shown a fault, before or meanwhile.
    ///
    /// # Safety
    /// As [`check`](Self::check).
    pub(crate) unsafe fn with<T>(
        handle: *const Self,
        action: impl FnOnce(*mut dyn Search) -> T,
    ) -> Result<T, Code> {
        // SAFETY: by the contract, and `lay_out` wrote both pointers.
        let (board, search) = unsafe {
            Self::check(handle)?;
            (&*(*handle).board, (*handle).search)
        };
        require(!board.is_faulty.get(), PLYBOUND_ERROR_FAULTY_GAME)?;
        let result = action(search);
        require(!board.is_faulty.get(), PLYBOUND_ERROR_FAULTY_GAME).map(|()| result)
    }

    /// # Safety
    /// As [`crate::plybound_step`].
    pub(crate) unsafe fn step(handle: *mut Self, visits: u32) -> Result<Code, Code> {
        // SAFETY: by the contract.
        unsafe {
            Self::with(handle, |search| {
                let code = searches::code((*search).step(visits));
                (*(*handle).board)
                    .is_faulty
                    .update(|was| was || code == PLYBOUND_ERROR_FAULTY_GAME);
                code
            })
        }
    }

    /// # Safety
    /// As [`crate::plybound_reset`].
    pub(crate) unsafe fn reset(
        handle: *mut Self,
        position: *const c_void,
        options: *const Options,
    ) -> Result<(), Code> {
        // SAFETY: by the contract.
        unsafe {
            Self::check(handle)?;
            ((*handle).restart)(handle, position, start_arguments(position, options)?)
        }
    }
}
