//! One search, in memory from the arena, and the moves that led to its root.

use plybound::{Engine, EngineOptions, Game, Report, Searcher, Slices, Solver, SolverOptions};

use super::{
    arena::Lender,
    grid::{Chosen, Move},
    outlined::Outlined,
    refusal::Refusal,
};

/// How many of the latest moves can be taken back. One for each value of a `u8`.
const UNDOABLE: usize = 256;

type Searched = Outlined<Chosen>;
type Undo = <Chosen as Game>::Undo;
type Lent<Frame> = Slices<'static, Frame, Move>;
type AnEngine = Engine<Searched, Lent<plybound::EngineFrame<Searched>>>;
type ASolver = Solver<Searched, Lent<plybound::SolverFrame<Searched>>>;

enum Search {
    Engine(&'static mut AnEngine),
    Solver(&'static mut ASolver),
}

/// Runs the same code on either search.
macro_rules! either {
    ($any:expr, |$search:ident| $body:expr) => {
        match $any {
            Search::Engine($search) => $body,
            Search::Solver($search) => $body,
        }
    };
}

pub struct Session {
    /// A paused search holds the position where it paused, so its root is kept beside it.
    pub root: Chosen,
    pub table_bytes: usize,
    /// Whether the engine counts the positions played as its history, from its next restart.
    pub keeps_history: bool,
    search: Search,
    /// A ring, whose next free place is `next`.
    played: &'static mut [Option<(Move, Undo)>],
    next: u8,
}

impl Session {
    /// Starts the solver or the engine, whose table, frames and moves share `memory` bytes.
    pub fn open(
        root: Chosen,
        mut arena: Lender<'_>,
        memory: usize,
        solves: bool,
    ) -> Result<Self, Refusal> {
        let (search, table_bytes) = if solves {
            let options = SolverOptions::for_game(root.limits());
            let (solver, bytes) = start(root, &mut arena, memory, options)?;
            (Search::Solver(solver), bytes)
        } else {
            let (engine, bytes) = start(root, &mut arena, memory, EngineOptions::default())?;
            (Search::Engine(engine), bytes)
        };
        let played = arena.defaults(UNDOABLE)?;
        Ok(Self { root, table_bytes, keeps_history: true, search, played, next: 0 })
    }

    /// Starts again on the root. The solver takes only the budget.
    pub fn restart(&mut self, options: EngineOptions, nodes: u64) {
        let options = if self.keeps_history { options } else { options.history(0) };
        match &mut self.search {
            Search::Engine(engine) => engine.restart(options.nodes(nodes)),
            Search::Solver(solver) => {
                solver.restart(SolverOptions::for_game(self.root.limits()).nodes(nodes));
            }
        }
    }

    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        let undo = either!(&mut self.search, |search| search.play(mv));
        let played = (mv, undo.or(Err(Refusal::NotAMove))?);
        self.root.play(mv);
        if let Some(place) = self.played.get_mut(usize::from(self.next)) {
            *place = Some(played);
        }
        self.next = self.next.wrapping_add(1);
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let last = self.next.wrapping_sub(1);
        let played = self.played.get_mut(usize::from(last)).and_then(Option::take);
        let (mv, undo) = played.ok_or(Refusal::NothingToUndo)?;
        self.next = last;
        self.root = either!(&mut self.search, |search| {
            search.undo(mv, undo);
            search.game().0
        });
        Ok(())
    }

    /// Whether there is more to do.
    pub fn step(&mut self, visits: u32) -> bool {
        either!(&mut self.search, |search| search.step(visits)).is_running()
    }

    pub fn report(&self) -> Report<Move> {
        either!(&self.search, |search| search.report())
    }

    pub fn variation(&mut self, each: &mut dyn FnMut(&Chosen, Move)) {
        either!(&mut self.search, |search| search.variation(|game, mv| each(&game.0, mv)));
    }
}

/// A search, and the size of its table.
fn start<S>(
    root: Chosen,
    arena: &mut Lender<'_>,
    memory: usize,
    options: S::Options,
) -> Result<(&'static mut S, usize), Refusal>
where
    S: Searcher<Game = Searched, Storage = Lent<<S as Searcher>::Frame>> + 'static,
{
    let needs = S::needs_for(root.limits(), &options);
    let table = arena.words(needs.table_words(memory).ok_or(Refusal::MemoryTooSmall)?)?;
    let table_bytes = size_of_val(table);
    let lent = Slices::new(table, arena.defaults(needs.frames)?, arena.defaults(needs.moves)?);
    Ok((arena.place(S::new(Outlined(root), lent, options))?, table_bytes))
}
