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
const MARGIN: EngineOptions = EngineOptions::new(Driver::Margin).history(0);

/// The command's searches have this storage too, so it holds one copy of each walk.
type BorrowedHeap<'a, F, G> = Heap<F, <G as Game>::Move, &'a mut Pages>;

pub(super) enum Adviser<'a, G: Notation> {
    Solver(Box<Solver<G, BorrowedHeap<'a, SolverFrame<G>, G>>>),
    /// Where positions repeat, a move can keep a win in hand for ever. The shortest win cannot.
    ShortestWin(Box<Engine<G, BorrowedHeap<'a, EngineFrame<G>, G>>>),
    Margin(Box<Engine<G, BorrowedHeap<'a, EngineFrame<G>, G>>>),
}

impl<'a, G: Notation> Adviser<'a, G> {
    pub fn least_memory(game: &G) -> usize {
        let limits = game.limits();
        let needs_engine = limits.is_endless() || game.margin().is_some();
        let engine = needs_engine.then(|| Engine::<G, _>::needs(limits, &SHORTEST_WIN).bytes);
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

    pub fn for_margins(game: G, size: Size, pages: &'a mut Pages) -> Result<Self, WriteError> {
        let heap = Heap::within(pages, Engine::<G, _>::needs(game.limits(), &MARGIN), size)?;
        Ok(Self::Margin(Box::new(Engine::new(game, heap, MARGIN))))
    }

    pub fn play(&mut self, mv: G::Move) -> Option<G::Undo> {
        match self {
            Self::Solver(solver) => solver.play(mv).ok(),
            Self::ShortestWin(engine) | Self::Margin(engine) => engine.play(mv).ok(),
        }
    }

    pub fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        match self {
            Self::Solver(solver) => solver.undo(mv, undo),
            Self::ShortestWin(engine) | Self::Margin(engine) => engine.undo(mv, undo),
        }
    }

    /// A move that gets the mover at least `needed`, or `None` if the search finds that none does.
    /// That is a margin, or a verdict as a number. `root` is the position in hand.
    pub fn advise(
        &mut self,
        root: &G,
        needed: i32,
        mut keep_going: impl FnMut() -> bool,
    ) -> Result<Option<G::Move>, WriteError> {
        if let Self::Margin(engine) = self {
            engine.aim_at(needed);
        }
        loop {
            let (status, gets_it, mv) = self.step(needed);
            match gets_it {
                Some(gets_it) => return Ok(mv.filter(|_| gets_it)),
                None if !status.is_running() => {
                    return Err(WriteError::Unsettled { position: root.to_string(), status });
                }
                None if !keep_going() => return Err(WriteError::Interrupted),
                None => {}
            }
        }
    }

    /// Searches for a slice. Says whether the mover gets `needed` as soon as that is known.
    fn step(&mut self, needed: i32) -> (Status, Option<bool>, Option<G::Move>) {
        let is_enough = |verdict: Verdict| verdict as i32 >= needed;
        match self {
            Self::Solver(solver) => {
                let status = plybound_host::step(&mut **solver, SLICE);
                let solution = solver.solution();
                // A guess from hashed keys will do, because the proof itself compares positions.
                let last_word = solution.answer.verdict().filter(|_| status == Status::Finished);
                let floor = Some(solution.certificate.bounds().lower());
                (
                    status,
                    last_word.or(floor.filter(|&floor| is_enough(floor))).map(is_enough),
                    solution.best_move,
                )
            }
            Self::ShortestWin(engine) => {
                let status = plybound_host::step(&mut **engine, SLICE);
                let choice = engine.choice();
                let verdict = choice.answer.verdict();
                let is_final = !status.is_running() || verdict == Some(Verdict::Loss);
                (status, verdict.filter(|_| is_final).map(is_enough), choice.best_move)
            }
            Self::Margin(engine) => {
                let status = plybound_host::step(&mut **engine, SLICE);
                let choice = engine.choice();
                let gets_it = choice.margin.lower() >= Some(needed);
                (
                    status,
                    (gets_it || !choice.margin.contains(needed)).then_some(gets_it),
                    choice.best_move,
                )
            }
        }
    }
}
