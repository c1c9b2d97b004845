//! plybound and its bundled games as a WebAssembly module with no imports.
//!
//! The module holds one search at a time. [`open`] starts one on a game's first position, [`play`]
//! moves it on, and [`step`] does a slice of its work. [`position`] and [`report`] answer in JSON.
//! `page/core.js` is the other side of this interface.
#![no_std]

mod any_game;
mod arena;
mod grid;
mod json;
mod session;

use core::{cell::UnsafeCell, fmt};

use plybound::{
    Engine, EngineOptions, Game, Level, Solver, SolverOptions,
    games::{checkers::Checkers, connect4::Connect4, reversi::Reversi},
};

use any_game::{Any, Domineering};
use arena::Arena;
use json::Text;
use session::{Lent, Session};

/// Why a call did nothing. The exports return it as a number, and 0 for success.
#[derive(Clone, Copy)]
enum Refusal {
    NoSearch = 1,
    NoSuchGame,
    NoSuchBoard,
    NoSuchLevel,
    MemoryTooSmall,
    MemoryUnavailable,
    NoSuchMove,
}

struct State {
    arena: Arena,
    session: Option<Session>,
}

struct Global<T>(UnsafeCell<T>);

// SAFETY: the module's memory is not shared, so there is only one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    /// No export calls this within another call on the same global.
    fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: a module with no imports cannot be entered again while an export runs.
        work(unsafe { &mut *self.0.get() })
    }
}

static STATE: Global<State> = Global(UnsafeCell::new(State { arena: Arena::new(), session: None }));
/// Apart from the rest, because memory that starts as zeros takes no room in the module.
static TEXT: Global<Text> = Global(UnsafeCell::new(Text::new()));

fn code(result: Result<(), Refusal>) -> u32 {
    result.err().map_or(0, |refusal| refusal as u32)
}

/// Ends the last search and starts one in `memory` bytes: table, frames and move lists together.
///
/// `game` is 0 for Domineering on a square board of `side`, 1 for Connect Four, 2 for checkers and 3
/// for Reversi. A `level` from 1 to 10 asks the engine for a move, and 0 asks the solver for a proof.
/// `nodes` is the budget, or 0 for none. It and the seed are JavaScript's numbers, whole up to 2^53.
#[unsafe(no_mangle)]
pub extern "C" fn open(
    game: u32,
    side: u32,
    memory: usize,
    level: u32,
    seed: f64,
    nodes: f64,
) -> u32 {
    let nodes = if nodes == 0.0 { u64::MAX } else { nodes as u64 };
    code(STATE.with(|state| {
        state.session = None;
        // SAFETY: the session held everything that the arena had lent.
        let arena = unsafe { state.arena.reclaim() };
        let root = match game {
            0 => Any::Domineering(Domineering::new(side, side).or(Err(Refusal::NoSuchBoard))?),
            1 => Any::Connect4(Connect4::START),
            2 => Any::Checkers(Checkers::new()),
            3 => Any::Reversi(Reversi::START),
            _ => return Err(Refusal::NoSuchGame),
        };
        state.session = Some(if level == 0 {
            let options = SolverOptions::for_game(root.limits()).nodes(nodes);
            Session::open::<Solver<_, Lent<_>>>(root, arena, memory, options)?
        } else {
            let level = level.try_into().ok().and_then(Level::new).ok_or(Refusal::NoSuchLevel)?;
            let options = EngineOptions::default().level(level).seed(seed as u64).nodes(nodes);
            Session::open::<Engine<_, Lent<_>>>(root, arena, memory, options)?
        });
        Ok(())
    }))
}

/// Plays the move at `index` in the [`position`]'s list, and turns the search to what follows.
#[unsafe(no_mangle)]
pub extern "C" fn play(index: u32) -> u32 {
    code(STATE.with(|state| state.session.as_mut().ok_or(Refusal::NoSearch)?.play(index)))
}

/// Makes at most `visits` visits, fewer if an iteration ends. Returns whether there is more to do.
#[unsafe(no_mangle)]
pub extern "C" fn step(visits: u32) -> bool {
    STATE.with(|state| state.session.as_mut().is_some_and(|session| session.search.step(visits)))
}

/// The board and its legal moves, as JSON that ends at a zero byte; null if no search is open.
#[unsafe(no_mangle)]
pub extern "C" fn position() -> *const u8 {
    answer(json::write_position)
}

/// What the search knows so far, in the same way.
#[unsafe(no_mangle)]
pub extern "C" fn report() -> *const u8 {
    answer(json::write_report)
}

fn answer(write: fn(&mut Session, &mut Text) -> fmt::Result) -> *const u8 {
    let written = STATE.with(|state| {
        let session = state.session.as_mut()?;
        TEXT.with(|text| text.fill(|out| write(session, out)))
    });
    written.unwrap_or_default()
}

/// Nothing defines this symbol, so a panic that survives optimisation fails the link, or shows as
/// an import.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
