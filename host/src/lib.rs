//! Runs `plybound` searches at full speed where there is an operating system.
//!
//! ```
//! use plybound::{Notation, SolverOptions, Verdict, games::domineering::Domineering};
//! use plybound_host::Size;
//!
//! let board = <Domineering>::parse("6x6").unwrap();
//! let mut solver = plybound_host::solver(board, Size::Memory(64 << 10), SolverOptions::default())?;
//! plybound_host::finish(&mut solver);
//! assert_eq!(solver.solution().answer.proved(), Some(Verdict::Win));
//! # Ok::<(), plybound_host::MemoryError>(())
//! ```

mod cpu;
mod heap;
mod lock;
mod retrograde;
mod room;
mod tables;
pub mod team;

pub use cpu::{finish, step};
pub use heap::{Heap, MemoryError, Pages, Size};
pub use lock::Lock;
pub use retrograde::Retrograde;
pub use room::room_for_threads;
pub use tables::{BuildProgress, TableBuilder, Tables, TablesError};

use plybound::{
    Engine, EngineFrame, EngineOptions, Game, Limits, Needs, PnFrame, PnOptions, PnSolver, Solver,
    SolverFrame, SolverOptions,
};

/// A solver that owns its memory.
pub type HeapSolver<G> = Solver<G, Heap<SolverFrame<G>, <G as Game>::Move>>;
/// A proof-number search that owns its memory.
pub type HeapPnSolver<G> = PnSolver<G, Heap<PnFrame<G>, <G as Game>::Move>>;
/// An engine that owns its memory.
pub type HeapEngine<G> = Engine<G, Heap<EngineFrame<G>, <G as Game>::Move>>;

/// A solver for `game` in new memory of the given size.
///
/// # Errors
/// If `size` is too small for the game or too large for the machine.
pub fn solver<G: Game>(
    game: G,
    size: Size,
    options: SolverOptions<G>,
) -> Result<HeapSolver<G>, MemoryError> {
    let heap = heap_for(&game, size, Solver::<G, _>::needs)?;
    Ok(Solver::new(game, heap, options))
}

/// A proof-number search of `game` in new memory of the given size.
///
/// # Errors
/// If `size` is too small for the game or too large for the machine.
pub fn pn_solver<G: Game>(
    game: G,
    size: Size,
    options: PnOptions,
) -> Result<HeapPnSolver<G>, MemoryError> {
    let heap = heap_for(&game, size, PnSolver::<G, _>::needs)?;
    Ok(PnSolver::new(game, heap, options))
}

/// An engine for `game` in new memory of the given size.
///
/// # Errors
/// If `size` is too small for the game or too large for the machine.
pub fn engine<G: Game>(
    game: G,
    size: Size,
    options: EngineOptions,
) -> Result<HeapEngine<G>, MemoryError> {
    let heap = heap_for(&game, size, |limits| Engine::<G, _>::needs(limits, &options))?;
    Ok(Engine::new(game, heap, options))
}

fn heap_for<F: Default, G: Game>(
    game: &G,
    size: Size,
    needs: impl Fn(Limits) -> Needs,
) -> Result<Heap<F, G::Move>, MemoryError> {
    Heap::new(needs(size.limits_for(game, &needs)), size)
}

/// Every legal move, in the game's own order: none once the game is over.
pub fn legal_moves<G: Game>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    if game.outcome().is_none() {
        game.moves(|mv| moves.push(mv));
    }
    moves
}
