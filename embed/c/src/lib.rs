//! plybound for C. The documentation of everything public here becomes `include/plybound.h`.
#![cfg_attr(not(feature = "conformance"), no_std)]
#![allow(clippy::missing_safety_doc, reason = "the header states the rules for pointers once")]

mod arguments;
mod board;
mod buffer;
mod callbacks;
#[cfg(feature = "conformance")]
mod conformance;
mod description;
mod findings;
mod handle;
mod memory;
#[cfg(feature = "monte_carlo")]
mod monte_carlo;
mod ranking;
mod rules;
mod searches;
#[cfg(feature = "tabletop")]
mod tabletop;
mod types;
mod values;
mod weights;

use core::ffi::c_void;

use handle::Handle;
use plybound::Clock;
use ranking::RankingRoom;
use searches::{CEngine, CPnSolver, CSolver};
use types::*;
use values::{FeatureSet, Move, MoveList};
use weights::Learned;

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

/// As `plybound_solver_size`, for a Monte Carlo search. Its table is its tree and all that it
/// learns, and has at least 512 bytes.
#[cfg(feature = "monte_carlo")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_monte_carlo_size(
    game: *const Rules,
    table_bytes: usize,
    bytes: *mut usize,
) -> Code {
    report(unsafe { buffer::size::<monte_carlo::CMonteCarlo>(game, table_bytes, bytes) })
}

/// As `plybound_monte_carlo_size`, for a tabletop game.
#[cfg(feature = "tabletop")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_tabletop_size(
    game: *const TabletopRules,
    table_bytes: usize,
    bytes: *mut usize,
) -> Code {
    report(unsafe { buffer::size::<tabletop::CTabletop>(game, table_bytes, bytes) })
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

/// As `plybound_solver_init`, for a Monte Carlo search. It chooses a move by playing games out at
/// random, so it needs no `evaluate`, and has a move to offer at any moment. Its options are `level`,
/// `nodes`, `seed` and `max_depth`. With no level and no budget, it stops only at a proof.
///
/// It is only in a library built with the `monte_carlo` feature.
#[cfg(feature = "monte_carlo")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_monte_carlo_init(
    buffer: *mut c_void,
    bytes: usize,
    game: *const Rules,
    position: *const c_void,
    options: *const Options,
    search: *mut *mut Handle,
) -> Code {
    use monte_carlo::CMonteCarlo;
    report(unsafe { buffer::init::<CMonteCarlo>(buffer, bytes, game, position, options, search) })
}

/// As `plybound_monte_carlo_init`, for a tabletop game, of which it is given only the `view` of the
/// player to move. It proves nothing, so with no level and no budget it never stops.
/// `plybound_next_view` takes the place of `plybound_play`, and `plybound_reset` takes a view.
///
/// It is only in a library built with the `tabletop` feature.
#[cfg(feature = "tabletop")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_tabletop_init(
    buffer: *mut c_void,
    bytes: usize,
    game: *const TabletopRules,
    view: *const c_void,
    options: *const Options,
    search: *mut *mut Handle,
) -> Code {
    use tabletop::CTabletop;
    report(unsafe { buffer::init::<CTabletop>(buffer, bytes, game, view, options, search) })
}

/// Starts the search of a tabletop game on another `view`, which must lie outside the buffer, with
/// a fresh budget. It keeps what it has learned only if the same player is to move.
#[cfg(feature = "tabletop")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_next_view(search: *mut Handle, view: *const c_void) -> Code {
    report(unsafe { Handle::of(search).and_then(|search| search.next_view(view.cast())) })
}

/// A number from 0 to `bound - 1`, each as likely. It is 0 if `bound` is 0 or `random` is null.
#[cfg(feature = "tabletop")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_random_below(random: *mut Dice, bound: u32) -> u32 {
    unsafe { tabletop::game::generator(random) }.map_or(0, |random| random.below(bound))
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
    report(found.and_then(|found| unsafe { arguments::output(findings, &found) }))
}

/// Writes the line of play that the search expects to `moves`, as far as `capacity` goes, and sets
/// `*count`. The line starts with the best move. Only an engine and the Monte Carlo search of a
/// `plybound_game` have more, which they read from their tables at any pause.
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

