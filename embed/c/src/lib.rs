//! plybound for C. The documentation of everything public here becomes `include/plybound.h`.
#![cfg_attr(not(feature = "conformance"), no_std)]
#![allow(clippy::missing_safety_doc, reason = "the header states the rules for pointers once")]

mod arguments;
mod board;
mod buffer;
mod callbacks;
#[cfg(feature = "conformance")]
mod conformance;
mod findings;
mod handle;
mod ranking;
mod rules;
mod searches;
mod types;

use core::ffi::c_void;

use callbacks::{Move, MoveList};
use handle::Handle;
use plybound::Clock;
use ranking::RankingRoom;
use searches::{CEngine, CPnSolver, CSolver};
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

/// As `plybound_solver_size`, for a proof-number search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_pn_size(
    game: *const Rules,
    table_bytes: usize,
    bytes: *mut usize,
) -> Code {
    report(unsafe { buffer::size::<CPnSolver>(game, table_bytes, bytes) })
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

/// As `plybound_solver_init`, for a proof-number search. It works on the line that leaves the least
/// to prove, which suits wins by force in games too large to solve. Its only option is `nodes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_pn_init(
    buffer: *mut c_void,
    bytes: usize,
    game: *const Rules,
    position: *const c_void,
    options: *const Options,
    search: *mut *mut Handle,
) -> Code {
    report(unsafe { buffer::init::<CPnSolver>(buffer, bytes, game, position, options, search) })
}

/// Visits at most `visits` positions, and returns `PLYBOUND_RUNNING` or why the search has stopped.
/// How the work is sliced changes neither the answer nor the counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_step(search: *mut Handle, visits: u32) -> Code {
    let status = unsafe { Handle::of(search) }.and_then(|search| search.step(visits));
    status.unwrap_or_else(|error| error)
}

/// Fills in `*findings` with what is known so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_result(search: *const Handle, findings: *mut Findings) -> Code {
    let found = unsafe { Handle::of(search) }.and_then(Handle::findings);
    report(found.and_then(|found| unsafe { arguments::output(findings, found) }))
}

/// Writes the line of play that the search expects to `moves`, as far as `capacity` goes, and sets
/// `*count`. The line starts with the best move. Only an engine has more, which it reads from
/// its table at any pause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_variation(
    search: *mut Handle,
    moves: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> Code {
    let checked = arguments::usable(moves).and(arguments::usable(count));
    report(checked.and(unsafe { Handle::of(search) }).and_then(|search| {
        let mut written = 0;
        search.variation(&mut |mv| {
            if written < capacity {
                unsafe { moves.add(written).write(mv.into()) };
                written += 1;
            }
        })?;
        unsafe { count.write(written) };
        Ok(())
    }))
}

/// Copies an engine's root position to `position`, at any pause, to be drawn or saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_position(search: *mut Handle, position: *mut c_void) -> Code {
    report(unsafe { Handle::of(search).and_then(|search| search.copy_root(position.cast())) })
}

/// Sets `ranking` up to hold the best `count` moves of an engine's next search: from 1 to
/// `PLYBOUND_MOST_RANKED`. Do so again for each search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_ranking_init(ranking: *mut RankingRoom, count: usize) -> Code {
    report(unsafe { ranking::init(ranking, count) })
}

/// As `plybound_step`, for an engine, which also fills in `ranking` within the same budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_step_ranked(
    search: *mut Handle,
    ranking: *mut RankingRoom,
    visits: u32,
) -> Code {
    let step = || unsafe {
        let (search, ranking) = (Handle::of(search)?, &mut *ranking::of(ranking)?);
        search.with_engine(|engine| engine.step(visits))?;
        search.with_engine(|engine| ranking.follow(engine))?;
        search.step(0)
    };
    step().unwrap_or_else(|error| error)
}

/// Fills in `*findings` for the move at `place` in a ranking, where 0 is the best: `best_move`,
/// `score`, `depth`, the verdict and the margin. A place with no move is `PLYBOUND_ERROR_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_ranked_move(
    ranking: *const RankingRoom,
    place: usize,
    findings: *mut Findings,
) -> Code {
    report(unsafe {
        ranking::of(ranking).and_then(|ranking| {
            let ranked = (*ranking).moves().nth(place).ok_or(PLYBOUND_ERROR_RANGE)?;
            arguments::output(findings, ranked.into())
        })
    })
}

/// How long to think in all on this move, with so much time `left` for the game and an `increment`
/// for each move, in any unit. Ask again after each step, with the findings' `stability`.
#[unsafe(no_mangle)]
pub extern "C" fn plybound_thinking_time(left: u32, increment: u32, stability: Stability) -> u32 {
    Clock::new(left, increment).thinking_time(findings::stability(stability))
}

/// Plays either side's move and starts on the new position, with a fresh node budget and what has
/// been learned so far. After an illegal move, the search starts again on the same position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_play(search: *mut Handle, mv: u32) -> Code {
    report(unsafe { Handle::of(search) }.and_then(|search| search.play(mv.into())))
}

/// Takes back the last `plybound_play`, and starts on that position in the same way. The game's
/// `take_backs` says how far back this can go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_undo(search: *mut Handle) -> Code {
    report(unsafe { Handle::of(search) }.and_then(Handle::undo))
}

/// Starts again on the same position with other options, which may be null for the defaults. An
/// engine keeps its table and the game's history, whatever its new budget, level and seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_restart(search: *mut Handle, options: *const Options) -> Code {
    report(unsafe {
        Handle::of(search).and_then(|search| search.restart(&arguments::options(options)?))
    })
}

/// Forgets everything, and starts the same kind of search on another position of the same game.
/// `position` must lie outside the buffer, unless it is the search's own copy that callbacks are
/// given. `options` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_reset(
    search: *mut Handle,
    position: *const c_void,
    options: *const Options,
) -> Code {
    report(unsafe { Handle::of(search).and_then(|search| search.reset(position, options)) })
}

/// Adds a move to the list that a callback was given. Higher priorities are searched first, and
/// equal ones in the order of adding, until the search learns better. Does nothing if `list` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_add_move(list: *mut MoveList, mv: u32, priority: i16) {
    if let Some(MoveList(add)) = unsafe { list.as_mut() } {
        add(Move::from(mv), priority);
    }
}

/// Tests a game against brute force, from `position` on: its keys, `undo`, bounds, limits and the rest.
/// Returns `PLYBOUND_ERROR_FAULTY_GAME` if it finds a fault. `message` then says what is wrong and
/// after which moves, and otherwise how much was tested. It is cut to `message_bytes`, the closing
/// zero included, and may be null if that is 0.
///
/// A game of up to `positions` positions, or 100,000 if that is 0, is tested whole. A larger one is
/// sampled, which can miss a fault, so test a small board too.
///
/// This is for a desktop. It allocates, and is only in a library built with the `conformance` feature.
#[cfg(feature = "conformance")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_check(
    game: *const Rules,
    position: *const c_void,
    positions: usize,
    message: *mut core::ffi::c_char,
    message_bytes: usize,
) -> Code {
    report(unsafe { conformance::check(game, position, positions, message.cast(), message_bytes) })
}

fn report(result: Result<(), Code>) -> Code {
    result.err().unwrap_or(PLYBOUND_OK)
}

/// Calls a function that does not exist, so a program links only if the library cannot panic.
#[cfg(not(feature = "conformance"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        /// cbindgen:ignore
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
