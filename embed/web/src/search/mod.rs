//! One game and its searches.
//!
//! The module holds one search at a time. [`open`] starts one on a position, [`play`] and [`undo`]
//! move it about with its table kept, and [`step`] does a slice of its work.

mod arena;
mod grid;
mod json;
mod outlined;
mod refusal;
mod session;

use plybound::{Driver, EngineOptions, Game, Level, Notation};

use crate::text::{self, Global, Text, read};
use arena::Arena;
use grid::{Chosen, Move};
use refusal::Refusal;
use session::Session;

struct State {
    arena: Arena,
    session: Option<Session>,
}

static STATE: Global<State> = Global::new(State { arena: Arena::new(), session: None });

/// Ends the last search, and starts the solver or else the engine on the position in the first
/// `length` bytes of the input. The table, frames and move lists share `memory` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn open(length: usize, memory: usize, solves: u32) -> bool {
    answer(|state, _| {
        state.session = None;
        let root = read(0..length, |text| Chosen::parse(text).ok());
        let root = root.flatten().ok_or(Refusal::NotAPosition)?;
        // SAFETY: the session held everything that the arena had lent.
        let arena = unsafe { state.arena.reclaim() };
        state.session = Some(Session::open(root, arena, memory, solves != 0)?);
        Ok(())
    })
}

/// Starts again on the same position. The engine plays at a `level` from 1 to 10; at level 0 it looks
/// only for the exact margin, or in a game with none, for the exact length. The seed and the
/// budget of `nodes` are JavaScript's numbers, whole up to 2^53, and 0 for none.
#[unsafe(no_mangle)]
pub extern "C" fn restart(level: u32, seed: f64, nodes: f64) -> bool {
    with_session(|session, _| {
        let options = match level {
            0 if session.root.margin().is_some() => EngineOptions::new(Driver::Margin),
            0 => EngineOptions::new(Driver::Distance),
            _ => {
                let level = level.try_into().ok().and_then(Level::new);
                EngineOptions::default().level(level.ok_or(Refusal::NoSuchLevel)?)
            }
        };
        let nodes = if nodes == 0.0 { u64::MAX } else { nodes as u64 };
        session.restart(if seed == 0.0 { options } else { options.seed(seed as u64) }, nodes);
        Ok(())
    })
}

/// Says whether the engine avoids a return to a position played from now on while it is ahead, as
/// it does once opened. Without that, it searches each position alone.
#[unsafe(no_mangle)]
pub extern "C" fn history(keeps: u32) -> bool {
    with_session(|session, _| {
        session.keeps_history = keeps != 0;
        session.restart(EngineOptions::default(), u64::MAX);
        Ok(())
    })
}

/// Plays the move in the first `length` bytes of the input, spelt as [`position`] spells it.
#[unsafe(no_mangle)]
pub extern "C" fn play(length: usize) -> bool {
    with_session(|session, out| {
        let mv = read(0..length, |name| move_named(&session.root, name, out));
        session.play(mv.flatten().ok_or(Refusal::NotAMove)?)
    })
}

/// Takes back a move. Only the latest 256 can be.
#[unsafe(no_mangle)]
pub extern "C" fn undo() -> bool {
    with_session(|session, _| session.undo())
}

/// Makes at most `visits` visits, fewer if an iteration ends. Returns whether there is more to do.
#[unsafe(no_mangle)]
pub extern "C" fn step(visits: u32) -> bool {
    STATE.with(|state| state.session.as_mut().is_some_and(|session| session.step(visits)))
}

/// Answers with a text that is the same however the position was reached.
#[unsafe(no_mangle)]
pub extern "C" fn identity() -> bool {
    with_session(|session, out| Ok(json::write_identity(&session.root, out)?))
}

/// Answers with the board and its legal moves, as JSON.
#[unsafe(no_mangle)]
pub extern "C" fn position() -> bool {
    with_session(|session, out| Ok(json::write_position(&session.root, out)?))
}

/// Answers with what the search knows so far, as JSON, with at most `plies` moves of the line that
/// it expects. The best move is always given, and costs the least.
#[unsafe(no_mangle)]
pub extern "C" fn report(plies: usize) -> bool {
    with_session(|session, out| Ok(json::write_report(session, plies, out)?))
}

/// `Notation::read_move` would bring 12 KiB of Unicode tables with it.
fn move_named(game: &Chosen, name: &str, scratch: &mut Text) -> Option<Move> {
    let mut found = None;
    game.moves(|mv| {
        if found.is_none() && game.write_move(mv, scratch).is_ok() {
            found = (scratch.as_bytes() == name.as_bytes()).then_some(mv);
        }
        scratch.clear();
    });
    found
}

fn with_session(work: impl FnOnce(&mut Session, &mut Text) -> Result<(), Refusal>) -> bool {
    answer(|state, out| work(state.session.as_mut().ok_or(Refusal::NoSearch)?, out))
}

fn answer(work: impl FnOnce(&mut State, &mut Text) -> Result<(), Refusal>) -> bool {
    text::answer(|out| STATE.with(|state| work(state, out)).map_err(|no| out.refuse(&no.reason())))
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
