//! plybound for C. The documentation of everything public here becomes `include/plybound.h`.
#![no_std]
#![allow(clippy::missing_safety_doc, reason = "the header states the rules for pointers once")]

mod arguments;
mod buffer;
mod callbacks;
mod searches;
mod types;

use core::{ffi::c_void, panic::PanicInfo};

use buffer::Handle;
use callbacks::MoveList;
use searches::{CEngine, CSolver};
use types::*;

/// Sets `*bytes` to the size of buffer in which a solver has `table_bytes` of table, which may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_solver_size(
    game: *const Rules,
    table_bytes: usize,
    bytes: *mut usize,
) -> Code {
    report(unsafe { buffer::size::<CSolver>(game, table_bytes, bytes) })
}

/// As `plybound_solver_size`, for an engine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_engine_size(
    game: *const Rules,
    table_bytes: usize,
    bytes: *mut usize,
) -> Code {
    report(unsafe { buffer::size::<CEngine>(game, table_bytes, bytes) })
}

/// Starts a solver in the `bytes` of `buffer`, and sets `*search`. It finds out whether `position`
/// is won, drawn or lost, and by which move. Whatever it does not otherwise need becomes its table.
///
/// `game`, `position` and `options` are copied, and must lie outside the buffer. `options` may be
/// null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_solver_init(
    buffer: *mut c_void,
    bytes: usize,
    game: *const Rules,
    position: *const c_void,
    options: *const Options,
    search: *mut *mut Handle,
) -> Code {
    report(unsafe { buffer::init::<CSolver>(buffer, bytes, game, position, options, search) })
}

/// As `plybound_solver_init`, for an engine. It chooses a move, looking ever deeper until it has a
/// proof or meets a limit, and has one to offer at any moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_engine_init(
    buffer: *mut c_void,
    bytes: usize,
    game: *const Rules,
    position: *const c_void,
    options: *const Options,
    search: *mut *mut Handle,
) -> Code {
    report(unsafe { buffer::init::<CEngine>(buffer, bytes, game, position, options, search) })
}

/// Visits at most `visits` positions, and returns `PLYBOUND_RUNNING` or why the search has stopped.
/// How the work is sliced changes neither the answer nor the counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_step(search: *mut Handle, visits: u32) -> Code {
    unsafe { Handle::step(search, visits) }.unwrap_or_else(|error| error)
}

/// Fills in `*findings` with what is known so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_result(search: *const Handle, findings: *mut Findings) -> Code {
    let found = unsafe { Handle::with(search, |search| (*search).findings()) };
    report(found.and_then(|found| unsafe { arguments::output(findings, found) }))
}

/// Plays either side's move and starts on the new position, with a fresh node budget and what has
/// been learned so far. After an illegal move, the search starts again on the same position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_play(search: *mut Handle, mv: u32) -> Code {
    let legal = unsafe { Handle::with(search, |search| (*search).play(mv.to_ne_bytes())) };
    report(legal.and_then(|legal| arguments::require(legal, PLYBOUND_ERROR_ILLEGAL_MOVE)))
}

/// Forgets everything, and starts the same kind of search on another position of the same game.
/// `options` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_reset(
    search: *mut Handle,
    position: *const c_void,
    options: *const Options,
) -> Code {
    report(unsafe { Handle::reset(search, position, options) })
}

/// Adds a move to the list that a callback was given. Higher priorities are searched first, and
/// equal ones in the order of adding. Does nothing if `list` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_add_move(list: *mut MoveList, mv: u32, priority: i16) {
    if let Some(MoveList(add)) = unsafe { list.as_mut() } {
        add(mv.to_ne_bytes(), priority);
    }
}

fn report(result: Result<(), Code>) -> Code {
    result.err().unwrap_or(PLYBOUND_OK)
}

/// Calls a function that does not exist, so a program links only if the library cannot panic.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    unsafe extern "C" {
        /// cbindgen:ignore
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
