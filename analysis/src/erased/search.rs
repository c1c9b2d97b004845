//! The searches that a question can take. A new one is a [`SearchKind`] and an arm in each function.

use plybound::{
    Engine, EngineFrame, EngineOptions, Game, Limits, Method, MonteCarlo, MonteCarloFrame,
    MonteCarloOptions, Notation, Player, PnFrame, PnOptions, PnSolver, Solver, SolverFrame,
    SolverOptions, Stability, Stats, Status, horizon, sharing::Steering,
};
use plybound_host::{Pages, Size};

use super::{
    WithHistory,
    session::{self, BorrowedHeap},
};
use crate::{Assessment, Budget, GuessRule, Observer, RankedLine, Result, Step, WindowRule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchKind {
    /// The core's choice for the game.
    Usual,
    Exact,
    Cut(GuessRule),
    Bracket {
        keep: bool,
    },
    Window {
        rule: WindowRule,
        keep: bool,
    },
    ProofNumbers,
    Scored(EngineOptions),
    Playouts(MonteCarloOptions),
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub kind: SearchKind,
    pub plain: bool,
    pub size: Size,
    /// The search's share of the budget, which stays when a crew changes the `size`.
    pub share: Size,
    /// The table gets no more, whatever the `size`.
    pub most_table_bytes: usize,
    /// How many of the moves that led to the position the search is shown.
    pub history: u16,
    /// In place of what the game needs.
    pub frames: Option<u16>,
    pub move_slots: Option<u32>,
}

impl Setup {
    pub fn new(kind: SearchKind, budget: &Budget) -> Self {
        let Budget { memory, frames, move_slots, .. } = *budget;
        Self {
            kind,
            plain: false,
            size: memory,
            share: memory,
            most_table_bytes: usize::MAX,
            history: 0,
            frames,
            move_slots,
        }
    }

    /// The memory that a search takes, if it needs so many bytes beside its table.
    pub fn size_beside(&self, needed: usize) -> Size {
        let most = self.most_table_bytes;
        match self.size {
            Size::Memory(bytes) => Size::Memory(bytes.min(most.saturating_add(needed))),
            Size::Table(bytes) => Size::Table(bytes.min(most)),
            size => size,
        }
    }
}

/// How far one search from the root may go.
#[derive(Clone, Copy)]
pub struct Limit {
    pub nodes: u64,
    pub depth: Option<u8>,
}

/// Work that is done in slices.
pub trait Stepper {
    fn step(&mut self, visits: u32) -> Status;
    /// Stops any work that goes on between steps.
    fn rest(&mut self) {}
    /// Whether its counts depend on where it pauses.
    fn minds_its_pauses(&self) -> bool {
        false
    }
    /// Fails if a file that it reads from has been written to.
    fn check_files(&self) -> Result<()> {
        Ok(())
    }
    fn stats(&self) -> Stats;
    fn bytes(&self) -> usize;
}

/// Any search of any game.
pub trait AnySearch: Stepper {
    /// Starts on the root, with the table as it is. Due before the first step and after each move.
    fn start(&mut self, limit: Limit);
    fn assessment(&self) -> Assessment;
    /// The expected line of play, as far as the table has it.
    fn variation(&mut self) -> Vec<String>;
    /// Has the search that has just started find its best `count` moves too, if it can.
    fn rank(&mut self, count: usize);
    fn ranking(&mut self) -> Vec<RankedLine>;
    fn stability(&self) -> Stability;
    /// The line in hand.
    fn open_steps(&mut self) -> Vec<Step>;
    fn steering(&mut self) -> Option<&mut dyn Steering>;
    /// Saves its checkpoint, if it has one and that is due.
    fn save(&mut self, _is_last_chance: bool, _observer: &mut dyn Observer) {}
    /// The player to move at the root.
    fn mover(&self) -> Player;
    fn is_over(&self) -> bool;
    /// Plays the move of this canonical name at the root.
    fn play(&mut self, name: &str) -> Result<()>;
    fn undo(&mut self);
}

pub fn least_memory<G: Game>(kind: SearchKind, limits: Limits) -> usize {
    match kind {
        SearchKind::Scored(options) => Engine::<G, _>::needs(limits, &options).bytes,
        SearchKind::Playouts(_) => MonteCarlo::<G, _>::needs(limits).bytes,
        SearchKind::ProofNumbers => PnSolver::<G, _>::needs(limits).bytes,
        _ => Solver::<G, _>::needs(limits).bytes,
    }
}

/// It stands apart from [`open`], so that it is compiled once for a game, and not for each view of it.
pub fn open_monte_carlo<'m, G: Notation + Clone + 'static>(
    root: &WithHistory<G>,
    options: MonteCarloOptions,
    setup: Setup,
    pages: &'m mut Pages,
) -> Result<Box<dyn AnySearch + 'm>> {
    let options = move |limit: Limit| options.nodes(limit.nodes);
    session::open::<G, MonteCarlo<G, BorrowedHeap<MonteCarloFrame<G>, G>>>(
        root,
        &|game| game,
        options,
        setup,
        pages,
    )
}

/// Any other search of `root`, as `view` shows it: whole, or stripped of its knowledge.
pub fn open<'m, G, V>(
    root: &WithHistory<G>,
    view: &dyn Fn(G) -> V,
    setup: Setup,
    pages: &'m mut Pages,
) -> Result<Box<dyn AnySearch + 'm>>
where
    G: Notation + Clone + 'static,
    V: Notation<Move = G::Move> + 'static,
{
    let limits = root.game.limits();
    match setup.kind {
        SearchKind::Scored(options) => {
            let options = move |limit| engine_options(options, limit);
            session::open::<G, Engine<V, BorrowedHeap<EngineFrame<V>, V>>>(
                root, view, options, setup, pages,
            )
        }
        SearchKind::ProofNumbers => {
            let options = |limit: Limit| PnOptions::new().nodes(limit.nodes);
            session::open::<G, PnSolver<V, BorrowedHeap<PnFrame<V>, V>>>(
                root, view, options, setup, pages,
            )
        }
        kind => {
            let options = move |limit| solver_options(kind, limits, limit);
            session::open::<G, Solver<V, BorrowedHeap<SolverFrame<V>, V>>>(
                root, view, options, setup, pages,
            )
        }
    }
}

fn engine_options(options: EngineOptions, limit: Limit) -> EngineOptions {
    limit.depth.map_or(options, |depth| options.max_depth(depth)).nodes(limit.nodes)
}

fn solver_options<G: Game>(kind: SearchKind, limits: Limits, limit: Limit) -> SolverOptions<G> {
    let cut = |guess| SolverOptions::new(Method::Cut { depth: limit.depth.unwrap_or(0), guess });
    let window = |declines| SolverOptions::new(Method::Window { declines });
    let options = match kind {
        SearchKind::Exact => SolverOptions::new(Method::Exact),
        SearchKind::Cut(GuessRule::Count) => cut(horizon::count),
        SearchKind::Cut(GuessRule::Any) => cut(horizon::any),
        SearchKind::Bracket { keep } => SolverOptions::new(Method::Bracket).keep(keep),
        SearchKind::Window { rule: WindowRule::OneSided, keep } => {
            window(horizon::one_sided).keep(keep)
        }
        SearchKind::Window { rule: WindowRule::Symmetric, keep } => {
            window(horizon::symmetric).keep(keep)
        }
        _ => SolverOptions::for_game(limits),
    };
    limit.depth.map_or(options, |depth| options.max_depth(depth)).nodes(limit.nodes)
}
