//! The solver and the engine behind one trait.

use plybound::{
    Answer, Certificate, Engine, EngineFrame, EngineOptions, Game, Method, Notation, Score, Solver,
    SolverFrame, SolverOptions, Stats, Status, horizon,
};
use plybound_host::{Heap, Pages, Size};

use super::{Position, move_named, name_of};
use crate::{
    args::{Guess, Window},
    error::{Error, Result},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Exact,
    Cut(Guess),
    Bracket { keep: bool },
    Window { rule: Window, keep: bool },
    Scored(EngineOptions),
}

#[derive(Clone, Copy)]
pub struct Setup {
    pub kind: Kind,
    pub plain: bool,
    pub size: Size,
}

/// How far one search from the root may go.
#[derive(Clone, Copy)]
pub struct Limit {
    pub nodes: u64,
    pub depth: Option<u8>,
}

/// What a search knows of its root.
#[derive(Clone)]
pub struct Findings {
    pub answer: Answer,
    pub best_move: Option<String>,
    pub plies: Option<u16>,
    pub depth: Option<u16>,
    pub score: Option<Score>,
    pub certificate: Certificate,
}

impl Findings {
    pub fn of(answer: Answer) -> Self {
        let certificate = Certificate::default();
        Self { answer, best_move: None, plies: None, depth: None, score: None, certificate }
    }

    pub fn is_proved(&self) -> bool {
        self.answer.proved().is_some()
    }
}

/// Work that is done in slices.
pub trait Stepper {
    fn step(&mut self, visits: u32) -> Status;
    fn stats(&self) -> Stats;
}

pub trait Searcher: Stepper {
    /// Starts on the root, with the table as it is. Due before the first step and after each move.
    fn start(&mut self, limit: Limit);
    fn findings(&self) -> Findings;
    /// The expected line of play, as far as the table has it.
    fn variation(&mut self) -> Vec<String>;
    fn root(&self) -> &dyn Position;
    fn play(&mut self, mv: &str) -> Result<()>;
    fn undo(&mut self);
    fn bytes(&self) -> usize;
}

/// A search of `root` as `view` shows it: whole, or stripped of its knowledge.
pub fn open<'m, G, V>(
    root: &G,
    view: fn(G) -> V,
    setup: Setup,
    pages: &'m mut Pages,
) -> Result<Box<dyn Searcher + 'm>>
where
    G: Notation + Clone + 'static,
    V: Notation<Move = G::Move> + 'static,
{
    let (root, game) = (root.clone(), view(root.clone()));
    let (kind, played) = (setup.kind, Vec::new());
    Ok(if let Kind::Scored(options) = kind {
        let heap = Heap::within(pages, Engine::<V, _>::needs(game.limits(), &options), setup.size)?;
        let bytes = heap.bytes();
        Box::new(Session { core: Engine::new(game, heap, options), kind, root, played, bytes })
    } else {
        let heap = Heap::within(pages, Solver::<V, _>::needs(game.limits()), setup.size)?;
        let bytes = heap.bytes();
        let core = Solver::new(game, heap, SolverOptions::default());
        Box::new(Session { core, kind, root, played, bytes })
    })
}

struct Session<G: Game, C, U> {
    core: C,
    kind: Kind,
    /// A paused search is somewhere down a line, and moves are named from the root.
    root: G,
    played: Vec<(G, G::Move, U)>,
    bytes: usize,
}

impl<G: Game, C: Core<G::Move, Undo = U>, U> Stepper for Session<G, C, U> {
    fn step(&mut self, visits: u32) -> Status {
        self.core.step(visits)
    }

    fn stats(&self) -> Stats {
        self.core.stats()
    }
}

