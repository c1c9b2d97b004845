//! The two searches behind one interface, so that a program links only the one that it starts.

use plybound::{
    Answer, Engine, EngineFrame, EngineOptions, Level, Limits, Method, Needs, Slices, Solver,
    SolverFrame, SolverOptions, Stats, Status, Verdict,
};

use crate::{
    arguments::require,
    callbacks::{Callbacks, Move},
    types::*,
};

pub type Lent<Frame> = Slices<'static, Frame, Move>;
pub type CSolver = Solver<Callbacks, Lent<SolverFrame<Callbacks>>>;
pub type CEngine = Engine<Callbacks, Lent<EngineFrame<Callbacks>>>;

/// A search under way.
pub trait Search {
    fn step(&mut self, visits: u32) -> Status;
    /// Whether the move was legal.
    fn play(&mut self, mv: Move) -> bool;
    fn findings(&self) -> Findings;
}

/// How to size and start one.
pub trait Start: Search + Sized + 'static {
    type Frame: Default + 'static;
    type Options;

    fn options(options: &Options) -> Result<Self::Options, Code>;
    fn needs(limits: Limits) -> Needs;
    fn start(game: Callbacks, memory: Lent<Self::Frame>, options: Self::Options) -> Self;
}

impl Start for CSolver {
    type Frame = SolverFrame<Callbacks>;
    type Options = SolverOptions<Callbacks>;

    fn options(options: &Options) -> Result<Self::Options, Code> {
        require(options.level == 0 && options.seed == 0, PLYBOUND_ERROR_RANGE)?;
        let method = match options.depth_limit()? {
            Some(depth) => SolverOptions::new(Method::Bracket).keep(true).max_depth(depth),
            None => SolverOptions::default(),
        };
        Ok(method.nodes(options.budget()))
    }

    fn needs(limits: Limits) -> Needs {
        Solver::<Callbacks, ()>::needs(limits)
    }

    fn start(game: Callbacks, memory: Lent<Self::Frame>, options: Self::Options) -> Self {
        Self::new(game, memory, options)
    }
}

impl Search for CSolver {
    fn step(&mut self, visits: u32) -> Status {
        Solver::step(self, visits)
    }

    fn play(&mut self, mv: Move) -> bool {
        Solver::play(self, mv).is_ok()
    }

    fn findings(&self) -> Findings {
        let found = self.solution();
        let depth = found.depth.map(u16::from);
        Findings::new(found.status, found.answer, found.best_move, depth, &found.stats)
    }
}

impl Start for CEngine {
    type Frame = EngineFrame<Callbacks>;
    type Options = EngineOptions;

    fn options(options: &Options) -> Result<EngineOptions, Code> {
        let level = match options.level {
            0 => Some(Level::FULL),
            number => u8::try_from(number).ok().and_then(Level::new),
        };
        let level = level.ok_or(PLYBOUND_ERROR_RANGE)?;
        let engine =
            EngineOptions::default().level(level).seed(options.seed).nodes(options.budget());
        Ok(options.depth_limit()?.map_or(engine, |depth| engine.max_depth(depth)))
    }

    fn needs(limits: Limits) -> Needs {
        Engine::<Callbacks, ()>::needs(limits, &EngineOptions::default())
    }

    fn start(game: Callbacks, memory: Lent<Self::Frame>, options: EngineOptions) -> Self {
        Self::new(game, memory, options)
    }
}

impl Search for CEngine {
    fn step(&mut self, visits: u32) -> Status {
        Engine::step(self, visits)
    }

    fn play(&mut self, mv: Move) -> bool {
        Engine::play(self, mv).is_ok()
    }

    fn findings(&self) -> Findings {
        let found = self.choice();
        Findings {
            score: found.score.map_or(0, |score| score.value() as i16),
            plies: found.plies.map_or(-1, u16::cast_signed),
            ..Findings::new(found.status, found.answer, found.best_move, found.depth, &found.stats)
        }
    }
}

impl Options {
    fn depth_limit(&self) -> Result<Option<u8>, Code> {
        let depth = u8::try_from(self.max_depth).or(Err(PLYBOUND_ERROR_RANGE))?;
        Ok((depth != 0).then_some(depth))
    }

    fn budget(&self) -> u64 {
        if self.nodes == 0 { u64::MAX } else { self.nodes }
    }
}

impl Findings {
    fn new(
        status: Status,
        answer: Answer,
        best_move: Option<Move>,
        depth: Option<u16>,
        stats: &Stats,
    ) -> Self {
        Self {
            status: code(status),
            verdict: match answer.verdict() {
                Some(Verdict::Loss) => PLYBOUND_LOSS,
                Some(Verdict::Draw) => PLYBOUND_DRAW,
                Some(Verdict::Win) => PLYBOUND_WIN,
                None => PLYBOUND_UNKNOWN,
            },
            proved: answer.proved().is_some(),
            has_move: best_move.is_some(),
            best_move: best_move.map_or(0, u32::from_ne_bytes),
            depth: depth.map_or(-1, u16::cast_signed),
            plies: -1,
            nodes: stats.nodes,
            table_hits: stats.table_hits,
            evictions: stats.evictions,
            ..Self::default()
        }
    }
}

pub fn code(status: Status) -> Code {
    match status {
        Status::Finished => PLYBOUND_OK,
        Status::Running => PLYBOUND_RUNNING,
        Status::OutOfNodes => PLYBOUND_OUT_OF_NODES,
        Status::OutOfPlies => PLYBOUND_OUT_OF_PLIES,
        _ => PLYBOUND_ERROR_FAULTY_GAME,
    }
}
