//! Runs the core's searches, one after another in the same memory.

use plybound::{
    Choice, Engine, EngineOptions, Game, Method, Solution, Solver, SolverOptions, Status, Verdict,
};
use plybound_host::{Heap, Pages, Size};

use crate::Error;

/// The memory that studies work in. Every search starts with an empty table, and learns no move
/// order, so that what a study counts is the method alone.
#[derive(Debug)]
pub struct Lab {
    pages: Pages,
    pub(crate) size: Size,
    pub(crate) room: usize,
}

impl Default for Lab {
    /// 64 MiB for each search, and 1 GiB for a board's positions.
    fn default() -> Self {
        Self::new(Size::Memory(64 << 20), 1 << 30)
    }
}

impl Lab {
    /// Gives each search `size`, and refuses a board whose positions need over `room` bytes.
    pub fn new(size: Size, room: usize) -> Self {
        Self { pages: Pages::default(), size, room }
    }

    /// Runs a [`Solver`] until it stops.
    ///
    /// # Errors
    /// If the memory is too small or too large, or the game is faulty.
    pub fn solve<G: Game + Clone>(
        &mut self,
        game: &G,
        options: SolverOptions<G>,
    ) -> Result<Solution<G::Move>, Error> {
        self.solve_in(self.size, game, options)
    }

    /// Runs an [`Engine`] until it stops.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn choose<G: Game + Clone>(
        &mut self,
        game: &G,
        options: EngineOptions,
    ) -> Result<Choice<G::Move>, Error> {
        let needs = Engine::<G, _>::needs(game.limits(), &options);
        let heap = Heap::within(&mut self.pages, needs, self.size)?;
        let mut engine = Engine::new(game.clone(), heap, options.learning(false));
        reject_fault(plybound_host::finish(&mut engine))?;
        Ok(engine.choice())
    }

    pub(crate) fn solve_in<G: Game + Clone>(
        &mut self,
        size: Size,
        game: &G,
        options: SolverOptions<G>,
    ) -> Result<Solution<G::Move>, Error> {
        let heap = Heap::within(&mut self.pages, Solver::<G, _>::needs(game.limits()), size)?;
        let mut solver = Solver::new(game.clone(), heap, options.learning(false));
        reject_fault(plybound_host::finish(&mut solver))?;
        Ok(solver.solution())
    }

    /// Runs `method` with no budget, for the verdict that it must then have.
    pub(crate) fn judge<G: Game + Clone>(
        &mut self,
        game: &G,
        method: Method<G>,
    ) -> Result<(Verdict, Solution<G::Move>), Error> {
        let solution = self.solve(game, SolverOptions::new(method))?;
        Ok((solution.answer.verdict().ok_or(Error::Stopped(solution.status))?, solution))
    }
}

fn reject_fault(status: Status) -> Result<(), Error> {
    if status == Status::NoMoves { Err(Error::Stopped(status)) } else { Ok(()) }
}