impl<G: Notation + Clone + 'static, C: Core<G::Move, Undo = U>, U> Searcher for Session<G, C, U> {
    fn start(&mut self, limit: Limit) {
        self.core.start(self.kind, limit);
    }

    fn findings(&self) -> Findings {
        let (findings, mv) = self.core.findings();
        Findings { best_move: mv.map(|mv| name_of(&self.root, mv)), ..findings }
    }

    fn variation(&mut self) -> Vec<String> {
        self.core.variation()
    }

    fn root(&self) -> &dyn Position {
        &self.root
    }

    fn play(&mut self, name: &str) -> Result<()> {
        let illegal = || Error::new(format_args!("{name} is not a legal move"));
        let mv = move_named(&self.root, name).ok_or_else(illegal)?;
        let undo = self.core.play(mv).ok_or_else(illegal)?;
        self.played.push((self.root.clone(), mv, undo));
        self.root.play(mv);
        Ok(())
    }

    fn undo(&mut self) {
        if let Some((before, mv, undo)) = self.played.pop() {
            self.core.undo(mv, undo);
            self.root = before;
        }
    }

    fn bytes(&self) -> usize {
        self.bytes
    }
}

/// What differs between the solver and the engine.
trait Core<M> {
    type Undo;

    fn step(&mut self, visits: u32) -> Status;
    fn stats(&self) -> Stats;
    fn start(&mut self, kind: Kind, limit: Limit);
    fn findings(&self) -> (Findings, Option<M>);
    fn play(&mut self, mv: M) -> Option<Self::Undo>;
    fn undo(&mut self, mv: M, undo: Self::Undo);
    fn variation(&mut self) -> Vec<String> {
        Vec::new()
    }
}

impl<G: Game> Core<G::Move> for Solver<G, Heap<SolverFrame<G>, G::Move, &mut Pages>> {
    type Undo = G::Undo;

    fn step(&mut self, visits: u32) -> Status {
        plybound_host::step(self, visits)
    }

    fn stats(&self) -> Stats {
        self.solution().stats
    }

    fn start(&mut self, kind: Kind, limit: Limit) {
        let depth = limit.depth.unwrap_or(0);
        let (method, keep) = match kind {
            Kind::Exact | Kind::Scored(_) => (Method::Exact, false),
            Kind::Cut(Guess::Count) => (Method::Cut { depth, guess: horizon::count }, false),
            Kind::Cut(Guess::Any) => (Method::Cut { depth, guess: horizon::any }, false),
            Kind::Bracket { keep } => (Method::Bracket, keep),
            Kind::Window { rule: Window::One, keep } => {
                (Method::Window { declines: horizon::one_sided }, keep)
            }
            Kind::Window { rule: Window::Sym, keep } => {
                (Method::Window { declines: horizon::symmetric }, keep)
            }
        };
        let options = SolverOptions::new(method).keep(keep).nodes(limit.nodes);
        self.restart(limit.depth.map_or(options, |depth| options.max_depth(depth)));
    }

    fn findings(&self) -> (Findings, Option<G::Move>) {
        let solution = self.solution();
        let (depth, certificate) = (solution.depth.map(u16::from), solution.certificate);
        (Findings { depth, certificate, ..Findings::of(solution.answer) }, solution.best_move)
    }

    fn play(&mut self, mv: G::Move) -> Option<G::Undo> {
        Solver::play(self, mv).ok()
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        Solver::undo(self, mv, undo);
    }
}

impl<G: Notation> Core<G::Move> for Engine<G, Heap<EngineFrame<G>, G::Move, &mut Pages>> {
    type Undo = G::Undo;

    fn step(&mut self, visits: u32) -> Status {
        plybound_host::step(self, visits)
    }

    fn stats(&self) -> Stats {
        self.choice().stats
    }

    fn start(&mut self, kind: Kind, limit: Limit) {
        let Kind::Scored(options) = kind else { return };
        let options = options.nodes(limit.nodes);
        self.restart(limit.depth.map_or(options, |depth| options.max_depth(depth)));
    }

    fn findings(&self) -> (Findings, Option<G::Move>) {
        let choice = self.choice();
        let (plies, depth, score) = (choice.plies, choice.depth, choice.score);
        (Findings { plies, depth, score, ..Findings::of(choice.answer) }, choice.best_move)
    }

    fn play(&mut self, mv: G::Move) -> Option<G::Undo> {
        Engine::play(self, mv).ok()
    }

    fn undo(&mut self, mv: G::Move, undo: G::Undo) {
        Engine::undo(self, mv, undo);
    }

    fn variation(&mut self) -> Vec<String> {
        let mut line = Vec::new();
        Engine::variation(self, |game, mv| line.push(name_of(game, mv)));
        line
    }
}
