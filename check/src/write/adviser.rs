//! The search that follows the writer round the game, on one table, and finds the prover's moves.

use plybound::{
    Driver, Engine, EngineFrame, EngineOptions, Game, Method, Notation, Solver, SolverFrame,
    SolverOptions, Status, Verdict,
};
use plybound_host::{Heap, Pages, Size};

use crate::WriteError;

/// The visits between two chances to interrupt.
const SLICE: u32 = 20_000;
const SHORTEST_WIN: EngineOptions = EngineOptions::new(Driver::ProveWin).history(0);

/// The command's searches have this storage too, so it holds one copy of each walk.
type BorrowedHeap<'a, F, G> = Heap<F, <G as Game>::Move, &'a mut Pages>;

pub(super) enum Adviser<'a, G: Notation> {
    Solver(Box<Solver<G, BorrowedHeap<'a, SolverFrame<G>, G>>>),
    /// Where positions repeat, a move can keep a win in hand for ever. The shortest win cannot.
    ShortestWin(Box<Engine<G, BorrowedHeap<'a, EngineFrame<G>, G>>>),
}

impl<'a, G: Notation> Adviser<'a, G> {
    pub fn least_memory(game: &G) -> usize {
        let limits = game.limits();
        let engine =
            limits.is_endless().then(|| Engine::<G, _>::needs(limits, &SHORTEST_WIN).bytes);
        Solver::<G, _>::needs(limits).bytes.max(engine.unwrap_or(0))
    }

    pub fn new(
        game: G,
        verdict: Verdict,
        method: Method<G>,
        size: Size,
        pages: &'a mut Pages,
    ) -> Result<Self, WriteError> {
        let is_endless = game.limits().is_endless();
        if is_endless && verdict != Verdict::Draw {
            let options = SHORTEST_WIN;
            let heap = Heap::within(pages, Engine::<G, _>::needs(game.limits(), &options), size)?;
            return Ok(Self::ShortestWin(Box::new(Engine::new(game, heap, options))));
        }
        let method = match method {
            // Only the exact search sees for both players that a cycle is a draw.
            _ if is_endless => Method::Exact,
            // One cut may stop at a lucky guess where the bracket goes on to a proof.
            Method::Cut { .. } => Method::Bracket,
            method => method,
        };
        let options = SolverOptions::new(method).keep(true);
        let heap = Heap::within(pages, Solver::<G, _>::needs(game.limits()), size)?;
        Ok(Self::Solver(Box::new(Solver::new(game, heap, options))))
    }

    pub fn play(&mut self, mv: G::Move) -> Option<G::Undo> {
        match self {
            Self::Solver(solver) => solver.play(mv).ok(),
            Self::ShortestWin(engine) => engine.play(mv).ok(),
        }
    }

    pub fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        match self {
            Self::Solver(solver) => solver.undo(mv, undo),
            Self::ShortestWin(engine) => engine.undo(mv, undo),
        }
    }

    /// A move that gets the mover at least `needed`, or `None` if the search finds that none does.
    /// `root` is the position in hand.
    pub fn advise(
        &mut self,
        root: &G,
        needed: Verdict,
        mut keep_going: impl FnMut() -> bool,
    ) -> Result<Option<G::Move>, WriteError> {
        loop {
            let (status, verdict, mv) = self.step(needed);
            match verdict {
                Some(verdict) => return Ok(mv.filter(|_| verdict >= needed)),
                None if !status.is_running() => {
                    return Err(WriteError::Unsettled { position: root.to_string(), status });
                }
                None if !keep_going() => return Err(WriteError::Interrupted),
                None => {}
            }
        }
    }

    /// Searches for a slice. Gives a verdict as soon as it says whether the mover gets `needed`.
    fn step(&mut self, needed: Verdict) -> (Status, Option<Verdict>, Option<G::Move>) {
        match self {
            Self::Solver(solver) => {
                let status = plybound_host::step(&mut **solver, SLICE);
                let solution = solver.solution();
                // A guess from hashed keys will do, because the proof itself compares positions.
                let last_word = solution.answer.verdict().filter(|_| status == Status::Finished);
                let floor = Some(solution.certificate.bounds().lower());
                (status, last_word.or(floor.filter(|&floor| floor >= needed)), solution.best_move)
            }
            Self::ShortestWin(engine) => {
                let status = plybound_host::step(&mut **engine, SLICE);
                let choice = engine.choice();
                let verdict = choice.answer.verdict();
                let is_final = !status.is_running() || verdict == Some(Verdict::Loss);
                (status, verdict.filter(|_| is_final), choice.best_move)
            }
        }
    }
}