/// Copies the root position of an engine, or of a `plybound_game`'s Monte Carlo search, to
/// `position` at any pause, to be drawn or saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_position(search: *mut Handle, position: *mut c_void) -> Code {
    report(unsafe { Handle::of(search).and_then(|search| search.copy_root(position.cast())) })
}

/// Sets `ranking` up to hold the best `count` moves of the next search: from 1 to
/// `PLYBOUND_MOST_RANKED`. Do so again for each search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_ranking_init(ranking: *mut RankingRoom, count: usize) -> Code {
    report(unsafe { ranking::init(ranking, count) })
}

/// As `plybound_step`, for an engine or a Monte Carlo search, which also fills in `ranking` within
/// the same budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_step_ranked(
    search: *mut Handle,
    ranking: *mut RankingRoom,
    visits: u32,
) -> Code {
    let step = || unsafe {
        let search = Handle::of(search)?;
        (*ranking::of(ranking)?).follow(search, visits)
    };
    step().unwrap_or_else(|error| error)
}

/// Fills in `*findings` for the move at `place` in a ranking, where 0 is the best: `best_move`,
/// `score`, the verdict, and either `depth` and the margin or `playouts` and `reward`. A place with no
/// move is `PLYBOUND_ERROR_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_ranked_move(
    ranking: *const RankingRoom,
    place: usize,
    findings: *mut Findings,
) -> Code {
    report(unsafe {
        ranking::of(ranking).and_then(|ranking| {
            arguments::output(findings, &(*ranking).findings(place).ok_or(PLYBOUND_ERROR_RANGE)?)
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
/// engine keeps its table and the game's history, whatever its new budget, level and seed. A Monte
/// Carlo search keeps its tree unless the level is lower.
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

/// Lists one feature. One beyond those that the game has declared is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_add_feature(set: *mut FeatureSet, feature: u32) {
    if let Some(FeatureSet(features)) = unsafe { set.as_mut() } {
        features.add(feature);
    }
}

/// Lists `first + n` for each bit `n` of `bits` that is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_add_features(set: *mut FeatureSet, first: u32, bits: u64) {
    if let Some(FeatureSet(features)) = unsafe { set.as_mut() } {
        features.add_bits(first, bits);
    }
}

/// Sets `*bytes` to the size of buffer that the weights in `file` need. The game has `features`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_weights_size(
    game: *const Rules,
    file: *const c_void,
    file_bytes: usize,
    bytes: *mut usize,
) -> Code {
    report(unsafe { weights::size(game, (file, file_bytes), bytes) })
}

/// Loads the `file` that `train` wrote, which needs no alignment and can stay in flash. It must last
/// as long as the weights do. `start` is the position that they were trained from: one game is played
/// from a copy of it, to check that they are for these rules and features. An error may leave the
/// buffer changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_weights_init(
    buffer: *mut c_void,
    bytes: usize,
    game: *const Rules,
    start: *const c_void,
    file: *const c_void,
    file_bytes: usize,
    weights: *mut *mut Learned,
) -> Code {
    let (buffer, file) = ((buffer.cast(), bytes), (file, file_bytes));
    report(unsafe { weights::init(buffer, game, start.cast(), file, weights) })
}

/// What the weights make of a position, for the game's `evaluate` to return. It is 0 if they were not
/// loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_evaluate(weights: *mut Learned, position: *const c_void) -> i32 {
    unsafe { weights::evaluate(weights, position.cast()) }.unwrap_or(0)
}

/// The `decisive_lead` of a game that these weights evaluate. It is 0 if they were not loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_decisive_lead(weights: *const Learned) -> usize {
    unsafe { weights::decisive_lead(weights) }.map_or(0, usize::from)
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

/// As `plybound_check`, for a tabletop game. It plays random games from `position`, which is not a
/// view, and tests `view`, `deal` and the rest in `positions` of their positions, or 10,000 if that
/// is 0. It cannot know what your rules keep secret, so a view that shows too much will pass.
#[cfg(all(feature = "conformance", feature = "tabletop"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn plybound_check_tabletop(
    game: *const TabletopRules,
    position: *const c_void,
    positions: usize,
    message: *mut core::ffi::c_char,
    message_bytes: usize,
) -> Code {
    use tabletop::conformance::check;
    report(unsafe { check(game, position, positions, message.cast(), message_bytes) })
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
