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
#[doc(hidden)]
pub mod files;
mod growth;
mod guided;
mod heap;
mod hosted;
mod outlined;
mod positions;
mod retrograde;
mod room;
mod tables;
pub mod team;

pub use cpu::{accelerated, finish, step};
pub use guided::{GuidedSolver, Strategy};
pub use heap::{Heap, MemoryError, Pages, Size};
pub use hosted::{Hosted, SharedWeights, with_weights};
pub use retrograde::Retrograde;
pub use room::{cores, room_for_threads, start_threads};
pub use tables::{BuildProgress, TableBuilder, Tables, TablesError};

use plybound::{
    Engine, EngineFrame, EngineOptions, Game, Limits, MonteCarlo, MonteCarloFrame,
    MonteCarloOptions, Needs, PlayoutFrame, PnFrame, PnOptions, PnSolver, Solver, SolverFrame,
    SolverOptions, Tabletop, TabletopSearch,
    sum::{Sum, SumFrame, SumOptions, SumSolver},
};

/// A solver that owns its memory.
pub type HeapSolver<G> = Solver<G, Heap<SolverFrame<G>, <G as Game>::Move>>;
/// A proof-number search that owns its memory.
pub type HeapPnSolver<G> = PnSolver<G, Heap<PnFrame<G>, <G as Game>::Move>>;
/// A search by parts that owns its memory.
pub type HeapSumSolver<G> = SumSolver<G, Heap<SumFrame<G>, <G as Game>::Move>>;
/// An engine that owns its memory.
pub type HeapEngine<G> = Engine<G, Heap<EngineFrame<G>, <G as Game>::Move>>;
/// A Monte Carlo search that owns its memory.
pub type HeapMonteCarlo<G> = MonteCarlo<G, Heap<MonteCarloFrame<G>, <G as Game>::Move>>;
/// A search of a game with dice, cards or more players that owns its memory.
pub type HeapTabletopSearch<T> =
    TabletopSearch<T, Heap<PlayoutFrame<<T as Tabletop>::Move>, <T as Tabletop>::Move>>;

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

/// A search of `game` by its parts, in new memory of the given size.
///
/// # Errors
/// If `size` is too small for the game or too large for the machine.
pub fn sum_solver<G: Sum>(
    game: G,
    size: Size,
    options: SumOptions,
) -> Result<HeapSumSolver<G>, MemoryError> {
    let heap = heap_for(&game, size, SumSolver::<G, _>::needs)?;
    Ok(SumSolver::new(game, heap, options))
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

/// A Monte Carlo search of `game` in new memory of the given size. [`Size::Table`] is its tree and
/// all that it learns.
///
/// # Errors
/// If `size` is too small for one frame or too large for the machine.
pub fn monte_carlo<G: Game>(
    game: G,
    size: Size,
    options: MonteCarloOptions,
) -> Result<HeapMonteCarlo<G>, MemoryError> {
    let needs = MonteCarlo::<G, _>::needs;
    let heap = Heap::new(needs(size.limits_for_playouts(game.limits(), needs)), size)?;
    Ok(MonteCarlo::new(game, heap, options))
}

/// The same for the `view` of a game with dice, cards or more players.
///
/// # Errors
/// If `size` is too small for one frame or too large for the machine.
pub fn tabletop_search<T: Tabletop>(
    view: T::View,
    size: Size,
    options: MonteCarloOptions,
) -> Result<HeapTabletopSearch<T>, MemoryError> {
    let needs = TabletopSearch::<T, _>::needs;
    let heap = Heap::new(needs(size.limits_for_playouts(Limits::DEFAULT, needs)), size)?;
    Ok(TabletopSearch::new(view, heap, options))
}

fn heap_for<F: Default, G: Game>(
    game: &G,
    size: Size,
    needs: impl Fn(Limits) -> Needs,
) -> Result<Heap<F, G::Move>, MemoryError> {
    Heap::new(needs(size.limits_for(game, &needs)), size)
}

/// Every legal move, in the game's own order: none once the game is over.
#[inline(never)]
pub fn legal_moves<G: Game>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::with_capacity(32);
    if game.outcome().is_none() {
        game.moves(|mv| moves.push(mv));
    }
    moves
}
